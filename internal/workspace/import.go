package workspace

import (
	"context"
	"fmt"
	"iter"
	"path/filepath"
	"regexp"
	"slices"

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
	o.ParseCode, o.Labels = w.parseImportedCode, w.settings.Classification == codebook.None
	if w.settings.Language == analysis.Russian {
		o.UsualCodePage = "windows-1251"
	}
	o.Listed = w.isComplaint
	o.Certificates = w.HoldsCertificates()
	return o
}

var icd9VCode = regexp.MustCompile(`^V\d\d\.\d\d?$`)

// parseImportedCode also knows ICD-9's V codes, which have the shape of transport accidents: no ICD-10-CM code starts with most.
func (w *Workspace) parseImportedCode(written string) (report.Code, error) {
	code, err := w.ParseCode(written)
	if err == nil && w.settings.Classification == codebook.ICD10CM && icd9VCode.MatchString(string(code)) &&
		!slices.ContainsFunc(w.shelf.Load().Books(), func(book *codebook.Book) bool {
			_, listed := book.Lookup(code)
			return listed || len(book.Below(code)) > 0
		}) {
		return "", fmt.Errorf("%.40q looks like an ICD-9 code, and is no ICD-10-CM code; convert it first", written)
	}
	return code, err
}

// Import reads report files. Good rows go in and bad ones are refused, each with its reason.
// After a cancel or a crash, what went in stays, and running the import again adds the rest.
func (w *Workspace) Import(ctx context.Context, paths []string, o exchange.Options, progress Progress) (ImportResult, error) {
	run := importRun{Workspace: w, result: &ImportResult{}, bar: importBar{show: progress}}
	if err := run.files(ctx, paths, o); err != nil {
		return *run.result, err
	}
	return *run.result, w.learnImported(ctx, stretch(progress, run.bar.shown, 1-run.bar.shown))
}

// TryImport tells what Import would do, and changes nothing. With a limit it stops after that many rows, and lists them.
func (w *Workspace) TryImport(ctx context.Context, paths []string, o exchange.Options, limit int, progress Progress) (ImportResult, error) {
	run := importRun{Workspace: w, result: &ImportResult{}, bar: importBar{show: progress}, dry: true, limit: limit, planned: map[string]report.Report{}}
	err := run.files(ctx, paths, o)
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
	result    *ImportResult
	read      int // rows
	bar       importBar
	manyFiles bool

	dry     bool
	limit   int
	planned map[string]report.Report // what a dry run would have stored, where another file may have it too

	name   string            // of the file or folder that is being read
	export string            // the last export that was met in it
	seen   map[string]uint64 // the fingerprint of each id met in it, or since that export began
}

func (run *importRun) files(ctx context.Context, paths []string, o exchange.Options) error {
	o, run.manyFiles = run.ReadOptions(o), len(paths) > 1
	for i, path := range paths {
		progress := evenShare(run.bar.advance, i, len(paths))
		o.Progress = func(done float64) error {
			progress(done)
			return ctx.Err()
		}
		if err := run.file(ctx, filepath.Base(path), exchange.Read(path, o)); err != nil || run.result.Partial {
			return err
		}
		progress(1)
	}
	return nil
}

// importRows imports what is not in a file.
func (w *Workspace) importRows(ctx context.Context, name string, rows iter.Seq2[exchange.Row, error]) (ImportResult, error) {
	run := importRun{Workspace: w, result: &ImportResult{}}
	err := run.file(ctx, name, rows)
	return *run.result, err
}

func (run *importRun) file(ctx context.Context, name string, rows iter.Seq2[exchange.Row, error]) error {
	if err := run.withCatalogue(func(*catalogue) {}); err != nil {
		return err
	}
	run.name, run.export, run.seen = name, "", map[string]uint64{}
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
		// In a folder, each export counts as a file of its own, so that two workstations' versions of a report meet.
		nextExport := row.Export != "" && row.Export != name && row.Export != run.export
		if nextExport || len(batch) == batchReports || size >= batchBytes {
			if err := run.save(batch); err != nil {
				return err
			}
			batch, size = batch[:0], 0
		}
		if nextExport {
			run.export, run.seen = row.Export, map[string]uint64{}
		}
		batch, size = append(batch, row), size+max(len(row.Report.Text), row.Original.Size())
		run.bar.learns = run.bar.learns || !run.dry && statusOnImport(row.Report) == report.Final
	}
	return run.save(batch)
}
