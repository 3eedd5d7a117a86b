package workspace

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"icdesk/internal/report"
	"icdesk/store"
)

// AuditFilter picks entries of the audit trail. The zero value picks all.
type AuditFilter struct {
	Period        // in local days
	Coder  string // in full, in any case
	Action Action
	Report report.Key
}

func (f AuditFilter) picks(e store.Entry) bool {
	return (f.Action == "" || e.Action == f.Action) && (f.Coder == "" || strings.EqualFold(e.Coder, f.Coder)) &&
		(f.Report == 0 || e.Reports().Has(f.Report)) && f.holds(report.DateOf(e.Time.Local()))
}

// AuditLine is an entry of the audit trail.
type AuditLine struct {
	Number uint64    `json:"number"`
	Time   time.Time `json:"time"`
	Coder  string    `json:"coder"`
	Action Action    `json:"action"`
	Undoes uint64    `json:"undoes,omitempty"`
	// Reports holds ids; a listing has only the first few of Count. A removed report goes by its number.
	Reports []string `json:"reports,omitempty"`
	Count   int      `json:"count,omitempty"`
	Effect  string   `json:"effect,omitempty"` // what differed afterwards, in words
	store.Values
	Blanked bool   `json:"blanked,omitempty"` // its values were removed with its report
	Hash    string `json:"hash"`
}

// Subject names the line's reports in brief.
func (l AuditLine) Subject() string {
	if more := l.Count - len(l.Reports); more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(l.Reports, ", "), more)
	}
	return strings.Join(l.Reports, ", ")
}

func auditLine(tx *store.Tx, e store.Entry, ids int) (AuditLine, error) {
	line := AuditLine{
		Number: e.Sequence, Time: e.Time, Coder: e.Coder, Action: e.Action, Undoes: e.Undoes, Count: e.Reports().Len(),
		Effect: effect(e), Values: e.Values, Blanked: e.Blanked, Hash: hex.EncodeToString(e.Hash[:]),
	}
	for key := range e.Reports().All() {
		if len(line.Reports) == ids {
			break
		}
		s, err := tx.Summary(key)
		if err != nil {
			return line, err
		}
		if s.Key == 0 {
			s.ID = fmt.Sprintf("removed report %d", key)
		}
		line.Reports = append(line.Reports, s.ID)
	}
	return line, nil
}

// Audit lists the latest entries that a filter picks, newest first.
func (w *Workspace) Audit(ctx context.Context, f AuditFilter, limit int) (lines []AuditLine, err error) {
	const ids = 3
	if err := f.Check(); err != nil {
		return nil, err
	}
	err = w.store.View(func(tx *store.Tx) error {
		for entry, err := range tx.EntriesBackward(0) {
			if err := cmp.Or(err, ctx.Err()); err != nil || len(lines) >= limit {
				return err
			}
			if f.picks(entry) {
				line, err := auditLine(tx, entry, ids)
				if lines = append(lines, line); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return lines, err
}

// AuditActions lists the actions that the audit trail holds, to filter by.
func (w *Workspace) AuditActions(ctx context.Context) ([]Action, error) {
	met := map[Action]bool{}
	err := w.store.View(func(tx *store.Tx) error {
		for entry, err := range tx.Entries(0) {
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			met[entry.Action] = true
		}
		return nil
	})
	return slices.Sorted(maps.Keys(met)), err
}
