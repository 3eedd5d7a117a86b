package workspace

import (
	"errors"
	"fmt"
	"reflect"

	"icdesk/internal/report"
	"icdesk/store"
)

// ErrFinal says that a report must be reopened before it changes.
var ErrFinal = errors.New("is final; reopen it, with a reason, to change it")

// change applies edit to a stored report as one audited transaction, and returns the new state.
// The model has learned from it by then. An edit that changes nothing leaves no trace.
func (w *Workspace) change(key report.Key, entry store.Entry, edit func(*report.Report) error) (report.Report, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.changeLocked(key, entry, edit)
}

func (w *Workspace) changeLocked(key report.Key, entry store.Entry, edit func(*report.Report) error) (report.Report, error) {
	before, err := w.Report(key)
	if err != nil {
		return before, err
	}
	after := before
	after.Coding = before.Clone()
	if err := edit(&after); err != nil || reflect.DeepEqual(before, after) {
		return before, err
	}
	err = w.commit(func(tx *store.Tx, plan *fitPlan) error {
		err := tx.Change(entry, before, after)
		if before.Status == report.Final || after.Status == report.Final {
			*plan = plan.after(tx.Sequence(), entry.Undoes)
		}
		return err
	})
	if err != nil {
		return before, fmt.Errorf("%s was not saved: %w", before.ID, err)
	}
	if w.catalogue != nil {
		w.catalogue.put(after.Summary())
	}
	if before.Text != after.Text || before.Setting != after.Setting {
		w.assess(key, assessment{}) // due again
	}
	_ = w.catchUp() // the change is safe; a model that could not follow it is rebuilt when next needed
	w.refitIfDue()
	return after, nil
}

// work marks an open report as being worked on by this coder.
func (w *Workspace) work(r *report.Report) error {
	if r.Status == report.Final {
		return fmt.Errorf("%s %w", r.ID, ErrFinal)
	}
	if r.Status == report.New || r.Status == report.MachineOnly {
		r.Status, r.Machine = report.InProgress, report.MachineCause{}
	}
	r.Coder = w.Coder()
	return nil
}
