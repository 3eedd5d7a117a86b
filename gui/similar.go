package gui

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"icdesk/internal/report"
)

const shownOfPatient = 100

// relative is a report that bears on the desk's.
type relative struct {
	report.Report
	remark string
}

// relatives is a tab that lists reports, and opens each beside the desk's.
type relatives struct {
	tab
	desk  *desk
	list  *list
	rows  []relative
	empty *emptyState
}

func (p *relatives) build(d *desk) {
	p.desk, p.empty = d, newEmptyState()
	p.list = newList(func() int { return len(p.rows) }, p.newRow)
	p.list.HideSeparators = false
	p.list.openWith(func(i int) { d.compare(p.rows, i) })
	p.content, p.focus = container.NewStack(p.list, p.empty.Container), p.list
}

func (p *relatives) newRow() (fyne.CanvasObject, func(int)) {
	id, codes, about, opening := body("").bold().keepingEnd(), newText("", sizeBody, colorAccent), small("").uncut(), small("")
	coder := small("").uncut()
	return column(0, container.NewBorder(nil, nil, nil, about, afterID(id, 0.6, codes)), container.NewBorder(nil, nil, nil, coder, opening)), func(i int) {
		r := p.rows[i]
		id.set(r.ID)
		codes.set(joinCodes(r.Codes, p.desk.selected))
		about.set(facts(string(r.Date), r.remark))
		coder.set(abridged(r.Coder, 20))
		opening.set(r.Text)
	}
}

// take shows these rows, and stays on the same report if it is still among them.
func (p *relatives) take(name string, rows []relative) {
	if !slices.EqualFunc(rows, p.rows, func(a, b relative) bool { return a.Key == b.Key }) {
		at := noRow
		if p.list.current != noRow {
			at = slices.IndexFunc(rows, func(r relative) bool { return r.Key == p.rows[p.list.current].Key })
		}
		if p.list.focused && len(rows) > 0 {
			at = max(at, 0)
		}
		p.rows, p.list.current = rows, noRow
		p.list.ScrollToTop()
		p.list.mark(at)
	}
	if p.rows, p.name = rows, name; len(rows) > 0 {
		p.name = fmt.Sprintf("%s (%d)", name, len(rows))
	}
	p.list.Refresh()
}

// similarPane lists the coded reports that resemble this one.
type similarPane struct {
	relatives
	narrowed bool // to whichever code is selected
	narrow   *chip
	recorded []report.Key // as viewed
}

func newSimilarPane(d *desk) *similarPane {
	p := &similarPane{}
	p.build(d)
	p.narrow = newChip("", p.toggleNarrow)
	p.tool = p.narrow
	return p
}

func (p *similarPane) toggleNarrow() {
	p.narrowed, p.desk.related.shown = !p.narrowed, &p.tab
	p.desk.refresh()
}

func (p *similarPane) refresh() {
	d, rows := p.desk, p.desk.advice.similar
	if keys := keysOf(rows); d.related.shown == &p.tab && !slices.Equal(keys, p.recorded) {
		p.recorded = keys
		d.recordView(keys...)
	}
	setVisible(p.narrow, d.selected != "" && len(rows) > 0)
	if !p.narrowed || d.selected == "" {
		p.take("Similar", rows)
		only := fmt.Sprintf("%.14s", d.selected)
		if only != string(d.selected) {
			only = "this label"
		}
		p.narrow.offer("Only "+only, false)
		p.empty.showIf(len(rows) == 0 && (d.advice.ready || d.report.Key == 0), "No similar reports", "Reports that you code or import appear here as precedent.")
		return
	}
	p.take("Coded "+abridged(string(d.selected), 12), slices.DeleteFunc(slices.Clone(rows), func(r relative) bool { return !slices.Contains(r.Codes, d.selected) }))
	p.narrow.offer("Show all", true)
	p.empty.showIf(len(p.rows) == 0, "No precedent", "No similar report has "+string(d.selected)+".")
}

// patientPane lists the same patient's other reports.
type patientPane struct {
	relatives
	of      report.Key // the report that the rows are for
	loading latest
}

func newPatientPane(d *desk) *patientPane {
	p := &patientPane{}
	p.build(d)
	p.name = "Same patient"
	return p
}

func (p *patientPane) refresh() {
	if p.of != p.desk.report.Key {
		p.take("Same patient", nil)
		p.empty.Hide()
		p.load()
	}
}

func (p *patientPane) load() {
	d, r := p.desk, p.desk.report
	p.of = r.Key
	ask(d.tasks, &p.loading, 0, func(context.Context) (rows []relative, _ error) {
		others, err := d.workspace.OtherReports(r)
		for _, row := range others[:min(len(others), shownOfPatient)] {
			other, err := d.workspace.Report(row.Key)
			if err != nil {
				return nil, err
			}
			rows = append(rows, relative{other, spelled(other.Status)})
		}
		return rows, err
	}, func(rows []relative, err error) {
		p.take("Same patient", rows)
		switch {
		case err != nil:
			p.empty.showIf(true, "The other reports did not load", sentence(err))
		case r.Patient == "":
			p.empty.showIf(true, "No patient id", "Import reports with a patient column, and each patient's reports appear here.")
		default:
			p.empty.showIf(len(rows) == 0, "No other reports", "This is the only report of "+r.Patient+".")
		}
		d.related.refresh()
	})
}
