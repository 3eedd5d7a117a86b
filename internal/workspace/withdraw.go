package workspace

import (
	"errors"
	"fmt"
	"slices"

	"icdesk/classifier"
	"icdesk/internal/report"
	"icdesk/store"
)

// Withdrawn is the action that takes reports out of a workspace.
const Withdrawn Action = "withdraw"

// ErrNoReport says that a key's report was withdrawn or erased.
var ErrNoReport = store.ErrNoReport

// withdraw removes the reports that pick returns, in one audited step, and frees their ids.
// pick runs under w.mu and in the same transaction, and may Change other reports.
// The caller holds no lock, and may Settle afterwards.
func (w *Workspace) withdraw(entry store.Entry, pick func(*store.Tx, *fitPlan) ([]report.Key, error)) error {
	w.fitting.Lock() // a fit counts on the reports that it started with
	defer w.fitting.Unlock()
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.loadCatalogue(); err != nil {
		return err
	}
	var removed store.Keys
	var changed []report.Summary
	err := w.commit(func(tx *store.Tx, plan *fitPlan) error {
		start := tx.Sequence()
		keys, err := pick(tx, plan)
		if removed = store.KeysOf(keys...); err != nil {
			return err
		}
		w.removals.Add(1)
		if err := removeReports(tx, plan, entry, removed); err != nil {
			return err
		}
		past, err := tx.Past(start)
		if err != nil {
			return err
		}
		for key := range past.Changed {
			r, err := tx.Report(key)
			if changed = append(changed, r.Summary()); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("nothing was removed: %w", err)
	}
	for key := range removed.All() {
		w.catalogue.remove(key)
	}
	for _, summary := range changed {
		w.catalogue.put(summary)
	}
	if w.learner != nil && w.learner.stamp.Setup != w.plan.Setup {
		w.learner = nil
	}
	_ = w.catchUp() // as after any change
	return nil
}

// removeReports takes reports out of the store. If any may ever have taught, no earlier model can serve.
func removeReports(tx *store.Tx, plan *fitPlan, entry store.Entry, keys store.Keys) error {
	taught := entry.Action == Erased // that leaves no snapshot anyway
	for key := range keys.All() {
		r, err := tx.Report(key)
		if err != nil {
			return err
		}
		if r.Status == report.Final {
			plan.Changes--
		}
		if taught = taught || classifier.Teaches(r); !taught {
			history, err := tx.History(key)
			if err != nil {
				return err
			}
			taught = slices.ContainsFunc(history, func(e store.Entry) bool { return e.Before != nil && classifier.Teaches(*e.Before) })
		}
	}
	if err := tx.Remove(entry, keys); err != nil {
		return err
	}
	if entry.Action == Erased {
		if err := errors.Join(tx.BlankRemoved(), outdateBackups(tx)); err != nil {
			return err
		}
	}
	if taught {
		*plan = plan.renewed(tx.Sequence())
		plan.Setup, plan.Reports = plan.Sequence, max(plan.Reports, 0)
	}
	return leavePlaces(tx, keys)
}

// leavePlaces keeps a coder from coming back to a removed report.
func leavePlaces(tx *store.Tx, keys store.Keys) error {
	places, err := placesDocument.Load(tx)
	if err != nil || places == nil {
		return err
	}
	for i, place := range places {
		if keys.Has(place.Report) {
			places[i].Report = 0
		}
	}
	return placesDocument.Save(tx, places)
}
