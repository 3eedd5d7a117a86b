package workspace

import (
	"errors"
	"fmt"

	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/store"
)

// step is what one row does to the workspace.
type step struct {
	outcome       Outcome
	reason        error // of a refusal, or a remark
	action        Action
	before, after report.Report
}

func (run *importRun) save(batch []exchange.Row) error {
	run.mu.Lock()
	defer run.mu.Unlock()
	steps := make([]step, len(batch))
	err := run.store.View(func(tx *store.Tx) (err error) {
		for i := 0; i < len(batch) && err == nil; i++ {
			steps[i], err = run.stepFor(tx, batch[i])
		}
		return err
	})
	if err == nil && !run.dry {
		err = run.take(steps)
	}
	if err != nil {
		return fmt.Errorf("the import of %s stopped, and can be run again: %w", run.name, err)
	}
	for i, s := range steps {
		run.result.count(batch[i], s, run.limit > 0)
		if run.planned != nil && s.action != "" && (run.manyFiles || run.export != "") {
			run.planned[s.after.ID] = s.after
		}
	}
	return nil
}

func (run *importRun) stepFor(tx *store.Tx, row exchange.Row) (step, error) {
	if row.ExaminationID != "" && run.catalogue.find(row.ExaminationID) != 0 {
		row.Report.ID = row.ExaminationID // as when it came beside the other examination
	}
	if row.Withdrawn != "" {
		return run.holdWithdrawn(tx, row)
	}
	r, repeated, refused := run.admit(row)
	if s := unadmitted(repeated, refused); s.outcome != "" {
		return s, nil
	}
	stored, err := run.known(tx, r.ID)
	switch {
	case err != nil:
		return step{}, err
	case stored.Imported == r.Imported:
		return step{outcome: Unchanged}, nil
	case stored.ID != "":
		past, err := readPast(tx, stored)
		return reconcile(stored, past, r, run.name), err
	case r.Status == report.Final:
		return step{outcome: ToHistory, action: Imported, after: r}, nil
	}
	return step{outcome: ToQueue, action: Imported, after: r}, nil
}

// known returns the report that a row with this id meets. Its id is empty if there is none.
func (run *importRun) known(tx *store.Tx, id string) (report.Report, error) {
	if planned, is := run.planned[id]; is {
		planned.Key = 0 // the store's history does not lead to it
		return planned, nil
	}
	if key := run.catalogue.find(id); key != 0 {
		return tx.Report(key)
	}
	return report.Report{}, nil
}

// unadmitted has no outcome for a row that goes on.
func unadmitted(repeated bool, refused error) step {
	switch {
	case errors.Is(refused, exchange.ErrSkipped):
		return step{outcome: Skipped, reason: refused}
	case refused != nil:
		return step{outcome: Refused, reason: refused}
	case repeated:
		return step{outcome: Unchanged}
	}
	return step{}
}

// take stores a batch's steps in one transaction. The caller holds w.mu.
func (run *importRun) take(steps []step) error {
	entry := run.entry(Imported)
	entry.Note = run.name
	var added []report.Report
	var changed []step
	for _, s := range steps {
		if s.before.Key != 0 {
			changed = append(changed, s)
		} else if s.action != "" {
			added = append(added, s.after)
		}
	}
	if len(added)+len(changed) == 0 {
		return nil
	}
	number := run.result.Number
	err := run.commit(func(tx *store.Tx, plan *fitPlan) (err error) {
		start := tx.Sequence()
		for _, s := range steps {
			if s.outcome != Conflicting && (s.before.Status == report.Final || s.after.Status == report.Final) {
				plan.Changes++
			}
		}
		for _, s := range changed {
			change := entry
			change.Action = s.action
			if err := tx.Change(change, s.before, s.after); err != nil {
				return err
			}
		}
		if err := errors.Join(tx.Add(entry, added), listConflicts(tx, changed)); err != nil {
			return err
		}
		number, err = logImport(tx, number, start)
		return err
	})
	if err != nil {
		return err
	}
	run.result.Number = number
	for _, s := range changed {
		run.catalogue.put(s.after.Summary())
		run.assess(s.after.Key, assessment{}) // due again
	}
	for _, r := range added {
		run.catalogue.put(r.Summary())
	}
	return nil
}

// admit readies a row's report for the store, and tells whether the file has had it already.
func (run *importRun) admit(row exchange.Row) (r report.Report, repeated bool, refused error) {
	r = row.Report
	switch {
	case row.Refused != nil:
		return r, false, row.Refused
	case r.Fictitious && !run.settings.Sample:
		return r, false, errors.New("this is a fictitious sample report, and must not teach a real workspace")
	case !r.Fictitious && run.settings.Sample:
		return r, false, ErrRealInSample
	}
	if err := run.admitRegistry(&r); err != nil {
		return r, false, err
	}
	r.Status = statusOnImport(r)
	r.Underlying = run.importedCause(r)
	r.Imported = fingerprint(r)
	earlier, repeated := run.seen[r.ID]
	if repeated && earlier != r.Imported {
		return r, false, fmt.Errorf("an earlier row has the id %q too, with other content; give each report an id of its own", r.ID)
	}
	run.seen[r.ID] = r.Imported
	return r, repeated, nil
}

// statusOnImport makes history of a row with codes, unless it has a status of its own.
func statusOnImport(r report.Report) report.Status {
	switch {
	case r.Status != "":
		return r.Status
	case len(r.Codes) > 0:
		return report.Final
	}
	return report.New
}
