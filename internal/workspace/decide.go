package workspace

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"icdesk/classifier"
	"icdesk/internal/report"
	"icdesk/store"
)

// ErrFinal says that a report must be reopened before it changes.
var ErrFinal = errors.New("is final; reopen it, with a reason, to change it")

// offeredDepth is how far down the ranking a code still counts as suggested rather than added by hand.
const offeredDepth = 10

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
		if (before.Status == report.Final) != (after.Status == report.Final) {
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
	_ = w.catchUp() // the change is safe; a model that could not follow it is rebuilt when next needed
	w.refitIfDue()
	return after, nil
}

// work marks an open report as being worked on by this coder.
func (w *Workspace) work(r *report.Report) error {
	if r.Status == report.Final {
		return fmt.Errorf("%s %w", r.ID, ErrFinal)
	}
	if r.Status == report.New {
		r.Status = report.InProgress
	}
	r.Coder = w.coder
	return nil
}

// ParseCode understands a code of this workspace however it is typed.
func (w *Workspace) ParseCode(typed string) (report.Code, error) {
	return w.settings.Classification.ParseCode(typed)
}

// Accept puts a code on a report, with the words that support it as its evidence.
func (w *Workspace) Accept(key report.Key, code report.Code) (report.Report, error) {
	r, err := w.Report(key)
	if err != nil {
		return r, err
	}
	r.Decisions = nil // a code that was rejected before was still a suggestion
	advice, err := w.Suggest(r, classifier.Options{})
	if err != nil {
		return r, err
	}
	verdict, words := report.Added, []report.Evidence(nil)
	for rank, s := range advice.Suggestions {
		if s.Code == code {
			words = s.Evidence
			if s.Proposed || rank < offeredDepth {
				verdict = report.Accepted
			}
		}
	}
	for _, s := range advice.Suppressed {
		if s.Code == code && words == nil {
			words = s.Evidence
		}
	}
	return w.decide(r, Accepted, report.Decision{Code: code, Verdict: verdict}, words)
}

// Reject turns a code down for this report only, and takes it off the report if it was there.
func (w *Workspace) Reject(key report.Key, code report.Code) (report.Report, error) {
	return w.decide(report.Report{Key: key}, Rejected, report.Decision{Code: code, Verdict: report.Rejected}, nil)
}

// decide records a decision. The words are spans of seen, and are dropped if the text has changed since.
func (w *Workspace) decide(seen report.Report, action Action, d report.Decision, words []report.Evidence) (report.Report, error) {
	entry := w.entry(action)
	entry.Code, d.Coder, d.Time = d.Code, entry.Coder, entry.Time
	return w.change(seen.Key, entry, func(r *report.Report) error {
		if slices.ContainsFunc(r.Decisions, func(old report.Decision) bool {
			return old.Code == d.Code && (old.Verdict == report.Rejected) == (d.Verdict == report.Rejected)
		}) {
			return nil
		}
		if r.Text != seen.Text {
			words = nil
		}
		r.Decide(d, words)
		r.Edition = w.Book(*r).Name
		return w.work(r)
	})
}
