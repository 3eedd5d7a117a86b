package gui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

type queueFilter struct {
	name       string
	statuses   []report.Status
	none, hint string // for when it lists nothing
}

var queueFilters = []queueFilter{
	{"To do", workspace.ToDo, "The queue is empty", "Import a file of reports, or write a new one."},
	{"New", []report.Status{report.New}, "No new reports", "Import a file of reports, or write a new one."},
	{"In progress", []report.Status{report.InProgress}, "Nothing in progress", "A report is in progress from its first change."},
	{"Held", []report.Status{report.Held}, "Nothing is held", "Hold a report that waits for an answer."},
	{"Final", []report.Status{report.Final}, "No final reports", "Import coded reports, and ICDesk learns from them."},
	{"All", report.Statuses, "No reports yet", "Import a file of reports, or write a new one."},
	{"Machine only", []report.Status{report.MachineOnly}, "Nothing is machine-only", "Batch coding gives the sure certificates a cause."},
}

// filters leaves out the last, where there is no batch coding.
func (d *desk) filters() []queueFilter {
	if d.workspace.SelectsCauses() {
		return queueFilters
	}
	return queueFilters[:len(queueFilters)-1]
}

var orderNames = map[workspace.Order]string{
	workspace.ByArrival: "By arrival", workspace.OldestFirst: "Oldest first",
	workspace.NewestFirst: "Newest first", workspace.LeastConfident: "Least confident first",
}

func filterOf(v workspace.View) int {
	return max(0, slices.IndexFunc(queueFilters, func(f queueFilter) bool { return slices.Equal(f.statuses, v.Statuses) }))
}

// filterNames gives each filter its count, once there are counts.
func (d *desk) filterNames(counts map[report.Status]int) (names []string) {
	for _, f := range d.filters() {
		total := 0
		for _, status := range f.statuses {
			total += counts[status]
		}
		if counts != nil {
			f.name = fmt.Sprintf("%s (%d)", f.name, total)
		}
		names = append(names, f.name)
	}
	return names
}

// narrowed reports whether a view leaves reports out for more than their status.
func narrowed(v workspace.View) bool {
	return v.Coder != "" || v.Patient != "" || v.From != "" || v.To != ""
}

func describeView(v workspace.View) string {
	order := orderNames[cmp.Or(v.Order, workspace.Orders[0])]
	if narrowed(v) {
		return facts("Filtered", order)
	}
	return order + "…"
}

func (q *queuePane) setView(v workspace.View) {
	q.fromTop = q.loaded && cmp.Or(v.Order, workspace.Orders[0]) != cmp.Or(q.showing.Order, workspace.Orders[0])
	q.showing = v
	q.nameFilters(q.filter.Options)
	q.reload()
	q.desk.keepPlaceSoon()
}

// showToDo drops the search and the filters.
func (q *queuePane) showToDo() {
	q.search.setQuietly("")
	q.setView(workspace.View{Filter: workspace.Filter{Statuses: workspace.ToDo}, Order: q.showing.Order})
}

func (q *queuePane) nameFilters(names []string) {
	q.filter.Options, q.filter.Selected = names, names[filterOf(q.showing)]
	q.filter.Refresh()
}

// chooseFilter goes by the start of the name, because an open list of choices keeps the counts that it was opened with.
func (q *queuePane) chooseFilter(name string) {
	view := q.showing
	view.Statuses = queueFilters[slices.IndexFunc(queueFilters, func(f queueFilter) bool { return strings.HasPrefix(name, f.name) })].statuses
	q.setView(view)
}

func (q *queuePane) recount() {
	d, filter := q.desk, q.showing.Filter
	ask(d.tasks, &q.counting, 0, func(context.Context) (map[report.Status]int, error) { return d.workspace.Counts(filter) },
		func(counts map[report.Status]int, _ error) { q.nameFilters(d.filterNames(counts)) }) // the list tells of any failure
}

// assess works out the confidences that the order needs, while the coder works on.
func (q *queuePane) assess() {
	d := q.desk
	q.assessing.drop()
	if q.gauge.hide(); q.showing.Order != workspace.LeastConfident {
		return
	}
	ask(d.tasks, &q.assessing, 0, func(ctx context.Context) (changed bool, err error) {
		progress := d.progressTo(ctx, q.gauge.showing("Assessing"))
		err = d.workspace.Assess(ctx, func(done float64) {
			changed = true
			progress(done)
		})
		return changed, err
	}, func(changed bool, err error) {
		if q.gauge.hide(); err != nil {
			d.status.fail(err)
		}
		q.outOfDate = q.outOfDate || changed
		q.reorderIfFree()
	})
}

func (q *queuePane) reorderIfFree() {
	if q.outOfDate && !q.list.focused && !q.list.pointed {
		q.fromTop = true
		q.fetch(0)
	}
}

// askView is the dialog for the order and all filters.
func (q *queuePane) askView() {
	view, m := q.showing, q.desk.newModal("Sort and filter the queue", "Cancel")
	var orders []string
	for _, o := range workspace.Orders {
		orders = append(orders, orderNames[o])
	}
	order := newDropdown(orders, func(i int) { view.Order = workspace.Orders[i] })
	order.SetSelectedIndex(max(0, slices.Index(workspace.Orders, view.Order)))
	status := newDropdown(q.filter.Options, func(i int) { view.Statuses = queueFilters[i].statuses })
	status.SetSelectedIndex(filterOf(view))
	coder, patient, days, problem := newField("Anyone"), newField("Any patient"), newPeriodPicker(func() {}), newProblemLabel(nil)
	apply := func() {
		period, err := days.period()
		if err != nil {
			problem.tell(err)
			return
		}
		view.Coder, view.Patient, view.From, view.To = strings.TrimSpace(coder.Text), strings.TrimSpace(patient.Text), period.From, period.To
		m.close()
		q.setView(view)
	}
	for f, value := range map[*field]string{coder: view.Coder, patient: view.Patient, days.from: string(view.From), days.to: string(view.To)} {
		f.SetText(value)
		f.OnSubmitted = func(string) { apply() }
	}
	m.leadsTo("Clear filters", q.showToDo)
	m.offer("Show", apply)
	m.show(inset(0, gap, column(12,
		abreast(labelled("Order", order), labelled("Status", status)),
		abreast(labelled("Coder", coder), labelled("Patient id", patient)),
		labelled("Date of the report", days.view), problem.text)), order)
}
