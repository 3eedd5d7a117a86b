package store

import (
	"cmp"
	"encoding/json"
	"iter"
	"time"

	"icdesk/internal/report"
)

// Action names a kind of change.
type Action string

// Entry is one line of the audit trail: who did what and when, with the values before and after.
type Entry struct {
	Sequence uint64      `json:"-"`
	Time     time.Time   `json:"time"`
	Coder    string      `json:"coder"`
	Action   Action      `json:"action"`
	Code     report.Code `json:"code,omitempty"`
	Note     string      `json:"note,omitempty"` // a reason, or the name of a file
	Undoes   uint64      `json:"undoes,omitempty"`

	Key   report.Key `json:"key,omitempty"`
	Added int        `json:"added,omitempty"` // this many new reports, numbered from Key
	// Previous is the entry before this one on the same report; 0 where the report arrived.
	Previous uint64 `json:"previous,omitempty"`
	// Before and After are kept without their text; Edit holds what changed in it.
	Before *report.Report `json:"before,omitempty"`
	After  *report.Report `json:"after,omitempty"`
	Edit   *report.Splice `json:"edit,omitempty"`
}

// Sequence is the number of the last entry. It names the store's state, and caches are stamped with it.
func (tx *Tx) Sequence() uint64 { return tx.bolt.Bucket(auditBucket).Sequence() }

// Record appends an entry to the audit trail.
func (tx *Tx) Record(entry Entry) error {
	sequence, err := tx.bolt.Bucket(auditBucket).NextSequence()
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	return tx.put(auditBucket, numberKey(sequence), encoded)
}

func decodeEntry(sequence uint64, value []byte) (Entry, error) {
	entry := Entry{Sequence: sequence}
	err := json.Unmarshal(value, &entry)
	return entry, err
}

// Entries yields the entries that follow a sequence number, oldest first.
func (tx *Tx) Entries(after uint64) iter.Seq2[Entry, error] {
	return scan(tx, auditBucket, after+1, decodeEntry)
}

// EntriesBackward yields the entries that follow a sequence number, newest first.
func (tx *Tx) EntriesBackward(after uint64) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for sequence := tx.Sequence(); sequence > after; sequence-- {
			if entry, err := tx.entry(sequence); !yield(entry, err) || err != nil {
				return
			}
		}
	}
}

func (tx *Tx) entry(sequence uint64) (Entry, error) {
	value, err := tx.get(auditBucket, numberKey(sequence))
	if err != nil {
		return Entry{}, err
	}
	return decodeEntry(sequence, value)
}

// History returns one report's entries, newest first, without reading those of any other.
func (tx *Tx) History(key report.Key) ([]Entry, error) {
	var entries []Entry
	sequence, err := tx.latestEntry(key)
	for err == nil && sequence != 0 {
		var entry Entry
		entry, err = tx.entry(sequence)
		entries, sequence = append(entries, entry), entry.Previous
	}
	return entries, err
}

// Past is the store as it was at a sequence number, told as its difference from the present.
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
