package store

import (
	"encoding/binary"
	"iter"
	"runtime/debug"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// Buckets whose values are sealed. Their keys are sequence numbers or fixed names, which tell nothing.
var (
	reportBucket   = []byte("reports")
	summaryBucket  = []byte("summaries")
	auditBucket    = []byte("audit")
	documentBucket = []byte("documents")
	bulkBucket     = []byte("bulk") // apart, since bbolt rewrites a value along with its neighbours

	numberedBuckets = [][]byte{reportBucket, summaryBucket, auditBucket}
	namedBuckets    = [][]byte{documentBucket, bulkBucket}
	sealedBuckets   = slices.Concat(numberedBuckets, namedBuckets)
)

// Tx is a transaction. It is valid only within the View or Update that gave it.
type Tx struct {
	bolt    *bolt.Tx
	buckets map[string]*bolt.Bucket // looked up once, under guard
	sealing
}

func (tx *Tx) findBuckets() (err error) {
	defer guard(&err, catchFaults())
	tx.buckets = make(map[string]*bolt.Bucket, len(sealedBuckets))
	for _, name := range sealedBuckets {
		tx.buckets[string(name)] = tx.bolt.Bucket(name)
	}
	return nil
}

func numberKey(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }

func place(bucket, key []byte) []byte {
	return append(append(make([]byte, 0, len(bucket)+len(key)), bucket...), key...)
}

func (tx *Tx) put(bucket, key, value []byte) (err error) {
	defer guard(&err, catchFaults())
	b := tx.buckets[string(bucket)]
	b.FillPercent = 0.95 // keys arrive in order, so half-empty pages would never fill
	return b.Put(key, tx.sealer.seal(place(bucket, key), value))
}

// get returns nil when the key is absent.
func (tx *Tx) get(bucket, key []byte) (_ []byte, err error) {
	defer guard(&err, catchFaults())
	sealed := tx.buckets[string(bucket)].Get(key)
	if sealed == nil {
		return nil, nil
	}
	return tx.sealer.open(place(bucket, key), sealed)
}

// A numbered bucket has a value for each number from 1 to its last, so a gap is damage.
// What was removed leaves an empty value.
func (tx *Tx) last(bucket []byte) uint64 { return tx.buckets[string(bucket)].Sequence() }

func (tx *Tx) putNumbered(bucket []byte, number uint64, value []byte) error {
	if err := tx.put(bucket, numberKey(number), value); err != nil || number <= tx.last(bucket) {
		return err
	}
	return tx.buckets[string(bucket)].SetSequence(number)
}

func (tx *Tx) numbered(bucket []byte, number uint64) ([]byte, error) {
	return tx.present(bucket, numberKey(number))
}

// scan decodes a numbered bucket's values in order, from a number on, but for the removed ones.
func scan[T any](tx *Tx, bucket []byte, from uint64, decode func(uint64, []byte) (T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		cursor, first := tx.buckets[string(bucket)].Cursor(), max(from, 1)
		at := place(bucket, numberKey(0))
		read := func(number uint64) (_ []byte, err error) {
			defer guard(&err, catchFaults())
			var sealed []byte
			if number == first {
				_, sealed = cursor.Seek(numberKey(number))
			} else {
				_, sealed = cursor.Next()
			}
			binary.BigEndian.PutUint64(at[len(bucket):], number)
			return tx.sealer.open(at, sealed)
		}
		for number, last := first, tx.last(bucket); number <= last; number++ {
			var item T
			value, err := read(number)
			if err == nil && len(value) == 0 {
				continue
			}
			if err == nil {
				item, err = decode(number, value)
			}
			if !yield(item, err) || err != nil {
				return
			}
		}
	}
}

// names lists the keys of a bucket of documents.
func (tx *Tx) names(bucket []byte) (names [][]byte, err error) {
	defer guard(&err, catchFaults())
	err = tx.buckets[string(bucket)].ForEach(func(name, _ []byte) error {
		names = append(names, append([]byte{}, name[:min(len(name), bolt.MaxKeySize)]...))
		return nil
	})
	return names, err
}

// present is get for a key that must be there.
func (tx *Tx) present(bucket, key []byte) ([]byte, error) {
	value, err := tx.get(bucket, key)
	if value == nil && err == nil {
		err = ErrDamaged
	}
	return value, err
}

// guard turns a panic or a fault of bbolt, which trusts its file, into ErrDamaged. Use: defer guard(&err, catchFaults()).
// It must cover no caller's code, whose bugs would pass for damage.
func guard(err *error, caughtBefore bool) {
	debug.SetPanicOnFault(caughtBefore)
	if recover() != nil {
		*err = ErrDamaged
	}
}

func catchFaults() (before bool) { return debug.SetPanicOnFault(true) }
