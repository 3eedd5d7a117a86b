package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/mortality"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/store"
)

// UsualConfidence is the percentage from which batch coding keeps a cause, unless it is told another.
const UsualConfidence = 90

// BatchResult counts what batch coding did. It is valid even when that stopped early.
type BatchResult struct {
	MachineOnly, Uncertain int
}

func (r BatchResult) String() string {
	return fmt.Sprintf("%d given a machine-only underlying cause, %d left in the queue for a coder", r.MachineOnly, r.Uncertain)
}

var batchStatuses = []report.Status{report.New, report.InProgress, report.MachineOnly}

// waitsForBatch is false once a coder has decided anything on a certificate.
func waitsForBatch(r report.Report) bool {
	return slices.Contains(batchStatuses, r.Status) && len(r.Codes) == 0 && len(r.Decisions) == 0
}

// sureCause is the selected cause, if it is that likely and nothing in its selection asks for a coder.
func (a Advice) sureCause(book *codebook.Book, percent int) report.MachineCause {
	c := a.Certificate
	if c == nil || c.Cut || c.Selected == mortality.Nowhere || len(a.Suggestions) == 0 ||
		slices.ContainsFunc(c.Steps, func(s mortality.Step) bool { return s.Rule == mortality.Unread || s.Rule == mortality.Linkage }) {
		return report.MachineCause{}
	}
	lead := a.Suggestions[0]
	usable := lead.Standing == codebook.Valid || lead.Standing == codebook.Unknown && book.Builtin() // the built-in list is older than some codes
	if usable && lead.Proposed && lead.Percent() >= percent {
		return report.MachineCause{Code: lead.Code, Percent: lead.Percent()}
	}
	return report.MachineCause{}
}

// CodeWaiting codes the certificates on which no coder has decided anything. Those whose cause is at least
// that likely leave the queue as machine-only; the others stay in it, or return to it. It teaches the
// model nothing. After a cancel, what was coded stays so.
func (w *Workspace) CodeWaiting(ctx context.Context, percent int, progress Progress) (BatchResult, error) {
	var result BatchResult
	if err := w.needCauses(); err != nil {
		return result, err
	}
	if percent < 1 || percent > 100 {
		return result, fmt.Errorf("%d is not a confidence; give a percentage from 1 to 100", percent)
	}
	rows, err := w.List(View{Filter: Filter{Statuses: batchStatuses}})
	if err != nil {
		return result, err
	}
	var unread error
	waiting := func(yield func(report.Report) bool) {
		for _, row := range rows {
			var r report.Report
			if r, unread = w.Report(row.Key); unread != nil || waitsForBatch(r) && !yield(r) {
				return
			}
		}
	}
	var batch []report.Report
	done := 0
	err = w.SuggestAll(ctx, waiting, classifier.Options{Top: 1}, func(r report.Report, a Advice) (err error) {
		r.Machine = a.sureCause(w.Book(r), percent)
		if batch = append(batch, r); len(batch) == batchReports {
			err, batch = w.keepMachineCauses(batch, percent, &result), batch[:0]
		}
		if done++; done%100 == 0 {
			progress(float64(done) / float64(len(rows)))
		}
		return err
	})
	return result, cmp.Or(w.keepMachineCauses(batch, percent, &result), unread, err)
}

// SelectsCauses reports whether the workspace holds death certificates that WHO's rules apply to.
func (w *Workspace) SelectsCauses() bool {
	return w.HoldsCertificates() && w.settings.Classification != codebook.None
}

func (w *Workspace) needCauses() error {
	if !w.SelectsCauses() {
		return fmt.Errorf("this needs a workspace with the profile %s and an ICD-10 code book", CertificateProfile)
	}
	return nil
}

// keepMachineCauses passes over a certificate that a coder has taken up meanwhile.
func (w *Workspace) keepMachineCauses(batch []report.Report, percent int, result *BatchResult) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	entry, counted := w.entry(BatchCoded), *result
	entry.Note = fmt.Sprintf("from %d%%", percent)
	var changed []report.Summary
	err := w.store.Update(func(tx *store.Tx) error {
		for _, coded := range batch {
			before, err := tx.Report(coded.Key)
			if err != nil {
				return err
			}
			if !waitsForBatch(before) || before.Text != coded.Text {
				continue
			}
			after := before
			if after.Machine = coded.Machine; coded.Machine.Code != "" {
				after.Status, after.Coder = report.MachineOnly, ""
				counted.MachineOnly++
			} else if counted.Uncertain++; before.Status == report.MachineOnly {
				after.Status = report.New
			}
			if after.Machine != before.Machine {
				if err := tx.Change(entry, before, after); err != nil {
					return err
				}
				changed = append(changed, after.Summary())
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("batch coding stopped, and can be run again: %w", err)
	}
	*result = counted
	for _, s := range changed {
		w.catalogue.put(s)
	}
	// The model has nothing to learn from these changes, and need not read them back to find that out.
	if l := w.learner; l != nil {
		return w.store.View(func(tx *store.Tx) error {
			if l.stamp.Sequence+uint64(len(changed)) == tx.Sequence() {
				l.stamp.Sequence, l.unsaved = tx.Sequence(), l.unsaved+len(changed)
			}
			return nil
		})
	}
	return nil
}

// admitRegistry keeps from an imported row what this workspace has no place for, and a machine's cause from standing beside a coder's work.
func (w *Workspace) admitRegistry(r *report.Report) error {
	if len(r.Tumours) > 0 && !w.HoldsTumours() {
		return fmt.Errorf("it has tumours, which only a workspace with the profile %s keeps", ReportProfile)
	}
	untouched := len(r.Codes) == 0 && len(r.Decisions) == 0
	switch {
	case r.Machine.Code != "" && untouched && w.SelectsCauses() && (r.Status == "" || r.Status == report.MachineOnly):
		r.Status = report.MachineOnly
		return w.RefusesAsCause(*r, r.Machine.Code)
	case r.Status == report.MachineOnly && untouched:
		r.Status = report.New
	case r.Status == report.MachineOnly:
		r.Status = report.InProgress
	}
	r.Machine = report.MachineCause{}
	return nil
}
