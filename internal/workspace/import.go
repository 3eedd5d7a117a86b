package workspace

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/store"
)

// A batch is one transaction: large enough to be fast, and small enough not to hold up a coder.
const (
	batchReports = 2000
	batchBytes   = 8 << 20
)

// Progress is told how far long work has come, from 0 to 1, on the goroutine that does the work.
type Progress func(done float64)

// ReadOptions completes o with what the workspace knows about its codes.
func (w *Workspace) ReadOptions(o exchange.Options) exchange.Options {
	o.ParseCode, o.Labels = w.ParseCode, w.settings.Classification == codebook.None
	if w.settings.Language == analysis.Russian {
		o.UsualCodePage = "windows-1251"
	}
	o.Listed = w.isComplaint
	o.Certificates = w.HoldsCertificates()
	return o
}

// Import reads report files. Good rows go in and bad ones are refused, each with its reason.
// After a cancel or a crash, what went in stays, and running the import again adds the rest.
func (w *Workspace) Import(ctx context.Context, paths []string, o exchange.Options, progress Progress) (ImportResult, error) {
	const reading = 0.2 // of the time; the rest is learning
	run := importRun{Workspace: w, result: &ImportResult{}}
	if err := run.files(ctx, paths, o, func(done float64) { progress(reading * done) }); err != nil {
		return *run.result, err
	}
	return *run.result, w.learnImported(ctx, func(done float64) { progress(reading + (1-reading)*done) })
}

// TryImport tells what Import would do, and changes nothing. With a limit it stops after that many rows, and lists them.
func (w *Workspace) TryImport(ctx context.Context, paths []string, o exchange.Options, limit int, progress Progress) (ImportResult, error) {
	run := importRun{Workspace: w, result: &ImportResult{}, dry: true, limit: limit}
	if len(paths) > 1 {
		run.planned = map[string]report.Report{}
	}
	err := run.files(ctx, paths, o, progress)
	return *run.result, err
}

// learnImported brings the model up to date, with a new fit unless the history has hardly grown.
func (w *Workspace) learnImported(ctx context.Context, progress Progress) (err error) {
	w.mu.Lock()
	if w.plan.Changes > 0 && w.plan.Changes >= w.plan.Reports/importRefitShare {
		err = w.commit(func(tx *store.Tx, plan *fitPlan) error {
			*plan = plan.renewed(tx.Sequence())
			return nil
		})
	}
	w.mu.Unlock()
	if err != nil {
		return err
	}
	return w.Settle(ctx, progress)
}

// importRun is the state of one import.
type importRun struct {
	*Workspace
	result *ImportResult
	read   int // rows

	dry     bool
	limit   int
	planned map[string]report.Report // what a dry run would have stored, for the files after

	name string            // of the file that is being read
	seen map[string]uint64 // the fingerprint of each id met in it
}

func (run *importRun) files(ctx context.Context, paths []string, o exchange.Options, progress Progress) error {
	for i, path := range paths {
		read := exchange.Read
		if exchange.IsEncrypted(path) {
			read = exchange.ReadEncrypted
		}
		err := run.file(ctx, filepath.Base(path), read(path, run.ReadOptions(o)), func(done float64) {
			progress((float64(i) + done) / float64(len(paths)))
		})
		if err != nil || run.result.Partial {
			return err
		}
	}
	return nil
}

func (w *Workspace) importRows(ctx context.Context, name string, rows iter.Seq2[exchange.Row, error], result *ImportResult, progress Progress) error {
	return (&importRun{Workspace: w, result: result}).file(ctx, name, rows, progress)
}

func (run *importRun) file(ctx context.Context, name string, rows iter.Seq2[exchange.Row, error], progress Progress) error {
	if err := run.withCatalogue(func(*catalogue) {}); err != nil {
		return err
	}
	run.name, run.seen = name, map[string]uint64{}
	var batch []exchange.Row
	size := 0
	for row, err := range rows {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if run.read++; run.limit > 0 && run.read > run.limit {
			run.result.Partial = true
			break
		}
		if err != nil {
			row = exchange.Row{Refused: err}
		}
		batch, size = append(batch, row), size+max(len(row.Report.Text), row.Original.Size())
		if len(batch) == batchReports || size >= batchBytes {
			if err := run.save(batch); err != nil {
				return err
			}
			batch, size = batch[:0], 0
			progress(row.Progress)
		}
	}
	defer progress(1)
	return run.save(batch)
}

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
		if run.planned != nil && s.action != "" {
			run.planned[s.after.ID] = s.after
		}
	}
	return nil
}

func (run *importRun) stepFor(tx *store.Tx, row exchange.Row) (step, error) {
	r, repeated, refused := run.admit(row)
	if s := unadmitted(repeated, refused); s.outcome != "" {
		return s, nil
	}
	if planned, is := run.planned[r.ID]; is {
		return reconcile(planned, pastOf(planned, nil), r, run.name), nil
	}
	key := run.catalogue.find(r.ID)
	switch {
	case key == 0 && r.Status == report.Final:
		return step{outcome: ToHistory, action: Imported, after: r}, nil
	case key == 0:
		return step{outcome: ToQueue, action: Imported, after: r}, nil
	}
	stored, err := tx.Report(key)
	if err != nil || stored.Imported == r.Imported {
		return step{outcome: Unchanged}, err
	}
	history, err := tx.History(key)
	return reconcile(stored, pastOf(stored, history), r, run.name), err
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
	if r.Status == "" {
		r.Status = report.New
		if len(r.Codes) > 0 {
			r.Status = report.Final
		}
	}
	r.Underlying = run.importedCause(r)
	r.Imported = fingerprint(r)
	earlier, repeated := run.seen[r.ID]
	if repeated && earlier != r.Imported {
		return r, false, fmt.Errorf("an earlier row has the id %q too, with other content; give each report an id of its own", r.ID)
	}
	run.seen[r.ID] = r.Imported
	return r, repeated, nil
}
