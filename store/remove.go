package store

import "errors"

// Remove takes reports out of the store, and out of its past: the entries of their changes lose their values.
// It is recorded as one entry.
func (tx *Tx) Remove(entry Entry, keys Keys) error {
	for key := range keys.All() {
		history, err := tx.History(key)
		if err != nil {
			return err
		}
		for _, change := range history {
			if change.Added > 0 { // the arrival, which other reports may share
				continue
			}
			if err := tx.blank(change.Sequence); err != nil {
				return err
			}
		}
		for _, bucket := range [][]byte{reportBucket, summaryBucket} {
			if err := tx.putNumbered(bucket, uint64(key), nil); err != nil {
				return err
			}
		}
	}
	entry.Removed = keys
	return tx.Record(entry)
}

func (tx *Tx) blank(sequence uint64) error {
	l, err := tx.link(sequence)
	if err != nil {
		return err
	}
	l.values = nil
	return tx.putNumbered(auditBucket, sequence, l.encode())
}

// BlankRemoved blanks every entry that is about removed reports alone, since even a file's name can be a patient's.
// What was removed stays in free pages until Scrub.
func (tx *Tx) BlankRemoved() error {
	var spent []uint64
	for entry, err := range tx.Entries(0) {
		if err != nil {
			return err
		}
		if entry.Values == (Values{}) {
			continue
		}
		if gone, err := tx.allRemoved(entry.Reports()); err != nil {
			return err
		} else if gone {
			spent = append(spent, entry.Sequence)
		}
	}
	for _, sequence := range spent {
		if err := tx.blank(sequence); err != nil {
			return err
		}
	}
	return tx.editHeader(func(head *header) { head.Unscrubbed = true })
}

// allRemoved is false for no keys.
func (tx *Tx) allRemoved(keys Keys) (bool, error) {
	for key := range keys.All() {
		if _, err := tx.storedReport(key); !errors.Is(err, ErrNoReport) {
			return false, err
		}
	}
	return len(keys) > 0, nil
}
