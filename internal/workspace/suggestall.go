package workspace

import (
	"cmp"
	"context"
	"iter"
	"runtime"

	"golang.org/x/sync/errgroup"

	"icdesk/classifier"
	"icdesk/internal/report"
)

// SuggestAll ranks codes for many reports on every core, and hands the answers to use in input order.
// A report that is also stored here is not its own neighbour, and its rejections hold.
func (w *Workspace) SuggestAll(ctx context.Context, reports iter.Seq[report.Report], o classifier.Options, use func(report.Report, Advice) error) error {
	if err := w.Settle(ctx, func(float64) {}); err != nil {
		return err
	}
	type job struct {
		report report.Report
		advice Advice
		err    error
		done   chan struct{}
	}
	const lookAhead = 64
	work, inOrder := make(chan *job, lookAhead), make(chan *job, lookAhead)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(work)
		defer close(inOrder)
		for r := range reports {
			next := &job{report: r, done: make(chan struct{})}
			select {
			case inOrder <- next:
				work <- next
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			for next := range work {
				if next.err = w.recognise(&next.report); next.err == nil {
					next.advice, next.err = w.Suggest(next.report, o)
				}
				close(next.done)
			}
			return nil
		})
	}
	group.Go(func() error {
		for next := range inOrder {
			if <-next.done; next.err != nil {
				return next.err
			}
			if err := use(next.report, next.advice); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

// recognise gives r the key and the decisions of the stored report with the same id and text.
// Files often number their rows from 1, so an id alone would mistake one report for another.
func (w *Workspace) recognise(r *report.Report) error {
	w.mu.RLock()
	key := w.catalogue.find(r.ID)
	w.mu.RUnlock()
	if key == 0 {
		return nil
	}
	stored, err := w.Report(key)
	if err == nil && stored.Text == r.Text {
		r.Key, r.Decisions, r.Setting = key, stored.Decisions, cmp.Or(r.Setting, stored.Setting)
	}
	return err
}
