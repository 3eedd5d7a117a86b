package workspace

import (
	"errors"
	"fmt"

	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

// maxRefusedBytes bounds the refused rows that are kept for saving. Further ones keep their place and reason.
const maxRefusedBytes = 256 << 20

// Outcome is what an import does with a row.
type Outcome string

// The outcomes.
const (
	ToHistory   Outcome = "history"
	ToQueue     Outcome = "queue"
	Updated     Outcome = "update"
	Unchanged   Outcome = "already here"
	Conflicting Outcome = "conflict"
	Refused     Outcome = "refused"
	Skipped     Outcome = "skipped"
)

// ImportResult counts what an import did. It is valid even when the import stopped early.
type ImportResult struct {
	Number    int // for UndoImport; 0 if nothing changed
	History   int // new reports that came coded
	Queued    int // new reports that wait for a coder
	Updated   int
	Unchanged int
	Conflicts int // rows that differ from a coder's work, and wait for someone to choose
	Refused   []Refusal
	Remarks   []Refusal // what was skipped or left out, and is no failure

	Rows    []TriedRow // of a TryImport with a limit
	Partial bool       // the limit was reached

	refusedBytes int
}

// TriedRow is a row as it would be imported.
type TriedRow struct {
	Report  report.Report
	Outcome Outcome
	Reason  string // why it is refused or skipped, or any remark
}

// Refusal is a row, or a whole file, that did not go in.
type Refusal struct {
	Where    string // empty when Reason names the file
	Reason   error
	original exchange.Original
}

func (r Refusal) String() string {
	if r.Where == "" {
		return r.Reason.Error()
	}
	return r.Where + ": " + r.Reason.Error()
}

func (r ImportResult) String() string {
	told := fmt.Sprintf("%d added to the history, %d to the queue, %d updated, %d already here, %d refused",
		r.History, r.Queued, r.Updated, r.Unchanged, len(r.Refused))
	if r.Conflicts > 0 {
		told += fmt.Sprintf(", %d in conflict", r.Conflicts)
	}
	return told
}

func (r *ImportResult) count(row exchange.Row, s step, listed bool) {
	if s.reason == nil && row.Remark != "" {
		s.reason = errors.New(row.Remark)
	}
	note := Refusal{Where: row.Where, Reason: s.reason}
	switch s.outcome {
	case ToHistory:
		r.History++
	case ToQueue:
		r.Queued++
	case Updated:
		r.Updated++
	case Unchanged:
		r.Unchanged++
	case Conflicting:
		r.Conflicts++
	case Refused:
		if r.refusedBytes += row.Original.Size(); r.refusedBytes <= maxRefusedBytes {
			note.original = row.Original
		}
		r.Refused = append(r.Refused, note)
	}
	tried := TriedRow{Report: row.Report, Outcome: s.outcome}
	if s.reason != nil {
		if tried.Reason = note.String(); s.outcome != Refused {
			r.Remarks = append(r.Remarks, note)
		}
	}
	if listed {
		r.Rows = append(r.Rows, tried)
	}
}
