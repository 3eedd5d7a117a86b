package workspace

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"icdesk/internal/report"
)

// ToDo are the statuses of the reports that wait for a coder and nothing else.
var ToDo = []report.Status{report.New, report.InProgress}

// Order is a way to sort the queue. Ties keep the order of arrival, and the undated or unassessed come last.
type Order string

// The orders.
const (
	ByArrival      Order = "arrival"
	OldestFirst    Order = "oldest"
	NewestFirst    Order = "newest"
	LeastConfident Order = "least-confident" // as far as Assess has come
)

// Orders lists every order, the default first.
var Orders = []Order{ByArrival, OldestFirst, NewestFirst, LeastConfident}

// View says which reports a list shows, and in what order.
type View struct {
	Filter
	Order Order
}

// Row is a report's line in a list.
type Row struct {
	report.Summary
	Confidence Confidence // only in a list that is sorted by it
}

// List returns the reports of a view.
func (w *Workspace) List(v View) ([]Row, error) {
	return w.list(v, func(report.Key) bool { return true })
}

// ListMatching is List, narrowed to the reports that a Search for some words finds, if there are any words.
func (w *Workspace) ListMatching(ctx context.Context, v View, words string, progress Progress) ([]Row, error) {
	if strings.TrimSpace(words) == "" {
		return w.List(v)
	}
	found, err := w.matching(ctx, words, progress)
	if err != nil {
		return nil, err
	}
	return w.list(v, found.Has)
}

func (w *Workspace) list(v View, wanted func(report.Key) bool) ([]Row, error) {
	var known []assessment
	if v.Order == LeastConfident {
		known = w.assessments()
	}
	var rows []Row
	err := w.withCatalogue(func(c *catalogue) {
		row := func(s *report.Summary) Row {
			if int(s.Key) <= len(known) && s.Status != report.Final {
				return Row{*s, known[s.Key-1].Confidence}
			}
			return Row{Summary: *s}
		}
		// Many reports share a day or a percentage, so sorting those few groups is all it takes.
		groups, total := map[group][]report.Key{}, 0
		for i := range c.summaries {
			if s := &c.summaries[i]; v.picks(*s) && wanted(s.Key) {
				g := v.Order.group(row(s))
				groups[g], total = append(groups[g], s.Key), total+1
			}
		}
		rows = make([]Row, 0, total)
		for _, g := range slices.SortedFunc(maps.Keys(groups), v.Order.compare) {
			for _, key := range groups[g] {
				rows = append(rows, row(&c.summaries[key-1]))
			}
		}
	})
	return rows, err
}

// group is what an order sees of a row. The zero value means that it is unknown.
type group struct {
	date       report.Date
	confidence Confidence
}

func (o Order) group(r Row) group {
	if o == OldestFirst || o == NewestFirst {
		return group{date: r.Date}
	}
	return group{confidence: r.Confidence}
}

func (o Order) compare(a, b group) int {
	switch {
	case a == b:
		return 0
	case a == group{}:
		return 1
	case b == group{}:
		return -1
	case o == NewestFirst:
		return cmp.Compare(b.date, a.date)
	}
	return cmp.Or(cmp.Compare(a.date, b.date), cmp.Compare(a.confidence, b.confidence))
}

// Counts tells how many reports of each status the filter would pick, whatever statuses it names.
func (w *Workspace) Counts(f Filter) (map[report.Status]int, error) {
	f.Statuses = nil
	counts := map[report.Status]int{}
	err := w.withCatalogue(func(c *catalogue) {
		for i := range c.summaries {
			if s := &c.summaries[i]; f.picks(*s) {
				counts[s.Status]++
			}
		}
	})
	return counts, err
}

// OtherReports lists the reports of the same patient, newest first.
func (w *Workspace) OtherReports(r report.Report) ([]Row, error) {
	if r.Patient == "" {
		return nil, nil
	}
	rows, err := w.List(View{Filter{Patient: r.Patient}, NewestFirst})
	return slices.DeleteFunc(rows, func(other Row) bool { return other.Key == r.Key }), err
}
