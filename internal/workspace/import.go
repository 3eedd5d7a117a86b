package workspace

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"iter"
	"path/filepath"
	"slices"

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

// ImportResult counts what an import did. It is valid even when the import stopped early.
type ImportResult struct {
	History   int // new reports that came coded
	Queued    int // new reports that wait for a coder
	Updated   int
	Unchanged int
	Refused   []Refusal
	Remarks   []Refusal // what was skipped or left out, and is no failure
}

// Refusal is a row, or a whole file, that did not go in.
type Refusal struct {
	Where  string // empty when Reason names the file
	Reason error
}

func (r Refusal) String() string {
	if r.Where == "" {
		return r.Reason.Error()
	}
	return r.Where + ": " + r.Reason.Error()
}

func (r ImportResult) String() string {
	return fmt.Sprintf("%d added to the history, %d to the queue, %d updated, %d already here, %d refused",
		r.History, r.Queued, r.Updated, r.Unchanged, len(r.Refused))
}

// Progress is told how far long work has come, from 0 to 1, on the goroutine that does the work.
type Progress func(done float64)

// ReadOptions completes o with what the workspace knows about its codes.
func (w *Workspace) ReadOptions(o exchange.Options) exchange.Options {
	o.ParseCode, o.Labels = w.ParseCode, w.settings.Classification == codebook.None
	o.Listed = w.isComplaint
	o.Certificates = w.HoldsCertificates()
	return o
}

// Import reads report files. Good rows go in and bad ones are refused, each with its reason.
// After a cancel or a crash, what went in stays, and running the import again adds the rest.
func (w *Workspace) Import(ctx context.Context, paths []string, o exchange.Options, progress Progress) (ImportResult, error) {
	const reading = 0.2 // of the time; the rest is learning
	var result ImportResult
	for i, path := range paths {
		rows := exchange.Read(path, w.ReadOptions(o))
		err := w.importRows(ctx, filepath.Base(path), rows, &result, func(done float64) {
			progress(reading * (float64(i) + done) / float64(len(paths)))
		})
		if err != nil {
			return result, err
		}
	}
	return result, w.learnImported(ctx, func(done float64) { progress(reading + (1-reading)*done) })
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

// fileImport is the state of importing one file.
type fileImport struct {
	*Workspace
	name   string
	result *ImportResult
	seen   map[string]uint64 // the fingerprint of each id met in the file
}

func (w *Workspace) importRows(ctx context.Context, name string, rows iter.Seq2[exchange.Row, error], result *ImportResult, progress Progress) error {
	if err := w.withCatalogue(func(*catalogue) {}); err != nil {
		return err
	}
	file := fileImport{Workspace: w, name: name, result: result, seen: map[string]uint64{}}
	var batch []exchange.Row
	size := 0
	for row, err := range rows {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			result.Refused = append(result.Refused, Refusal{Reason: err})
			break
		}
		batch, size = append(batch, row), size+len(row.Report.Text)
		if len(batch) == batchReports || size >= batchBytes {
			if err := file.save(batch); err != nil {
				return err
			}
			batch, size = batch[:0], 0
			progress(row.Progress)
		}
	}
	defer progress(1)
	return file.save(batch)
}

func (f fileImport) save(batch []exchange.Row) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	entry := f.entry(Imported)
	entry.Note = f.name
	var added []report.Report
	var updated []report.Report
	err := f.commit(func(tx *store.Tx, plan *fitPlan) error {
		for _, row := range batch {
			r, repeated, refused := f.admit(row)
			key := f.catalogue.find(r.ID)
			switch {
			case errors.Is(refused, exchange.ErrSkipped):
				f.result.Remarks = append(f.result.Remarks, Refusal{row.Where, refused})
				continue
			case refused != nil:
			case repeated:
				f.result.Unchanged++
			case key == 0:
				if added = append(added, r); r.Status == report.Final {
					plan.Changes++
				}
			default:
				before, err := tx.Report(key)
				if err != nil {
					return err
				}
				var after *report.Report
				if after, refused = reconcile(before, r); after != nil {
					if updated = append(updated, *after); before.Status == report.Final || after.Status == report.Final {
						plan.Changes++
					}
					if err := tx.Change(entry, before, *after); err != nil {
						return err
					}
				} else if refused == nil {
					f.result.Unchanged++
				}
			}
			if refused != nil {
				f.result.Refused = append(f.result.Refused, Refusal{row.Where, refused})
			} else if row.Remark != "" {
				f.result.Remarks = append(f.result.Remarks, Refusal{row.Where, errors.New(row.Remark)})
			}
		}
		return tx.Add(entry, added)
	})
	if err != nil {
		return fmt.Errorf("the import of %s stopped, and can be run again: %w", f.name, err)
	}
	for _, r := range updated {
		f.catalogue.put(r.Summary())
		f.result.Updated++
	}
	for _, r := range added {
		f.catalogue.put(r.Summary())
		if r.Status == report.Final {
			f.result.History++
		} else {
			f.result.Queued++
		}
	}
	return nil
}

// admit readies a row's report for the store, and tells whether the file has had it already.
func (f fileImport) admit(row exchange.Row) (r report.Report, repeated bool, refused error) {
	r = row.Report
	switch {
	case row.Refused != nil:
		return r, false, row.Refused
	case r.Fictitious && !f.settings.Sample:
		return r, false, errors.New("this is a fictitious sample report, and must not teach a real workspace")
	case !r.Fictitious && f.settings.Sample:
		return r, false, ErrRealInSample
	}
	if err := f.admitRegistry(&r); err != nil {
		return r, false, err
	}
	if r.Status == "" {
		r.Status = report.New
		if len(r.Codes) > 0 {
			r.Status = report.Final
		}
	}
	r.Underlying = f.importedCause(r)
	r.Imported = fingerprint(r)
	earlier, repeated := f.seen[r.ID]
	if repeated && earlier != r.Imported {
		return r, false, fmt.Errorf("an earlier row has the id %q too, with other content; give each report an id of its own", r.ID)
	}
	f.seen[r.ID] = r.Imported
	return r, repeated, nil
}

func fingerprint(r report.Report) uint64 {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, r.Text)
	_ = json.NewEncoder(hash).Encode(r) // neither a hash nor a Report can fail here
	return hash.Sum64()
}

// reconcile decides what a row does to the stored report with its id: nothing (nil), an update, or a refusal.
// A coder's work is never overwritten.
func reconcile(stored, row report.Report) (*report.Report, error) {
	// The codes of a new report are provisional, and never stand against a coder's.
	sameCodes := len(row.Codes) == 0 || row.Status == report.New || slices.Equal(stored.Codes, row.Codes)
	untouched := (stored.Status == report.New || stored.Status == report.MachineOnly) && len(stored.Decisions) == 0
	switch {
	case stored.Imported == row.Imported:
		return nil, nil
	case untouched:
		row.Key = stored.Key
		return &row, nil
	case !sameCodes:
		return nil, fmt.Errorf("%s is already coded %v here, and the file has %v; it was left as it is", stored.ID, stored.Codes, row.Codes)
	case row.Underlying != "" && row.Underlying != stored.Underlying:
		return nil, fmt.Errorf("%s has another underlying cause here than the file's %s; it was left as it is", stored.ID, row.Underlying)
	case len(row.Tumours) > 0 && !slices.EqualFunc(row.Tumours, stored.Tumours, func(a, b report.Tumour) bool { return a.ICDO == b.ICDO }):
		return nil, fmt.Errorf("%s has other tumours here than in the file; it was left as it is", stored.ID)
	case stored.Text == row.Text:
		return nil, nil
	}
	reopened := stored
	reopened.Coding = stored.Clone()
	report.Diff(stored.Text, row.Text).Move(reopened.Evidence)
	reopened.Text, reopened.Status, reopened.Imported = row.Text, report.InProgress, row.Imported
	return &reopened, nil
}
