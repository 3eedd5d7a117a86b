package workspace

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"icdesk/classifier"
	"icdesk/internal/report"
)

// moment is the workspace as it was at one time. Long work reads that, and takes no lock, so coding can go on.
type moment struct {
	w         *Workspace
	knowledge *classifier.Knowledge
	sequence  uint64
}

func (w *Workspace) now() (m moment, err error) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	m.w, m.knowledge = w, w.knowledge
	m.sequence, _, err = w.storeExtent()
	return m, err
}

// history yields the final reports, but for those with the given keys, which ascend.
func (m moment) history(ctx context.Context, without []report.Key) iter.Seq2[report.Report, error] {
	return func(yield func(report.Report, error) bool) {
		for r, err := range m.w.store.ReportsAt(m.sequence) {
			if err := cmp.Or(err, ctx.Err()); err != nil {
				yield(r, err)
				return
			}
			if _, out := slices.BinarySearch(without, r.Key); !out && r.Status == report.Final && !yield(r, nil) {
				return
			}
		}
	}
}
