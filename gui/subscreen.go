package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
)

// subscreen is a screen that stands in front of the desk, whose report stays open.
type subscreen struct {
	widget.BaseWidget
	desk    *desk
	title   string
	coder   *text
	content fyne.CanvasObject
	focus   fyne.Focusable // to return to
}

// newSubscreen frames a screen with its title and tools above, and its keys below.
func newSubscreen(d *desk, title string, tools, content fyne.CanvasObject, keys string, first fyne.Focusable) *subscreen {
	s := &subscreen{desk: d, title: title, coder: small("").uncut(), focus: first}
	back := across(newButton("Desk", theme.NavigateBackIcon(), s.close), newText(title, theme.SizeNameSubHeadingText, colorText).bold().uncut())
	top := inset(4, 0, container.NewBorder(nil, nil, back, tools))
	foot := inset(0, 4, container.NewBorder(nil, nil, nil, s.coder, small(facts(keys, "Esc: the desk"))))
	s.content = flat(container.NewBorder(nil, atLeast(0, 20, foot), nil, nil, above(top, content)))
	s.ExtendBaseWidget(s)
	return s
}

func (s *subscreen) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.content) }

// frontSubscreen returns nil unless a subscreen is shown.
func (s *shell) frontSubscreen() *subscreen {
	front, _ := s.window.Content().(*subscreen)
	return front
}

func (s *subscreen) open() {
	d := s.desk
	if d.book.close(); d.frontSubscreen() == nil {
		d.leftFocus = d.window.Canvas().Focused()
	}
	s.refresh()
	d.show(facts(d.name(), s.title), s, s.focus)
}

func (s *subscreen) close() {
	d := s.desk
	d.show(d.name(), d.screen, d.leftFocus)
	d.refresh()
}

// backToDesk leaves the code book or the subscreen, if one is in front.
func (d *desk) backToDesk() {
	d.book.close()
	if front := d.frontSubscreen(); front != nil {
		front.close()
	}
}

// toDesk leaves for the desk, with a report on it.
func (s *subscreen) toDesk(key report.Key) {
	s.close()
	s.desk.open(key)
}

// refresh makes a subscreen a pane, which is how the desk keeps it. It shows nothing of the desk's report.
func (s *subscreen) refresh() {
	if coder := s.desk.coderLabel(); coder != s.coder.content {
		s.coder.set(coder)
		s.content.Refresh()
	}
}

// subscreenOf returns the desk's screen of a kind, and builds it on first use.
func subscreenOf[T pane](d *desk, build func(*desk) T) T {
	for _, p := range d.panes {
		if screen, is := p.(T); is {
			return screen
		}
	}
	screen := build(d)
	d.panes = append(d.panes, screen)
	return screen
}
