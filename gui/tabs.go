package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// tab is a pane that shares its card with others.
type tab struct {
	name    string // its pane may change it on refresh
	content fyne.CanvasObject
	tool    fyne.CanvasObject // beside the names; may be nil
	focus   fyne.Focusable
	hidden  bool // it has nothing to show, and gives its room to the other names
}

// tabsPane shows one of its tabs. Their names take no focus, because each has a command.
type tabsPane struct {
	desk        *desk
	view        *fyne.Container
	tabs        []*tab
	shown       *tab
	head, heads *fyne.Container
	names       []*text
	marks       []*surface
	frames      []*fyne.Container // around the tools
}

func newTabsPane(d *desk, tabs ...*tab) *tabsPane {
	p := &tabsPane{desk: d, tabs: tabs, shown: tabs[0]}
	names, tools, contents := across(), container.NewStack(), container.NewStack()
	for _, t := range tabs {
		name, mark, frame := body("").bold().uncut(), newSurface(colorClear, colorClear, 1), container.NewCenter()
		if t.tool != nil {
			frame.Add(t.tool)
		}
		p.names, p.marks, p.frames = append(p.names, name), append(p.marks, mark), append(p.frames, frame)
		names.Add(container.NewStack(container.NewBorder(nil, atLeast(0, 3, mark), nil, nil), inset(0, 6, name), newHotspot(func() { p.open(t) })))
		tools.Add(frame)
		contents.Add(t.content)
	}
	head := inset(0, 6, atLeast(0, headHeight, container.NewBorder(nil, nil, names, inset(0, 4, tools))))
	p.head, p.heads = head, names
	p.view = card(container.NewBorder(column(0, head, widget.NewSeparator()), nil, nil, nil, inset(2, 4, contents)))
	return p
}

func (p *tabsPane) open(t *tab) {
	p.shown = t
	p.desk.refresh()
	p.desk.window.Canvas().Focus(t.focus)
}

func (p *tabsPane) refresh() {
	for i, t := range p.tabs {
		ink, mark := colorMuted, colorClear
		if t == p.shown {
			ink, mark = colorText, colorAccent
		}
		p.names[i].setIn(t.name, ink)
		p.marks[i].paint(mark, colorClear)
		setVisible(p.heads.Objects[i], !t.hidden)
		setVisible(t.content, t == p.shown)
		setVisible(p.frames[i], t == p.shown)
	}
	p.head.Refresh() // names and tools come and go
}
