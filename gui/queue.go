package gui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const searchLimit = 300

type queueFilter struct {
	name     string
	statuses []report.Status
}

var queueFilters = []queueFilter{
	{"Open reports", []report.Status{report.New, report.InProgress, report.Held}},
	{"Final reports", []report.Status{report.Final}},
	{"All reports", nil},
}

var statusColors = map[report.Status]fyne.ThemeColorName{
	report.New: colorMuted, report.InProgress: colorAccent, report.Held: colorText, report.Final: theme.ColorNameSuccess,
}

// queuePane lists the reports.
type queuePane struct {
	desk    *desk
	view    fyne.CanvasObject
	search  *field
	filter  *widget.Select
	list    *list
	counter *text
	empty   *emptyState
	loading latest
	loaded  bool
	listing
}

type listing struct {
	rows  []report.Summary
	total int // above len(rows) when a search found more than it shows
}

func newQueuePane(d *desk) *queuePane {
	q := &queuePane{desk: d, search: newField("Search reports"), counter: small(""), empty: newEmptyState()}
	q.list = newList(func() int { return len(q.rows) }, q.newRow)
	q.list.onSelect = func(i int) { d.open(q.rows[i].Key) }
	q.search.results = q.list
	q.search.OnChanged = func(string) { q.reload(typingPause) }
	q.search.OnSubmitted = func(string) { q.list.takeFocus() }
	q.filter = newChoice(queueFilters, func(f queueFilter) string { return f.name }, new(queueFilter))
	q.filter.OnChanged = func(string) { q.reload(0) }
	add := newButton("New report", theme.ContentAddIcon(), d.newReport)
	q.view = atLeast(220, 0, titledCard(body("Queue"), q.counter, nil, container.NewBorder(
		inset(6, 4, column(6, q.search, q.filter)), inset(gap, 4, add), nil, nil, q.list, q.empty.Container)))
	q.counter.align = fyne.TextAlignTrailing
	return q
}

func (q *queuePane) newRow() (fyne.CanvasObject, func(int)) {
	id, status, detail := body("").bold(), small("").uncut(), small("")
	return column(0, id, container.NewBorder(nil, nil, nil, status, detail)), func(i int) {
		s := q.rows[i]
		id.set(s.ID)
		status.setIn(spelled(s.Status), statusColors[s.Status])
		detail.set(facts(string(s.Date), s.Patient))
	}
}

func (q *queuePane) words() string { return strings.TrimSpace(q.search.Text) }

// reload lists the reports anew, and opens the first if the desk has none.
func (q *queuePane) reload(pause time.Duration) {
	d, words, statuses := q.desk, q.words(), queueFilters[q.filter.SelectedIndex()].statuses
	ask(d.tasks, &q.loading, pause, func(ctx context.Context) (listing, error) {
		if words == "" {
			all, err := d.workspace.List(workspace.View{Filter: workspace.Filter{Statuses: statuses}})
			var rows []report.Summary
			for _, r := range all {
				rows = append(rows, r.Summary)
			}
			return listing{rows, len(rows)}, err
		}
		found, err := d.workspace.Search(ctx, workspace.Query{Text: words, Statuses: statuses, Limit: searchLimit}, func(done float64) {
			d.post(func() { q.counter.set(fmt.Sprintf("Indexing, %.0f%%", done*100)) })
		})
		l := listing{total: found.Total}
		for _, hit := range found.Hits {
			l.rows = append(l.rows, hit.Report.Summary())
		}
		return l, err
	}, func(l listing, err error) {
		if err != nil {
			d.status.fail(err)
		}
		q.listing, q.loaded = l, true
		if d.report.Key == 0 && d.draft.holds == 0 && len(l.rows) > 0 {
			d.open(l.rows[0].Key)
		}
		d.refresh()
	})
}

// showOpen drops the search, and lists the open reports.
func (q *queuePane) showOpen() {
	q.search.SetText("")
	q.filter.SetSelectedIndex(0)
	q.reload(0)
}

func (q *queuePane) refresh() {
	d := q.desk
	at := slices.IndexFunc(q.rows, func(s report.Summary) bool { return s.Key == d.report.Key })
	if at != noRow {
		q.rows[at] = d.report.Summary()
	}
	if d.draft.holds == 0 { // else the selection is ahead, on a report that is being opened
		q.list.mark(at)
	}
	q.counter.set(q.position())
	switch empty := q.loaded && len(q.rows) == 0; {
	case q.words() != "":
		q.empty.showIf(empty, "Nothing found", "Try other words, or search all reports.")
	case q.filter.SelectedIndex() == 0:
		q.empty.showIf(empty, "The queue is empty", "Import a file of reports, or write a new one.")
	default:
		q.empty.showIf(empty, "No reports yet", "Import your coded reports, and ICDesk learns from them.")
	}
}

func (q *queuePane) position() string {
	switch {
	case !q.loaded:
		return ""
	case q.total > len(q.rows):
		return fmt.Sprintf("best %d of %d", len(q.rows), q.total)
	case q.list.current == noRow:
		return count(q.total, "report")
	}
	return fmt.Sprintf("%d of %d", q.list.current+1, q.total)
}

func (q *queuePane) step(by int) { q.list.choose(q.list.current + by) }

// nextOpen returns the first listed report after the present one, wrapping round, that is not final; or 0.
func (q *queuePane) nextOpen() report.Key {
	for i := range q.rows {
		if s := q.rows[(q.list.current+1+i)%len(q.rows)]; s.Status != report.Final {
			return s.Key
		}
	}
	return 0
}
