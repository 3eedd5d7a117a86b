package store

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"iter"

	bolt "go.etcd.io/bbolt"
)

// Buckets whose values are sealed. Their keys are sequence numbers or fixed names, which tell nothing.
var (
	reportBucket   = []byte("reports")
	summaryBucket  = []byte("summaries")
	auditBucket    = []byte("audit")
	documentBucket = []byte("documents")
	bulkBucket     = []byte("bulk") // apart, since bbolt rewrites a value along with its neighbours
	sealedBuckets  = [][]byte{reportBucket, summaryBucket, auditBucket, documentBucket, bulkBucket}
)

// Tx is a transaction. It is valid only within the View or Update that gave it.
type Tx struct {
	bolt   *bolt.Tx
	sealer sealer
}

func numberKey(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }

func place(bucket, key []byte) []byte {
	return append(append(make([]byte, 0, len(bucket)+len(key)), bucket...), key...)
}

func (tx *Tx) put(bucket, key, value []byte) error {
	b := tx.bolt.Bucket(bucket)
	b.FillPercent = 0.95 // keys arrive in order, so half-empty pages would never fill
	return b.Put(key, tx.sealer.seal(place(bucket, key), value))
}

// get returns nil when the key is absent.
func (tx *Tx) get(bucket, key []byte) ([]byte, error) {
	sealed := tx.bolt.Bucket(bucket).Get(key)
	if sealed == nil {
		return nil, nil
	}
	return tx.sealer.open(place(bucket, key), sealed)
}

// scan decodes a bucket's values in order, from the first number that is at least from.
func scan[T any](tx *Tx, bucket []byte, from uint64, decode func(uint64, []byte) (T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		cursor := tx.bolt.Bucket(bucket).Cursor()
		for key, sealed := cursor.Seek(numberKey(from)); key != nil; key, sealed = cursor.Next() {
			var item T
			value, err := tx.sealer.open(place(bucket, key), sealed)
			if err == nil {
				item, err = decode(binary.BigEndian.Uint64(key), value)
			}
			if !yield(item, err) || err != nil {
				return
			}
		}
	}
}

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
type Bulk[T any] string

// Load returns the value, which must have been saved.
func (b Bulk[T]) Load(tx *Tx) (T, error) {
	var value T
	encoded, err := tx.get(bulkBucket, []byte(b))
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
