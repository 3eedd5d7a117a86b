package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"iter"
	"slices"
	"time"

	"icdesk/internal/report"
)

// Action names a kind of change.
type Action string

// Entry is one line of the audit trail: who did what and when, with the values before and after.
// Outside its Values it knows reports by their keys alone, which tell nothing of a patient.
type Entry struct {
	Sequence uint64    `json:"-"`
	Time     time.Time `json:"time"`
	Coder    string    `json:"coder"`
	Action   Action    `json:"action"`
	Undoes   uint64    `json:"undoes,omitempty"`

	Key   report.Key `json:"key,omitempty"`
	Added int        `json:"added,omitempty"` // this many new reports, numbered from Key
	// Previous is the entry before this one on the same report; 0 where the report arrived.
	Previous uint64 `json:"previous,omitempty"`
	Shown    Keys   `json:"shown,omitempty"` // viewed or exported
	Removed  Keys   `json:"removed,omitempty"`

	Values  `json:"-"`
	Blanked bool              `json:"-"` // its Values went with its reports
	Hash    [sha256.Size]byte `json:"-"` // of this entry and all before it
}

// Values is the part of an entry that can tell of a patient.
type Values struct {
	Code report.Code `json:"code,omitempty"`
	Note string      `json:"note,omitempty"` // a reason, or the name of a file
	// Before and After are kept without their text; Edit holds what changed in it.
	Before *report.Report `json:"before,omitempty"`
	After  *report.Report `json:"after,omitempty"`
	Edit   *report.Splice `json:"edit,omitempty"`
}

// Reports returns the reports that an entry is about.
func (e Entry) Reports() Keys {
	if e.Key != 0 {
		return Keys{{e.Key, e.Key + report.Key(max(e.Added, 1)-1)}}
	}
	return slices.Concat(e.Shown, e.Removed)
}

// link is an entry as it is stored. The chain covers the values only through their digest, so it outlasts them.
// They start with a random salt, or else the digest would confirm a guess at them.
type link struct {
	hash, digest [sha256.Size]byte
	facts        []byte // one line of JSON
	values       []byte // the salt and JSON; empty once blanked
}

func (l link) encode() []byte {
	return slices.Concat(l.hash[:], l.digest[:], l.facts, []byte{'\n'}, l.values)
}

func decodeLink(value []byte) (l link) {
	copy(l.hash[:], value)
	copy(l.digest[:], value[sha256.Size:])
	l.facts, l.values, _ = bytes.Cut(value[2*sha256.Size:], []byte{'\n'})
	return l
}

func (l link) hashAfter(previous [sha256.Size]byte) [sha256.Size]byte {
	return sha256.Sum256(slices.Concat(previous[:], l.digest[:], l.facts))
}

// link returns the zero link for number 0, where the chain starts.
func (tx *Tx) link(sequence uint64) (link, error) {
	if sequence == 0 {
		return link{}, nil
	}
	value, err := tx.numbered(auditBucket, sequence)
	if err != nil {
		return link{}, err
	}
	return decodeLink(value), nil
}

// Sequence is the number of the last entry. It names the store's state, and caches are stamped with it.
func (tx *Tx) Sequence() uint64 { return tx.last(auditBucket) }

// Record appends an entry to the audit trail.
func (tx *Tx) Record(entry Entry) error {
	previous, err := tx.link(tx.Sequence())
	if err != nil {
		return err
	}
	facts, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	values, err := json.Marshal(entry.Values)
	if err != nil {
		return err
	}
	l := link{facts: facts, values: append(randomBytes(saltSize), values...)}
	l.digest = sha256.Sum256(l.values)
	l.hash = l.hashAfter(previous.hash)
	return tx.putNumbered(auditBucket, tx.Sequence()+1, l.encode())
}

func decodeEntry(sequence uint64, value []byte) (Entry, error) {
	l := decodeLink(value)
	entry := Entry{Sequence: sequence, Hash: l.hash, Blanked: len(l.values) == 0}
	err := json.Unmarshal(l.facts, &entry)
	if err == nil && !entry.Blanked {
		err = json.Unmarshal(l.values[saltSize:], &entry.Values)
	}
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
	value, err := tx.numbered(auditBucket, sequence)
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
