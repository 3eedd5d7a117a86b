package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"icdesk/internal/exchange"
)

// mappedColumns keeps a sheet of thousands of columns from holding up the window.
const mappedColumns = 200

// columnMapping lists a table's columns, each with what it is read as.
type columnMapping struct {
	view    fyne.CanvasObject
	rows    *fyne.Container
	columns []exchange.Column
	boxes   []*dropdown
	chosen  func(header string, role exchange.Role)
}

func newColumnMapping(chosen func(string, exchange.Role)) *columnMapping {
	m := &columnMapping{rows: column(6), chosen: chosen}
	m.view = atLeast(340, 0, titledCard(body("Columns"), small(""), nil, container.NewVScroll(inset(4, gap, m.rows))))
	m.view.Hide()
	return m
}

// show keeps its controls while the columns are the same, and with them the focus.
func (m *columnMapping) show(columns []exchange.Column) {
	if !slices.EqualFunc(m.columns, columns, func(a, b exchange.Column) bool { return a.Header == b.Header && a.Example == b.Example }) {
		m.rows.RemoveAll()
		m.boxes = nil
		for _, c := range columns[:min(len(columns), mappedColumns)] {
			m.add(c)
		}
	}
	m.columns = columns
	for i, box := range m.boxes {
		box.Selected = spelled(columns[i].Role)
		box.Refresh()
	}
	setVisible(m.view, len(columns) > 0)
}

func (m *columnMapping) add(c exchange.Column) {
	roles := exchange.Roles
	if !slices.Contains(roles, c.Role) {
		roles = append([]exchange.Role{c.Role}, roles...)
	}
	box := newDropdown(spelledAll(roles), func(i int) { m.chosen(c.Header, roles[i]) })
	m.boxes = append(m.boxes, box)
	m.rows.Add(container.NewBorder(nil, nil, nil, container.NewCenter(atLeast(132, 0, box)),
		column(0, body(c.Header).bold(), small(c.Example))))
}
