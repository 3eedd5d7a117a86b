package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"iter"

	"icdesk/internal/report"
)

// ErrNoReport says that no report has the key.
var ErrNoReport = errors.New("this report is not in the workspace; it may have been erased or withdrawn")

// LastKey is the key of the newest report, or 0. The key of a removed report is never used again.
func (tx *Tx) LastKey() report.Key { return report.Key(tx.last(reportBucket)) }

// Add stores new reports, gives them their keys, and records them as one entry.
func (tx *Tx) Add(entry Entry, reports []report.Report) error {
	if len(reports) == 0 {
		return nil
	}
	entry.Key, entry.Added = tx.LastKey()+1, len(reports)
	for i := range reports {
		reports[i].Key = entry.Key + report.Key(i)
		if err := tx.putReport(reports[i]); err != nil {
			return err
		}
	}
	return tx.Record(entry)
}

// Change stores a new state of a report, and records both states.
func (tx *Tx) Change(entry Entry, before, after report.Report) error {
	entry.Key, entry.Before, entry.After = after.Key, &before, &after
	if before.Text != after.Text {
		edit := report.Diff(before.Text, after.Text)
		entry.Edit = &edit
	}
	var err error
	if entry.Previous, err = tx.latestEntry(after.Key); err != nil {
		return err
	}
	if err := tx.putReport(after); err != nil {
		return err
	}
	return tx.Record(entry)
}

// chained heads the chain of a report's entries in the audit trail.
type chained struct {
	Latest uint64 `json:"latest"`
}

func (tx *Tx) latestEntry(key report.Key) (uint64, error) {
	value, err := tx.storedReport(key)
	if err != nil {
		return 0, err
	}
	var head chained
	fields, _, _ := bytes.Cut(value, []byte{'\n'})
	err = json.Unmarshal(fields, &head)
	return head.Latest, err
}

// putReport must be followed by the Record of its entry.
// A report is stored as one line of JSON and then its text, which so needs no escaping.
// Its summary is stored apart, so that listing 500,000 reports does not read them.
func (tx *Tx) putReport(r report.Report) error {
	fields, err := json.Marshal(struct {
		report.Report
		chained
	}{r, chained{tx.Sequence() + 1}})
	if err != nil {
		return err
	}
	if err := tx.putNumbered(reportBucket, uint64(r.Key), append(append(fields, '\n'), r.Text...)); err != nil {
		return err
	}
	return tx.putNumbered(summaryBucket, uint64(r.Key), encodeSummary(r))
}

func encodeSummary(r report.Report) (summary []byte) {
	for _, field := range []string{r.ID, string(r.Status), string(r.Date), r.Patient, r.Coder} {
		summary = append(binary.AppendUvarint(summary, uint64(len(field))), field...)
	}
	return summary
}

func (tx *Tx) storedReport(key report.Key) ([]byte, error) {
	if key == 0 || key > tx.LastKey() {
		return nil, ErrNoReport
	}
	value, err := tx.numbered(reportBucket, uint64(key))
	if err == nil && len(value) == 0 {
		err = ErrNoReport
	}
	return value, err
}

func decodeReport(key uint64, value []byte) (report.Report, error) {
	fields, text, _ := bytes.Cut(value, []byte{'\n'})
	r := report.Report{Key: report.Key(key), Text: string(text)}
	err := json.Unmarshal(fields, &r)
	return r, err
}

func decodeSummary(key uint64, value []byte) (report.Summary, error) {
	all, at := string(value), 0
	next := func() string {
		length, size := binary.Uvarint(value[at:])
		at += size + int(length)
		return all[at-int(length) : at]
	}
	return report.Summary{
		Key: report.Key(key), ID: next(), Status: report.Status(next()), Date: report.Date(next()), Patient: next(), Coder: next(),
	}, nil
}

// Report returns one report.
func (tx *Tx) Report(key report.Key) (report.Report, error) {
	value, err := tx.storedReport(key)
	if err != nil {
		return report.Report{}, err
	}
	return decodeReport(uint64(key), value)
}

// Summary returns one report's summary; the zero value if it was removed.
func (tx *Tx) Summary(key report.Key) (report.Summary, error) {
	value, err := tx.numbered(summaryBucket, uint64(key))
	if len(value) == 0 {
		return report.Summary{}, err
	}
	return decodeSummary(uint64(key), value)
}

// Reports yields the reports in order of arrival, starting at a key.
func (tx *Tx) Reports(from report.Key) iter.Seq2[report.Report, error] {
	return scan(tx, reportBucket, uint64(from), decodeReport)
}

// Summaries yields every report's summary in order of arrival.
func (tx *Tx) Summaries() iter.Seq2[report.Summary, error] {
	return scan(tx, summaryBucket, 1, decodeSummary)
}
