package workspace

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"icdesk/internal/report"
	"icdesk/store"
)

// The actions that show reports and change none.
const (
	Viewed        Action = "view"
	Exported      Action = "export"
	AuditExported Action = "export audit trail"
)

// A coder who sees a report again within this time is not recorded again.
const viewLasts = 15 * time.Minute

type view struct {
	coder string
	key   report.Key
}

// views holds when each was last recorded.
type views struct {
	mu   sync.Mutex
	seen map[view]time.Time
}

// RecordView notes that the coder is shown reports, but for the one at hand and its patient's others.
// It is cheap to repeat, so the window may call it whenever a list is drawn.
func (w *Workspace) RecordView(atHand report.Report, shown ...report.Key) error {
	w.views.mu.Lock()
	defer w.views.mu.Unlock()
	entry := w.entry(Viewed)
	var others []report.Key
	err := w.store.View(func(tx *store.Tx) error {
		for _, key := range shown {
			if key == 0 || key == atHand.Key || time.Since(w.views.seen[view{entry.Coder, key}]) < viewLasts {
				continue
			}
			s, err := tx.Summary(key)
			if err != nil {
				return err
			}
			if s.Patient == "" || s.Patient != atHand.Patient {
				others = append(others, key)
			}
		}
		return nil
	})
	if entry.Shown = store.KeysOf(others...); err != nil || others == nil {
		return err
	}
	if err := w.record(entry); err != nil {
		return err
	}
	if w.views.seen == nil {
		w.views.seen = map[view]time.Time{}
	}
	for _, key := range others {
		w.views.seen[view{entry.Coder, key}] = time.Now()
	}
	return nil
}

func (w *Workspace) record(entry store.Entry) error {
	if err := w.store.Update(func(tx *store.Tx) error { return tx.Record(entry) }); err != nil {
		return fmt.Errorf("the %s could not be recorded in the audit trail: %w", entry.Action, err)
	}
	return nil
}

// recordExport notes which reports are about to leave, and returns the state of the store in which the filter picked them.
func (w *Workspace) recordExport(f Filter, note string) (sequence uint64, last report.Key, err error) {
	var keys []report.Key
	var extentErr error
	err = w.withCatalogue(func(c *catalogue) {
		sequence, last, extentErr = w.storeExtent()
		for i := range c.summaries {
			if f.picks(c.summaries[i]) {
				keys = append(keys, c.summaries[i].Key)
			}
		}
	})
	if err = cmp.Or(err, extentErr); err != nil || keys == nil {
		return sequence, last, err
	}
	entry := w.entry(Exported)
	entry.Shown, entry.Note = store.KeysOf(keys...), note
	return sequence, last, w.record(entry)
}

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
