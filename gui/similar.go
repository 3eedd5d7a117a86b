package gui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"icdesk/gui/editor"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// similarPane lists the coded reports that resemble this one.
type similarPane struct {
	desk    *desk
	view    fyne.CanvasObject
	list    *list
	rows    []workspace.Neighbour
	summary *text
	widen   *button
	empty   *emptyState
}

func newSimilarPane(d *desk) *similarPane {
	p := &similarPane{desk: d, summary: small(""), empty: newEmptyState()}
	p.list = newList(func() int { return len(p.rows) }, p.newRow)
	p.list.HideSeparators = false
	p.list.openWith(func(i int) { d.showInFull(d.advice.similar[p.rows[i].Key]) })
	p.widen = newButton("Show all", nil, func() { d.selectCode("") }).quiet()
	p.view = titledCard(body("Similar reports"), p.summary, container.NewCenter(p.widen),
		container.NewStack(inset(4, 0, p.list), p.empty.Container))
	return p
}

func (p *similarPane) newRow() (fyne.CanvasObject, func(int)) {
	id, codes, likeness, opening := body("").bold(), newText("", sizeBody, colorAccent), small("").uncut(), small("")
	return column(0, line(atLeast(130, 0, id), codes, likeness), opening), func(i int) {
		n := p.rows[i]
		id.set(n.ID)
		codes.set(joinCodes(n.Codes, p.desk.selected))
		likeness.set(facts(string(n.Date), fmt.Sprintf("%.0f%% alike", n.Similarity*100)))
		opening.set(p.desk.advice.similar[n.Key].Text)
	}
}

// joinCodes puts first in front, where a narrow row cannot cut it off.
func joinCodes(codes []report.Code, first report.Code) string {
	var names []string
	for _, code := range codes {
		if code == first {
			names = slices.Insert(names, 0, string(code))
		} else {
			names = append(names, string(code))
		}
	}
	if len(names) == 0 {
		return "No codes"
	}
	return strings.Join(names, ", ")
}

func (p *similarPane) refresh() {
	code := p.desk.selected
	rows := slices.DeleteFunc(slices.Clone(p.desk.advice.Neighbours), func(n workspace.Neighbour) bool {
		return code != "" && !slices.Contains(n.Codes, code)
	})
	same := slices.EqualFunc(rows, p.rows, func(a, b workspace.Neighbour) bool { return a.Key == b.Key })
	if p.rows = rows; !same {
		p.list.current = noRow
		p.list.ScrollToTop()
	}
	p.list.Refresh()
	setVisible(p.widen, code != "")
	if code == "" {
		p.summary.set("")
		p.empty.showIf(len(rows) == 0 && (p.desk.advice.ready || p.desk.report.Key == 0), "No similar reports", "Reports that you code or import appear here as precedent.")
		return
	}
	p.summary.set(fmt.Sprintf("%d coded %s", len(rows), code))
	p.empty.showIf(len(rows) == 0, "No precedent", "No similar report has this code.")
}

func (d *desk) showInFull(r report.Report) {
	text := editor.New(nil)
	text.SetReadOnly(true)
	text.Load(r.Text)
	m, codes := d.newModal(r.ID, "Close"), column(gap)
	for _, code := range r.Codes {
		link := newHotspot(func() {
			m.close()
			d.lookUp(only(code))
		})
		codes.Add(column(0, container.NewStack(body(string(code)).bold(), link), small(d.title(code)).wrapped(2)))
	}
	m.offer("Go to this report", func() {
		m.close()
		d.open(r.Key)
	}).Importance = widget.MediumImportance
	side := atLeast(270, 0, container.NewVScroll(inset(0, gap, codes)))
	about := small(facts(describe(r), spelled(r.Status), r.Coder, r.Edition))
	m.show(atLeast(860, 440, inset(0, gap, container.NewBorder(inset(4, 0, about), nil, nil, side, text))), nil)
}
