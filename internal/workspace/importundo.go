package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"icdesk/internal/report"
	"icdesk/store"
)

// ErrNoImport says that no import is left to take back.
var ErrNoImport = errors.New("no import to undo")

// ImportUndo tells what the undoing of an import did.
type ImportUndo struct {
	Removed, Restored int
	Kept              []string // the ids of the reports that have changed since, and were left as they are
}

func (u ImportUndo) String() string {
	return fmt.Sprintf("%d removed, %d put back as they were, %d kept because they have changed since", u.Removed, u.Restored, len(u.Kept))
}

// UndoImport takes back an import in one transaction, and what it taught. It leaves every report that has changed since.
func (w *Workspace) UndoImport(ctx context.Context, number int, progress Progress) (ImportUndo, error) {
	var undo ImportUndo
	entry := w.entry(Withdrawn)
	entry.Note = fmt.Sprintf("undo of import %d", number)
	err := w.withdraw(entry, func(tx *store.Tx, plan *fitPlan) (removed []report.Key, err error) {
		own, err := closeImport(tx, number)
		if err != nil {
			return nil, err
		}
		for key := range own.reports.All() {
			gone, err := w.unimport(tx, plan, key, own, &undo)
			if gone {
				removed = append(removed, key)
			}
			if err != nil || ctx.Err() != nil {
				return nil, errors.Join(err, ctx.Err())
			}
		}
		undo.Removed = len(removed)
		return removed, nil
	})
	if err != nil {
		return ImportUndo{}, err
	}
	if err := w.Settle(ctx, progress); err != nil && ctx.Err() == nil { // a cancelled fit is made up for later
		return undo, err
	}
	return undo, nil
}

// importDeeds is what an import did.
type importDeeds struct {
	entries        map[uint64]bool
	reports, added store.Keys
}

// closeImport marks an import as undone.
func closeImport(tx *store.Tx, number int) (own importDeeds, err error) {
	imports, err := importsDocument.Load(tx)
	if err != nil {
		return own, err
	}
	if number < 1 || number > len(imports) || imports[number-1].Undone {
		return own, fmt.Errorf("%w with the number %d", ErrNoImport, number)
	}
	own.entries, imports[number-1].Undone = map[uint64]bool{}, true
	var keys []report.Key
	err = imports[number-1].each(tx, func(e store.Entry) {
		own.entries[e.Sequence], keys = true, slices.AppendSeq(keys, e.Reports().All())
		if e.Added > 0 {
			own.added = append(own.added, e.Reports()...)
		}
	})
	own.reports = store.KeysOf(keys...)
	return own, errors.Join(err, importsDocument.Save(tx, imports))
}

// unimport takes back what an import's entries did to one report. It is gone if it came with them.
func (w *Workspace) unimport(tx *store.Tx, plan *fitPlan, key report.Key, own importDeeds, undo *ImportUndo) (gone bool, err error) {
	now, err := tx.Report(key)
	if errors.Is(err, ErrNoReport) {
		return false, nil
	}
	history, historyErr := tx.History(key)
	if err := errors.Join(err, historyErr); err != nil {
		return false, err
	}
	then, restored := now, false
	keep := func() (bool, error) {
		undo.Kept = append(undo.Kept, now.ID)
		return false, nil
	}
	for _, e := range history {
		if e.Before == nil {
			continue
		}
		after := then
		if then = stateBefore(e, after); !own.entries[e.Sequence] {
			continue
		}
		back := then
		if e.Action == Offered { // only the rival goes, whatever was done beside it
			back = now
			back.Rivals = slices.DeleteFunc(slices.Clone(now.Rivals), func(r report.Rival) bool { return r.Report.Imported == offeredBy(e) })
			if len(back.Rivals) == len(now.Rivals) { // someone has chosen
				return keep()
			}
		} else if !sameWork(now, after) {
			return keep()
		}
		entry := w.entry(Undone)
		entry.Undoes, entry.Note = e.Sequence, e.Note
		if err := tx.Change(entry, now, back); err != nil {
			return false, err
		}
		if e.Action != Offered && (now.Status == report.Final || back.Status == report.Final) {
			*plan = plan.renewed(tx.Sequence())
		}
		w.assess(key, assessment{})
		now, restored = back, true
	}
	if gone = own.added.Has(key); gone && !sameWork(now, then) {
		return keep()
	}
	if restored && !gone {
		undo.Restored++
	}
	return gone, nil
}

// sameWork does not count a machine's choice of a cause as work.
func sameWork(now, then report.Report) bool {
	if now.Status == report.MachineOnly && then.Status == report.New {
		now.Coding = then.Coding
	}
	return fingerprint(now) == fingerprint(then) && len(now.Rivals) == len(then.Rivals)
}
