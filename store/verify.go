package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"sync"
)

// checkBuckets finds the damage that would pass for a shorter history, or for a document that was never saved.
func (tx *Tx) checkBuckets() (err error) {
	defer guard(&err, catchFaults())
	for _, bucket := range numberedBuckets {
		key, _ := tx.buckets[string(bucket)].Cursor().Last()
		insist(key == nil && tx.last(bucket) == 0 || bytes.Equal(key, numberKey(tx.last(bucket))))
	}
	insist(tx.bolt.Bucket(bulkBucket) != nil)
	return tx.eachNamed(documentBucket, func(_, _ []byte) error { return nil })
}

func (tx *Tx) eachNamed(bucket []byte, use func(name, value []byte) error) error {
	names, err := tx.names(bucket)
	for _, name := range names {
		value, err := tx.present(bucket, name)
		if err == nil {
			err = use(name, value)
		}
		if err != nil {
			return err
		}
	}
	return err
}

// viewChecked is View, after a check of every page of that state.
func (s *Store) viewChecked(read func(*Tx) error) error {
	s.writing.Lock()
	letWrite := sync.OnceFunc(s.writing.Unlock)
	defer letWrite()
	return s.View(func(tx *Tx) error {
		pages, err := readLayout(s.file)
		if letWrite(); err != nil {
			return err
		}
		if err := pages.check(true); err != nil {
			return err
		}
		if err := tx.checkBuckets(); err != nil {
			return err
		}
		return read(tx)
	})
}

// Census is what Verify found sound.
type Census struct {
	Reports int
	Entries uint64
	Hash    [sha256.Size]byte // the last entry's, which vouches for the whole audit trail
}

// Verify reads every page and value, follows the audit trail's chain, and holds each report against its last entry.
func (s *Store) Verify(ctx context.Context, progress func(done float64)) (census Census, err error) {
	s.readAhead()
	err = s.viewChecked(func(tx *Tx) error {
		done, all := 0, float64(tx.Sequence())+float64(tx.LastKey())
		step := func() error {
			if done++; done%1000 == 0 {
				progress(float64(done) / all)
			}
			return ctx.Err()
		}
		if err := tx.verifyChain(&census, step); err != nil {
			return err
		}
		if err := tx.verifyReports(&census, step); err != nil {
			return err
		}
		return tx.eachNamed(bulkBucket, func(_, _ []byte) error { return nil })
	})
	if err != nil {
		return census, err
	}
	return census, s.Scrub()
}

func (tx *Tx) verifyChain(census *Census, step func() error) error {
	for value, err := range scan(tx, auditBucket, 1, undecoded) {
		if err := cmp.Or(err, step()); err != nil {
			return err
		}
		l := decodeLink(value)
		census.Entries++
		sound := sha256.Sum256(l.values) == l.digest
		if len(l.values) == 0 {
			entry, err := decodeEntry(census.Entries, value)
			if err == nil {
				sound, err = tx.allRemoved(entry.Reports())
			}
			if err != nil {
				return err
			}
		}
		if !sound || l.hash != l.hashAfter(census.Hash) {
			return fmt.Errorf("%w: the audit trail's chain breaks at entry %d", ErrDamaged, census.Entries)
		}
		census.Hash = l.hash
	}
	if census.Entries != tx.Sequence() {
		return fmt.Errorf("%w: the audit trail lacks an entry", ErrDamaged)
	}
	return nil
}

func (tx *Tx) verifyReports(census *Census, step func() error) error {
	for r, err := range tx.Reports(1) {
		if err := cmp.Or(err, step()); err != nil {
			return err
		}
		summary, summaryErr := tx.numbered(summaryBucket, uint64(r.Key))
		latest, latestErr := tx.latestEntry(r.Key)
		entry, entryErr := tx.entry(latest)
		if err := errors.Join(summaryErr, latestErr, entryErr); err != nil {
			return ErrDamaged
		}
		recorded := entry.After == nil || reflect.DeepEqual(entry.After.Coding, r.Coding)
		if !recorded || !entry.Reports().Has(r.Key) || !bytes.Equal(summary, encodeSummary(r)) {
			return fmt.Errorf("%w: %s is not as the audit trail left it", ErrDamaged, r.ID)
		}
		census.Reports++
	}
	listed := 0
	for _, err := range tx.Summaries() {
		if listed++; err != nil {
			return err
		}
	}
	if listed != census.Reports {
		return ErrDamaged
	}
	return nil
}

func undecoded(_ uint64, value []byte) ([]byte, error) { return value, nil }
