package store

import (
	"cmp"
	"iter"

	"icdesk/internal/report"
)

// Past is the store as it was at a sequence number, told as its difference from the present.
// A report that was removed is absent from every past.
type Past struct {
	LastKey report.Key                   // later reports had not arrived
	Changed map[report.Key]report.Report // the earlier state of those that have changed since
}

// Past winds the audit trail back to a sequence number.
func (tx *Tx) Past(sequence uint64) (Past, error) {
	past := Past{LastKey: tx.LastKey(), Changed: map[report.Key]report.Report{}}
	for entry, err := range tx.EntriesBackward(sequence) {
		if err != nil {
			return past, err
		}
		if entry.Added > 0 {
			past.LastKey = entry.Key - 1
		}
		if entry.Before == nil {
			continue
		}
		later, known := past.Changed[entry.Key]
		if !known {
			if later, err = tx.Report(entry.Key); err != nil {
				return past, err
			}
		}
		earlier := *entry.Before
		earlier.Key, earlier.Text = entry.Key, later.Text
		if entry.Edit != nil {
			earlier.Text = entry.Edit.Revert(later.Text)
		}
		past.Changed[entry.Key] = earlier
	}
	for key := range past.Changed {
		if key > past.LastKey {
			delete(past.Changed, key)
		}
	}
	return past, nil
}

// ReportsAt yields the reports as they were at a sequence number. It reads a run at a time,
// since one long transaction would keep a writer from growing the file.
func (s *Store) ReportsAt(sequence uint64) iter.Seq2[report.Report, error] {
	const runBytes = 4 << 20
	return func(yield func(report.Report, error) bool) {
		s.readAhead()
		for next, more := report.Key(1), true; more; {
			var run []report.Report
			err := s.View(func(tx *Tx) error {
				past, err := tx.Past(sequence)
				size := 0
				more = false
				for r, scanErr := range tx.Reports(next) {
					if err != nil || scanErr != nil || r.Key > past.LastKey {
						return cmp.Or(err, scanErr)
					}
					if more = size >= runBytes; more {
						break
					}
					if earlier, changed := past.Changed[r.Key]; changed {
						r = earlier
					}
					run, size, next = append(run, r), size+len(r.Text)+256, r.Key+1
				}
				return err
			})
			if err != nil {
				yield(report.Report{}, err)
				return
			}
			for _, r := range run {
				if !yield(r, nil) {
					return
				}
			}
		}
	}
}
