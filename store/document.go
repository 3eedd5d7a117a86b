package store

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
)

// Document names a single value of a workspace, such as its settings.
type Document[T any] string

// Load returns the document, or the zero T if it was never saved.
func (d Document[T]) Load(tx *Tx) (T, error) {
	var value T
	encoded, err := tx.get(documentBucket, []byte(d))
	if encoded == nil {
		return value, err
	}
	err = json.Unmarshal(encoded, &value)
	return value, err
}

// Save replaces the document.
func (d Document[T]) Save(tx *Tx, value T) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return tx.put(documentBucket, []byte(d), encoded)
}

// Bulk is a Document that is too large to decode as JSON at every start, such as a code book.
// It is stored as gob, which goes by Go's field names; the workspace's format test holds them fixed.
type Bulk[T any] string

// Load returns the value, which must have been saved.
func (b Bulk[T]) Load(tx *Tx) (T, error) {
	var value T
	encoded, err := tx.present(bulkBucket, []byte(b))
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&value)
	}
	return value, err
}

// Save replaces the value.
func (b Bulk[T]) Save(tx *Tx, value T) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(value); err != nil {
		return err
	}
	return tx.put(bulkBucket, []byte(b), encoded.Bytes())
}
