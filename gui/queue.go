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

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

var statusColors = map[report.Status]fyne.ThemeColorName{
	report.New: colorMuted, report.InProgress: colorAccent, report.Held: colorWarning, report.Final: theme.ColorNameSuccess,
	report.MachineOnly: colorWarning,
}

// queuePane lists the reports. One that is finalised or held keeps its row until the list is asked for anew.
type queuePane struct {
	desk    *desk
	view    fyne.CanvasObject
	search  *field
	filter  *dropdown
	arrange *chip
	list    *list
	counter *text
	empty   *emptyState
	gauge   *gauge

	showing   workspace.View
	rows      []workspace.Row
	loaded    bool
	outOfDate bool // a new order waits for the pointer and the focus to leave
	fromTop   bool // the order is new, so the next report is the first that waits

	loading, counting, assessing latest
}

func newQueuePane(d *desk) *queuePane {
	q := &queuePane{desk: d, search: newField("Search the queue"), counter: small(""), empty: newEmptyState()}
	q.list = newList(func() int { return len(q.rows) }, q.newRow)
	q.list.onSelect = func(i int) {
		q.fromTop = false
		d.open(q.rows[i].Key)
	}
	q.list.onKey = func(_ int, key fyne.KeyName) {
		if isEnter(key) {
			d.workList().takeFocus()
		}
	}
	q.list.onRelease = func() { d.post(q.reorderIfFree) } // later, because leaving one row may be entering the next
	q.search.results = q.list
	q.search.OnChanged = func(string) { q.fetch(typingPause) }
	q.search.OnSubmitted = func(string) { q.list.takeFocus() }
	q.filter = newDropdown(d.filterNames(nil), nil)
	q.filter.OnChanged = q.chooseFilter
	q.arrange = newChip("", q.askView)
	q.arrange.label.whole = false
	add := newButton("New report", theme.ContentAddIcon(), d.newReport)
	q.gauge = newGauge(add, q.cancel)
	q.view = atLeast(196, 0, titledCard(body("Queue"), q.counter, nil, container.NewBorder(
		inset(6, 4, column(6, q.search, q.filter, q.arrange)), inset(6, 4, q.gauge.view), nil, nil, q.list, q.empty.Container)))
	q.counter.align = fyne.TextAlignTrailing
	return q
}

func (q *queuePane) newRow() (fyne.CanvasObject, func(int)) {
	id, status, detail, sure := body("").bold().keepingEnd(), small("").uncut(), small(""), small("").uncut()
	return column(0, container.NewBorder(nil, nil, nil, status, id), container.NewBorder(nil, nil, nil, sure, detail)), func(i int) {
		r := q.rows[i]
		id.set(r.ID)
		status.setIn(spelled(r.Status), statusColors[r.Status])
		detail.set(facts(string(r.Date), r.Patient))
		if sure.set(""); r.Confidence != 0 {
			sure.set(fmt.Sprintf("%d%% sure", r.Confidence))
		}
	}
}

func (q *queuePane) words() string { return strings.TrimSpace(q.search.Text) }

// reload lists the reports anew, and opens the first if the desk has none.
func (q *queuePane) reload() {
	q.fetch(0)
	q.recount()
	q.assess()
}

func (q *queuePane) fetch(pause time.Duration) {
	d, words, view := q.desk, q.words(), q.showing
	q.outOfDate = false
	ask(d.tasks, &q.loading, pause, func(ctx context.Context) ([]workspace.Row, error) {
		return d.workspace.ListMatching(ctx, view, words, d.progressTo(ctx, q.gauge.showing("Indexing")))
	}, func(rows []workspace.Row, err error) {
		if q.gauge.hide(); err != nil {
			d.status.fail(err)
		}
		q.rows, q.loaded, q.list.current = rows, true, noRow
		if d.report.Key == 0 && d.seated && d.draft.holds == 0 && len(rows) > 0 {
			q.fromTop = false
			d.open(rows[0].Key)
		}
		d.refresh()
		if q.list.current == noRow || q.fromTop && view.Order == workspace.LeastConfident {
			q.list.ScrollToTop()
		}
	})
}

// cancel ends the indexing for a search, or the assessment for an order. Both keep what they have done.
func (q *queuePane) cancel() {
	q.assessing.drop()
	q.gauge.hide()
	q.search.setQuietly("")
	q.fetch(0)
}

// follow takes in a change of the desk's report's status.
func (q *queuePane) follow() {
	if q.recount(); q.rowOf(q.desk.report.Key) == noRow {
		q.fetch(0)
	}
}

func (q *queuePane) rowOf(key report.Key) int {
	if at := q.list.current; at != noRow && at < len(q.rows) && q.rows[at].Key == key {
		return at
	}
	for at := range q.rows {
		if q.rows[at].Key == key {
			return at
		}
	}
	return noRow
}

func (q *queuePane) refresh() {
	d := q.desk
	at := q.rowOf(d.report.Key)
	if at != noRow {
		if q.rows[at].Status != d.report.Status {
			q.recount()
		}
		q.rows[at].Summary = d.report.Summary()
	}
	if d.draft.holds == 0 { // else the selection is ahead, on a report that is being opened
		q.list.mark(at)
	}
	q.counter.set(q.position())
	q.arrange.offer(describeView(q.showing), narrowed(q.showing))
	switch empty := q.loaded && len(q.rows) == 0; {
	case q.words() != "":
		q.empty.showIf(empty, "Nothing found", "Try other words, or search all reports.")
	case narrowed(q.showing):
		q.empty.showIf(empty, "Nothing matches", "Choose another coder, patient or period.")
	default:
		filter := queueFilters[filterOf(q.showing)]
		q.empty.showIf(empty, filter.none, filter.hint)
	}
}

func (q *queuePane) position() string {
	switch {
	case !q.loaded:
		return ""
	case q.list.current == noRow:
		return count(len(q.rows), "report")
	}
	return fmt.Sprintf("%d of %d", q.list.current+1, len(q.rows))
}

func (q *queuePane) step(by int) { q.list.choose(q.list.current + by) }

// advance opens the next listed report that waits, wrapping round. Held and machine-only ones wait only in a list of their own.
func (q *queuePane) advance() {
	waiting := workspace.ToDo
	if slices.Equal(q.showing.Statuses, []report.Status{report.Held}) || slices.Equal(q.showing.Statuses, []report.Status{report.MachineOnly}) {
		waiting = q.showing.Statuses
	}
	first := q.list.current + 1
	if q.recount(); q.fromTop {
		first, q.fromTop = 0, false
	}
	for i := range q.rows {
		if r := &q.rows[(first+i)%len(q.rows)]; r.Key != q.desk.report.Key && slices.Contains(waiting, r.Status) {
			q.desk.open(r.Key)
			return
		}
	}
	q.desk.status.tell(facts(q.desk.status.message.content, "No other report in this list waits"))
	q.fetch(0)
}
