package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
)

// annex is a screen that stands in front of the desk, whose report stays open.
type annex struct {
	widget.BaseWidget
	desk    *desk
	title   string
	coder   *text
	content fyne.CanvasObject
	focus   fyne.Focusable // to return to
}

// newAnnex frames a screen with its title and tools above, and its keys below.
func newAnnex(d *desk, title string, tools, content fyne.CanvasObject, keys string, first fyne.Focusable) *annex {
	a := &annex{desk: d, title: title, coder: small("").uncut(), focus: first}
	back := across(newButton("Desk", theme.NavigateBackIcon(), a.close), newText(title, theme.SizeNameSubHeadingText, colorText).bold().uncut())
	top := inset(4, 0, container.NewBorder(nil, nil, back, tools))
	foot := inset(0, 4, container.NewBorder(nil, nil, nil, a.coder, small(facts(keys, "Esc: the desk"))))
	a.content = flat(container.NewBorder(nil, atLeast(0, 20, foot), nil, nil, above(top, content)))
	a.ExtendBaseWidget(a)
	return a
}

// above gives rest what top leaves. Unlike Fyne's border, it has Tab go downwards.
func above(top, rest fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewBorderLayout(top, nil, nil, nil), top, rest)
}

func (a *annex) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(a.content) }

// frontAnnex returns nil unless an annex is shown.
func (s *shell) frontAnnex() *annex {
	a, _ := s.window.Content().(*annex)
	return a
}

func (a *annex) open() {
	d := a.desk
	if d.book.close(); d.frontAnnex() == nil {
		d.leftFocus = d.window.Canvas().Focused()
	}
	a.refresh()
	d.show(facts(d.name(), a.title), a, a.focus)
}

func (a *annex) close() {
	d := a.desk
	d.show(d.name(), d.screen, d.leftFocus)
	d.refresh()
}

// toDesk leaves for the desk, with a report on it.
func (a *annex) toDesk(key report.Key) {
	a.close()
	a.desk.open(key)
}

// refresh makes an annex a pane, which is how the desk keeps it. It shows nothing of the desk's report.
func (a *annex) refresh() {
	if coder := "Coder: " + a.desk.workspace.Coder(); coder != a.coder.content {
		a.coder.set(coder)
		a.content.Refresh()
	}
}

// annexOf returns the desk's screen of a kind, and builds it on first use.
func annexOf[T pane](d *desk, build func(*desk) T) T {
	for _, p := range d.panes {
		if screen, is := p.(T); is {
			return screen
		}
	}
	screen := build(d)
	d.panes = append(d.panes, screen)
	return screen
}

// dropdown is a choice that also answers to Enter and Escape.
type dropdown struct{ widget.Select }

func newDropdown(names []string, chosen func(index int)) *dropdown {
	box := &dropdown{widget.Select{Options: names, Selected: names[0]}}
	box.OnChanged = func(string) { chosen(box.SelectedIndex()) }
	box.ExtendBaseWidget(box)
	return box
}

func (box *dropdown) TypedKey(event *fyne.KeyEvent) {
	if isEnter(event.Name) {
		event = &fyne.KeyEvent{Name: fyne.KeySpace}
	}
	box.Select.TypedKey(event)
	passEscape(box, event)
}

func spelledAll[T ~string](names []T) []string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = spelled(name)
	}
	return all
}
