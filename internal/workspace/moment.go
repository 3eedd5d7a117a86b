package workspace

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/evaluate"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/store"
)

var errRemovedMeanwhile = errors.New("reports were erased or withdrawn meanwhile; start again")

// moment is the workspace as it was at one time. Long work reads that, and takes no lock, so coding can go on.
type moment struct {
	w         *Workspace
	knowledge *classifier.Knowledge
	sequence  uint64
	removals  uint64
}

func (w *Workspace) now() (m moment, err error) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	m.w, m.knowledge, m.removals = w, w.knowledge, w.removals.Load()
	m.sequence, _, err = w.storeExtent()
	return m, err
}

// storeExtent names the store's present state, and its newest report.
func (w *Workspace) storeExtent() (sequence uint64, last report.Key, err error) {
	err = w.store.View(func(tx *store.Tx) error {
		sequence, last = tx.Sequence(), tx.LastKey()
		return nil
	})
	return sequence, last, err
}

// eachReport hands use every report as it is now, while coding goes on.
func (w *Workspace) eachReport(ctx context.Context, progress Progress, use func(report.Report)) error {
	sequence, last, err := w.storeExtent()
	if err != nil {
		return err
	}
	for r, err := range w.store.ReportsAt(sequence) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if use(r); r.Key%batchReports == 0 {
			progress(float64(r.Key) / float64(last))
		}
	}
	return nil
}

// history yields the final reports, but for those with the given keys, which ascend.
// A removed report leaves every past too, so after a removal it fails rather than yield fewer than before.
func (m moment) history(ctx context.Context, without []report.Key) iter.Seq2[report.Report, error] {
	return func(yield func(report.Report, error) bool) {
		for r, err := range m.w.store.ReportsAt(m.sequence) {
			if err := cmp.Or(err, ctx.Err(), m.intact()); err != nil {
				yield(r, err)
				return
			}
			if _, out := slices.BinarySearch(without, r.Key); !out && r.Status == report.Final && !yield(r, nil) {
				return
			}
		}
		if err := m.intact(); err != nil {
			yield(report.Report{}, err)
		}
	}
}

func (m moment) intact() error {
	if m.w.removals.Load() != m.removals {
		return errRemovedMeanwhile
	}
	return nil
}

// siblings reports whether two codes are of one category. A workspace's own labels have none.
func (m moment) siblings(a, b report.Code) bool {
	return m.w.settings.Classification != codebook.None && codebook.Category(a) == codebook.Category(b)
}

// final is what long work keeps of each report of the history.
type final struct {
	key   report.Key
	date  report.Date
	text  evaluate.Fingerprint
	codes []report.Code
}

func finalOf(r report.Report) final {
	return final{r.Key, r.Date, evaluate.FingerprintOf(r.Text), r.Codes}
}

// dealFolds returns each fold's keys, ascending. Equal texts share a fold, so none vouches for its copy.
func dealFolds(finals []final, count int) (folds [][]report.Key) {
	texts := make([]evaluate.Fingerprint, len(finals))
	for i, f := range finals {
		texts[i] = f.text
	}
	for _, fold := range evaluate.Folds(texts, count) {
		keys := make([]report.Key, len(fold))
		for i, at := range slices.Sorted(slices.Values(fold)) {
			keys[i] = finals[at].key
		}
		folds = append(folds, keys)
	}
	return folds
}
