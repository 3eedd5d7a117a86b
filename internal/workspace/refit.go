package workspace

import (
	"cmp"
	"context"

	"icdesk/classifier"
	"icdesk/internal/report"
	"icdesk/store"
)

// fitPlan says which state of the store the model is fitted on. It is stored with the change that
// calls for a refit, so it is a function of the work done, and never of how long a fit took.
type fitPlan struct {
	Sequence uint64 `json:"sequence"`
	Setup    uint64 `json:"setup"`   // when the code books or abbreviations last changed; no older model can serve
	Reports  int    `json:"reports"` // about how many it is fitted on
	Changes  int    `json:"changes"` // to the final reports since
	// Before is the plan that a single finalising or reopening ended, for its undo.
	Before *fitPlan `json:"before,omitempty"`
}

const planDocument store.Document[fitPlan] = "fit"

// A refit is due after this many changes, or this share of the history if that is more.
const (
	refitChanges     = 20
	refitShare       = 20
	importRefitShare = 50
)

func (p fitPlan) renewed(sequence uint64) fitPlan {
	return fitPlan{Sequence: sequence, Setup: p.Setup, Reports: p.Reports + p.Changes}
}

// after returns the plan once an entry has made a report final, or no longer so.
func (p fitPlan) after(sequence, undoes uint64) fitPlan {
	switch {
	case undoes > p.Sequence:
		p.Changes--
	case undoes == p.Sequence && p.Before != nil:
		return *p.Before
	case undoes != 0:
		return p.renewed(sequence)
	case p.Changes+1 >= max(refitChanges, p.Reports/refitShare):
		next := p.renewed(sequence)
		p.Before, next.Before = nil, &p
		next.Reports++
		return next
	default:
		p.Changes++
	}
	return p
}

// commit runs a change to the store together with what it does to the plan. The caller holds w.mu.
func (w *Workspace) commit(change func(*store.Tx, *fitPlan) error) error {
	plan := w.plan
	err := w.store.Update(func(tx *store.Tx) error {
		if err := change(tx, &plan); err != nil || plan == w.plan {
			return err
		}
		return planDocument.Save(tx, plan)
	})
	if err == nil {
		w.plan = plan
	}
	return err
}

// refitIfDue starts a fit in the background. The present model serves until that swaps in. The caller holds w.mu.
func (w *Workspace) refitIfDue() {
	if w.learner != nil && w.learner.stamp.Fitted != w.plan.Sequence && w.open.Err() == nil {
		// A failure is met again, and reported, by whatever next needs the store.
		w.background.Go(func() { _ = w.Settle(w.open, func(float64) {}) })
	}
}

// Settle waits until the model is fitted as planned. Scripts call it, so that their results never depend on timing.
func (w *Workspace) Settle(ctx context.Context, progress Progress) error {
	if w.store == nil {
		return nil
	}
	w.fitting.Lock()
	defer w.fitting.Unlock()
	if _, err := w.load(false); err != nil {
		return err
	}
	for {
		w.mu.RLock()
		plan, knowledge := w.plan, w.knowledge
		settled := w.learner != nil && w.learner.stamp.Fitted == plan.Sequence
		w.mu.RUnlock()
		if settled {
			if plan.Reports > 0 { // an import that only fills the queue has no use for the phrases
				w.keepPhrasebook()
			}
			return nil
		}
		fitted, err := w.fit(ctx, knowledge, plan, progress)
		if err != nil {
			return err
		}
		w.saveSnapshot(fitted)
		w.mu.Lock()
		if knowledge == w.knowledge {
			w.learner = fitted
			err = w.catchUp()
		}
		w.mu.Unlock()
		if err != nil {
			return err
		}
	}
}

// fit makes a model of the store as it was at the plan's sequence number.
func (w *Workspace) fit(ctx context.Context, knowledge *classifier.Knowledge, plan fitPlan, progress Progress) (*learner, error) {
	var history classifier.History
	err := w.store.View(func(tx *store.Tx) error {
		past, err := tx.Past(plan.Sequence)
		for s, scanErr := range tx.Summaries() {
			if err != nil || scanErr != nil || s.Key > past.LastKey {
				return cmp.Or(err, scanErr)
			}
			if earlier, changed := past.Changed[s.Key]; changed {
				s = earlier.Summary()
			}
			if s.Status == report.Final {
				history.Count++
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var open []report.Report
	history.Reports = func(yield func(report.Report, error) bool) {
		for r, err := range w.store.ReportsAt(plan.Sequence) {
			if err == nil && r.Status != report.Final {
				if classifier.Teaches(r) {
					open = append(open, r)
				}
			} else if !yield(r, err) {
				return
			}
		}
	}
	model, err := classifier.Fit(ctx, knowledge, history, progress)
	if err != nil {
		return nil, err
	}
	for _, r := range open {
		model.Learn(r)
	}
	return &learner{Model: model, stamp: modelStamp{classifier.Version(), plan.Setup, plan.Sequence, plan.Sequence}}, nil
}
