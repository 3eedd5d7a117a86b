package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/results"
)

const (
	mostColumns  = 8
	figureWidth  = 160 // where there is room
	subjectWidth = 130 // at least
)

// figureTable is a list with columns. Each cell has its figure, and below that its interval.
type figureTable struct {
	view   fyne.CanvasObject
	table  results.Table
	titled bool // some row has a title that needs room
	heads  []*text
	rows   *list
	none   *emptyState
}

func newFigureTable() *figureTable {
	t := &figureTable{none: newEmptyState()}
	head := container.New(t)
	for i := range 1 + mostColumns {
		t.heads = append(t.heads, alignedFor(i, small("").bold().wrapped(2).midway()))
		head.Add(t.heads[i])
	}
	t.rows = newList(func() int { return len(t.table.Rows) }, t.newRow)
	t.rows.HideSeparators = false
	t.view = above(column(0, inset(0, gap, head), widget.NewSeparator()), container.NewStack(t.rows, t.none.Container))
	return t
}

func alignedFor(column int, t *text) *text {
	if column > 0 {
		t.align = fyne.TextAlignTrailing
	}
	return t
}

func (t *figureTable) newRow() (fyne.CanvasObject, func(int)) {
	view := container.New(t)
	var upper, lower []*text
	for i := range 1 + mostColumns {
		upper, lower = append(upper, alignedFor(i, body(""))), append(lower, alignedFor(i, small("")))
		view.Add(column(0, layout.NewSpacer(), upper[i], lower[i], layout.NewSpacer()))
	}
	return view, func(at int) {
		row := t.table.Rows[at]
		for i := range upper {
			var first, second string
			if i == 0 {
				first, second = row.Name, row.Title
			} else if i <= len(row.Cells) {
				first, second = row.Cells[i-1].String(), row.Cells[i-1].Interval()
			}
			upper[i].set(first)
			lower[i].set(second)
			setVisible(lower[i], second != "")
		}
	}
}

func (t *figureTable) show(table results.Table) {
	const shortTitle = 20
	t.table, t.titled = table, slices.ContainsFunc(table.Rows, func(r results.Row) bool { return len(r.Title) > shortTitle })
	names := append(append([]string{table.Subject}, table.Columns...), make([]string, mostColumns)...)
	for i, head := range t.heads {
		head.set(names[i])
	}
	t.none.showIf(len(table.Rows) == 0, "None", "")
	t.rows.mark(noRow)
	t.rows.ScrollToTop()
}

// MinSize and Layout make the table the layout of its head and of each row, so that their columns line up.
func (t *figureTable) MinSize(cells []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, cells[0].MinSize().Height)
}

func (t *figureTable) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	columns := float32(max(1, len(t.table.Columns)))
	least, most := float32(subjectWidth), float32(2*subjectWidth)
	if t.titled {
		least, most = size.Width/3, size.Width
	}
	width := max(0, min(figureWidth, (size.Width-least)/columns))
	subject := min(most, size.Width-columns*width)
	cells[0].Resize(fyne.NewSize(subject, size.Height))
	for i, cell := range cells[1:] {
		cell.Move(fyne.NewPos(subject+float32(i)*width+gap, 0))
		cell.Resize(fyne.NewSize(max(0, width-gap), size.Height))
	}
}
