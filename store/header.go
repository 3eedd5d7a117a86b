package store

import "encoding/json"

// FormatVersion is the format that this program writes.
const FormatVersion = 1

// header is all that can be read without the passphrase. Every later format keeps it in its place.
type header struct {
	Format     int         `json:"format"`
	ID         string      `json:"id"`
	Passphrase *wrappedKey `json:"passphrase,omitempty"`
	Recovery   *wrappedKey `json:"recovery,omitempty"`
	Unscrubbed bool        `json:"unscrubbed,omitempty"` // free pages hold what must not linger
}

var (
	headerBucket = []byte("header")
	headerKey    = []byte("header")
)

func (h header) encode() []byte {
	encoded, _ := json.Marshal(h) // plain fields cannot fail
	return checksummer{}.seal(headerKey, encoded)
}

func decodeHeader(sealed []byte) (head header, err error) {
	encoded, err := checksummer{}.open(headerKey, sealed)
	if err == nil {
		err = json.Unmarshal(encoded, &head)
	}
	if head.Format > FormatVersion {
		return head, ErrNewerFormat
	}
	return head, err
}

func (tx *Tx) header() (_ header, err error) {
	defer guard(&err, catchFaults())
	return decodeHeader(tx.bolt.Bucket(headerBucket).Get(headerKey))
}

func (tx *Tx) editHeader(edit func(*header)) error {
	head, err := tx.header()
	if err != nil {
		return err
	}
	edit(&head)
	return tx.bolt.Bucket(headerBucket).Put(headerKey, head.encode())
}

func (s *Store) header() (head header, err error) {
	err = s.View(func(tx *Tx) error {
		head, err = tx.header()
		return err
	})
	return head, err
}
