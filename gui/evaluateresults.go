package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"icdesk/gui/chart"
	"icdesk/internal/results"
)

// resultsView shows one table of a page at a time, with the page's notes below and its plots beside.
type resultsView struct {
	view, contents fyne.CanvasObject
	page           results.Page
	sheets         [][]results.Table // those with one name: one table, or one for each method
	names          *list
	method         *dropdown
	wanted         string // the method last chosen, which some tables lack
	title, note    *text
	table          *figureTable
	notes          *page
	plots          *fyne.Container
	board          *container.Split
	empty          *emptyState
}

func newResultsView() *resultsView {
	v := &resultsView{
		title: body(""), note: small("").growing(4), table: newFigureTable(), notes: newPage(),
		plots: container.NewGridWithColumns(1), empty: newEmptyState(),
	}
	v.names = newList(func() int { return len(v.sheets) }, func() (fyne.CanvasObject, func(int)) {
		name := body("")
		return name, func(i int) { name.set(v.sheets[i][0].Name) }
	})
	v.method = newDropdown([]string{""}, func(int) {
		v.wanted = v.method.Selected
		v.showTable()
	})
	v.names.onSelect = func(int) { v.showTable() }
	v.names.onSideways = func(by int) {
		if v.method.Visible() {
			v.method.SetSelectedIndex((v.method.SelectedIndex() + by + len(v.method.Options)) % len(v.method.Options))
		}
	}
	v.table.rows.onSideways = v.names.onSideways
	v.contents = titledCard(body("Results"), small(""), nil, inset(4, 0, v.names))
	figures := titledCard(v.title, small(""), inset(3, 0, atLeast(240, 0, v.method)), above(inset(4, gap, v.note), v.table.view))
	v.board = container.NewHSplit(below(figures, atLeast(0, 76, card(inset(2, 4, v.notes)))), v.plots)
	v.board.Offset = 0.68
	v.view = container.NewStack(v.board, v.empty.Container)
	return v
}

func (v *resultsView) clear(title, hint string) {
	v.page, v.sheets = results.Page{}, nil
	v.names.mark(noRow)
	setVisible(v.board, false)
	v.empty.showIf(true, title, hint)
}

func (v *resultsView) show(p results.Page) {
	v.page, v.sheets, v.plots.Objects = p, nil, nil
	for _, t := range p.Tables {
		switch last := len(v.sheets) - 1; {
		case t.Plotted:
		case last >= 0 && v.sheets[last][0].Name == t.Name:
			v.sheets[last] = append(v.sheets[last], t)
		default:
			v.sheets = append(v.sheets, []results.Table{t})
		}
	}
	for _, plot := range p.Plots {
		c := newChartCard(plot.Name, plot.Note)
		data := chart.Data{Kind: chart.Lines, XTitle: plot.XTitle, YTitle: plot.YTitle, Shares: true, Diagonal: plot.Diagonal, Empty: "Too few right suggestions to plot."}
		for _, l := range plot.Lines {
			data.Series = append(data.Series, chart.Series{Name: l.Name, X: l.X, Values: l.Y})
		}
		c.Set(data)
		v.plots.Add(c.view)
	}
	var notes []passage
	for _, warning := range p.Warnings {
		notes = append(notes, passage{phrases: []phrase{strong(warning)}, size: sizeSmall})
	}
	v.notes.set(append(notes, passage{phrases: []phrase{muted(strings.Join(p.Notes, " "))}, size: sizeSmall}))
	v.notes.rewind()
	v.empty.showIf(false, "", "")
	setVisible(v.plots, len(p.Plots) > 0)
	setVisible(v.board, true)
	v.names.mark(0)
	v.showTable()
}

// showTable keeps to the chosen method from one table to the next.
func (v *resultsView) showTable() {
	if len(v.sheets) == 0 {
		return
	}
	tables := v.sheets[v.names.current]
	t := tables[max(0, slices.IndexFunc(tables, func(t results.Table) bool { return t.Method == v.wanted }))]
	if setVisible(v.method, t.Method != ""); t.Method != "" {
		v.method.Options, v.method.Selected = nil, t.Method
		for _, other := range tables {
			v.method.Options = append(v.method.Options, other.Method)
		}
	}
	v.title.set(t.Name)
	v.note.set(t.Note)
	v.table.show(t)
	v.board.Refresh()
}
