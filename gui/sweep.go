package gui

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/classifier"
	"icdesk/classifier/sweep"
	"icdesk/internal/safefile"
	"icdesk/internal/workspace"
)

// sweepColumns is the most columns in a thesis's table.
const sweepColumns = 10

var thesisNames = map[classifier.Method]string{classifier.Bodegom: "Van Bodegom", classifier.Kleverwal: "Kleverwal"}

// sweepScreen scores the theses' grids of settings on the history, and keeps the lists that their methods read.
type sweepScreen struct {
	*annex
	method      classifier.Method
	start, save *button
	sweeping    *errand
	empty       *emptyState
	results     fyne.CanvasObject
	titles      *list
	title       *text
	rows        *list
	lists       []*listCard
	tables      []sweep.Table
	shown       [][]string // the chosen table, its headings first
}

func (d *desk) showSweep() {
	s := annexOf(d, newSweepScreen)
	for _, c := range s.lists {
		c.change(func() error { return nil })
	}
	s.open()
}

func newSweepScreen(d *desk) *sweepScreen {
	s := &sweepScreen{empty: newEmptyState(), title: body("").bold()}
	method := newChoice(workspace.SweptMethods, func(m classifier.Method) string { return thesisNames[m] }, &s.method)
	s.start = newButton("Sweep", theme.MediaPlayIcon(), s.sweep).primary()
	s.save = newButton("Save tables…", nil, func() {
		tables := s.tables
		d.saveCSV("Save the tables", "sweep.csv", func(out io.Writer) error { return workspace.WriteSweep(out, tables) })
	})
	s.sweeping = newErrand(d, "Sweeping. You can go on coding meanwhile.", func() { s.showInstead("The sweep was cancelled", "") })
	s.titles = newList(func() int { return len(s.tables) }, func() (fyne.CanvasObject, func(int)) {
		name, title := body("").bold(), small("").wrapped(2)
		return column(2, name, title), func(i int) {
			name.set(s.tables[i].Name)
			title.set(s.tables[i].Title)
		}
	})
	s.titles.onSelect = s.showTable
	s.rows = newList(func() int { return len(s.shown) }, s.newRow)
	halves := container.NewHSplit(atLeast(240, 0, titledCard(body("Tables"), small("as numbered in the thesis"), nil, inset(4, 0, s.titles))),
		card(above(inset(gap, gap, s.title), s.rows)))
	halves.Offset, s.results = 0.22, halves
	cards := container.NewGridWithRows(1)
	for _, kind := range workspace.ListKinds {
		s.lists = append(s.lists, newListCard(d, kind))
		cards.Add(s.lists[len(s.lists)-1].view)
	}
	s.annex = newAnnex(d, "The kNN theses", across(atLeast(150, 0, method), s.start, s.save),
		above(cards, container.NewStack(s.results, s.empty.Container, s.sweeping.Container)), "Up and Down choose a table", s.start)
	s.showInstead("Find a thesis's best settings for your reports", "Choose a thesis, and Sweep. ICDesk scores every setting in its tables on the history, and changes nothing.")
	return s
}

func (s *sweepScreen) newRow() (fyne.CanvasObject, func(int)) {
	grid, cells := container.NewGridWithRows(1), make([]*text, sweepColumns)
	for i := range cells {
		cells[i] = body("")
		grid.Add(cells[i])
	}
	return grid, func(row int) {
		for i, cell := range cells {
			if setVisible(cell, i < len(s.shown[row])); i < len(s.shown[row]) {
				cell.style.Bold = row == 0
				cell.set(s.shown[row][i])
			}
		}
		grid.Refresh()
	}
}

func (s *sweepScreen) showTable(at int) {
	t := s.tables[at]
	s.shown = append([][]string{t.Columns}, t.Rows...)
	s.title.set(t.Title)
	s.rows.Refresh()
}

func (s *sweepScreen) showInstead(title, hint string) {
	s.tables, s.shown, s.focus = nil, nil, s.start
	setVisible(s.results, false)
	setEnabled(s.save, false)
	s.empty.showIf(true, title, hint)
}

func (s *sweepScreen) sweep() {
	d, o := s.desk, classifier.Options{Method: s.method}
	s.showInstead("", "")
	s.sweeping.show(0)
	runErrand(s.sweeping, func(ctx context.Context, progress workspace.Progress) ([]sweep.Table, error) {
		return d.workspace.Sweep(ctx, o, workspace.SweptReports, progress)
	}, func(tables []sweep.Table, err error) {
		if err != nil {
			s.showInstead("There are no tables", sentence(err))
			return
		}
		s.tables, s.focus = tables, s.titles
		s.empty.showIf(false, "", "")
		setVisible(s.results, true)
		setEnabled(s.save, true)
		s.titles.mark(0)
		if s.showTable(0); d.frontAnnex() != s.annex {
			d.status.tell("The sweep has ended.")
		} else if d.idle() {
			s.titles.takeFocus()
		}
	})
}

// saveCSV asks where to write a file, and before it replaces one.
func (d *desk) saveCSV(title, name string, fill func(io.Writer) error) {
	write := func(path string) {
		d.withProgress(title, func(context.Context, workspace.Progress) error { return safefile.Write(path, fill) }, func(err error) {
			if err != nil {
				d.showError("Nothing was saved", err)
			}
		})
	}
	browse := func(chosen func(string)) { d.browseFolder(func(folder string) { chosen(filepath.Join(folder, name)) }) }
	d.newModal(title, "Cancel").askPath(paragraph("Name a file, such as "+name+"."), "Save", browse, func(path string) {
		d.afterSaving(func(error) func() {
			if _, err := os.Stat(path); err != nil {
				return func() { write(path) }
			}
			return func() { d.confirm("Replace the file?", path+" exists already.", "Replace", func() { write(path) }) }
		})
	})
}
