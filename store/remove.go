package store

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
