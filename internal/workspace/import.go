package workspace

import (
	"context"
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
	if err := run.files(ctx, paths, o, stretch(progress, 0, reading)); err != nil {
		return *run.result, err
	}
	return *run.result, w.learnImported(ctx, stretch(progress, reading, 1-reading))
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
		err := run.file(ctx, filepath.Base(path), read(path, run.ReadOptions(o)), evenShare(progress, i, len(paths)))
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
