package gui

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// keyGroup is a heading of the help sheet, with what each key does.
type keyGroup struct {
	heading string
	keys    [][2]string
}

// paneKeys are the keys that belong to a pane, and so are in no menu.
var paneKeys = []keyGroup{
	{"In the suggestions and the codes", [][2]string{
		{"Accept a suggestion", "Enter or A"}, {"Reject a suggestion", "Delete or R"},
		{"Replace a code", "Enter"}, {"Remove a code", "Delete"}, {"Its next or previous words", "Right, Left"},
	}},
	{"In a certificate's lines, and tumours", [][2]string{
		{"Confirm", "Enter"}, {"Change a line's code", "Type it"}, {"Make the cause; correct a tumour", "Space"},
	}},
	{"Anywhere", [][2]string{{"Next or previous control", "Tab, Shift+Tab"}, {"Leave a dialog or screen", "Esc"}, {"The menus", "Alt"}}},
}

// markKeys say how to read the report's text.
var markKeys = keyGroup{"Marked words", [][2]string{
	{"Behind a suggestion", "Underlined"}, {"Behind the selected code", "Boxed"}, {"Behind a code on the report", "Double line"},
	{"Edited since they were coded", "Dashed"}, {"Mentioned, but not suggested", "Struck out"}, {"In both reports, side by side", "Thick line"},
}}

// keyGroups lists every key that the desk answers to.
func (s *shell) keyGroups() (groups []keyGroup) {
	for _, menu := range commandTable() {
		group := keyGroup{heading: menu.menu}
		for _, c := range menu.commands {
			if c.shortcut != nil {
				group.keys = append(group.keys, [2]string{strings.TrimSuffix(s.worded(c.label), "…"), spellShortcut(c.shortcut)})
			}
		}
		groups = append(groups, group)
	}
	return append(append(groups, paneKeys...), markKeys)
}

func spellShortcut(shortcut fyne.Shortcut) string {
	s, alt := shortcut.(*desktop.CustomShortcut), "Alt+"
	if runtime.GOOS == "darwin" {
		alt = "Option+"
	}
	var spelling strings.Builder
	for _, m := range []struct {
		key  fyne.KeyModifier
		name string
	}{{fyne.KeyModifierControl, "Ctrl+"}, {fyne.KeyModifierSuper, "Cmd+"}, {fyne.KeyModifierAlt, alt}, {fyne.KeyModifierShift, "Shift+"}} {
		if s.Modifier&m.key != 0 {
			spelling.WriteString(m.name)
		}
	}
	return spelling.String() + strings.NewReplacer("Return", "Enter", "Prior", "Page Up", "Next", "Page Down").Replace(string(s.KeyName))
}

// showKeys shows the help sheet, in as many columns as the window has room for.
func (s *shell) showKeys() {
	groups, lines := s.keyGroups(), 0
	for _, g := range groups {
		lines += len(g.keys) + 2
	}
	room := s.window.Canvas().Size().SubtractWidthHeight(80, 150)
	columns := min(4, max(1, int(room.Width/(26*small("").measure("M").Width))))
	sheet, filled := container.New(layout.NewGridLayoutWithColumns(columns)), 0
	var current *fyne.Container
	for _, g := range groups {
		if current == nil || len(sheet.Objects) < columns && filled+len(g.keys)/2 > lines*len(sheet.Objects)/columns {
			current = column(12)
			sheet.Add(inset(0, 10, current))
		}
		rows := column(2, body(g.heading).bold(), widget.NewSeparator())
		for _, key := range g.keys {
			rows.Add(container.NewBorder(nil, nil, nil, small(key[1]).bold().uncut(), newText(key[0], sizeSmall, colorText)))
		}
		current.Add(rows)
		filled += len(g.keys) + 2
	}
	width := min(room.Width, float32(columns)*30*small("").measure("M").Width)
	m, scroll := s.newModal(keysCommand, "Close"), container.NewVScroll(sheet)
	m.buttons[0].scrolls = scroll
	m.show(atLeast(width/textScale(), min(room.Height, sheet.MinSize().Height), scroll), nil)
}
