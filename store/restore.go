package store

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"slices"
)

// Restore makes a workspace in dir, which must be new or empty, from a backup. It runs finish as its last change.
func Restore(ctx context.Context, path, dir string, secret Secret, finish func(*Tx) error, progress func(done float64)) error {
	if err := CheckFolder(dir); err != nil {
		return err
	}
	b, err := openBackup(path)
	if err != nil {
		return err
	}
	defer b.Close()
	keys, err := unlock(b.head, secret)
	if err != nil {
		return err
	}
	info, err := b.Stat()
	if err != nil {
		return err
	}
	return build(dir, b.head, keys, func(s *Store) error {
		err := b.readValues(keys.sealer, func(batch []storedValue) error {
			at, _ := b.Seek(0, io.SeekCurrent)
			progress(float64(at) / float64(max(info.Size(), 1)))
			return cmp.Or(ctx.Err(), s.Update(func(tx *Tx) error { return tx.putValues(batch) }))
		})
		if err == nil {
			err = s.Update(finish)
		}
		if err != nil {
			return err
		}
		return s.Scrub()
	})
}

func (tx *Tx) putValues(batch []storedValue) (err error) {
	for _, v := range batch {
		if slices.ContainsFunc(numberedBuckets, func(name []byte) bool { return bytes.Equal(name, v.bucket) }) {
			err = tx.putNumbered(v.bucket, binary.BigEndian.Uint64(v.key), v.value)
		} else {
			err = tx.put(v.bucket, v.key, v.value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
