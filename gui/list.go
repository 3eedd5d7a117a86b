package gui

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const noRow = -1

// list is a list whose selection follows the arrow keys. Each callback may be nil.
type list struct {
	widget.List
	current          int
	focused, pointed bool
	steered          bool // by a field, so Tab passes it by

	onSelect   func(index int) // the coder moved the selection
	onTap      func(index int)
	onKey      func(index int, key fyne.KeyName)
	onRune     func(index int, typed rune)
	onSideways func(by int) // Left or Right
	onRelease  func()       // the pointer or the focus left
}

// newList builds rows with build, which returns a row's content and the function that fills it.
func newList(length func() int, build func() (fyne.CanvasObject, func(index int))) *list {
	l := &list{current: noRow}
	l.Length, l.HideSeparators = length, true
	l.CreateItem = func() fyne.CanvasObject {
		r := &row{list: l, back: newSurface(colorClear, colorClear, 6)}
		r.content, r.fill = build()
		r.ExtendBaseWidget(r)
		return r
	}
	l.UpdateItem = func(index int, item fyne.CanvasObject) {
		if r := item.(*row); index < length() {
			r.index = index
			r.fill(index)
			r.content.Refresh()
			r.paint()
		}
	}
	l.ExtendBaseWidget(l)
	return l
}

// mark shows a row as selected, without telling onSelect.
func (l *list) mark(index int) {
	moved := index != l.current
	l.current = index
	l.Refresh()
	if moved && index != noRow && l.Size().Height > 0 {
		l.ScrollTo(index)
	}
}

func (l *list) choose(index int) {
	if index = min(max(index, 0), l.Length()-1); index == l.current {
		return
	}
	l.mark(index)
	if l.onSelect != nil && index != noRow {
		l.onSelect(index)
	}
}

// fullHeight is the height that shows every row.
func (l *list) fullHeight() float32 {
	return float32(l.Length()) * (l.CreateItem().MinSize().Height + theme.Padding())
}

func (l *list) takeFocus() {
	if c := fyne.CurrentApp().Driver().CanvasForObject(l); c != nil {
		c.Focus(l)
	}
}

func (l *list) release() {
	if l.onRelease != nil {
		l.onRelease()
	}
}

// Disabled is how Fyne asks whether to offer the focus.
func (l *list) Disabled() bool { return l.steered }
func (l *list) Disable()       { l.steered = true }
func (l *list) Enable()        { l.steered = false }

func (l *list) FocusGained() {
	l.focused = true
	if l.current == noRow {
		l.choose(0)
	}
	l.Refresh()
}

func (l *list) FocusLost() {
	l.focused = false
	l.Refresh()
	l.release()
}

func (l *list) TypedKey(event *fyne.KeyEvent) {
	const page = 10
	steps := map[fyne.KeyName]int{
		fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page,
		fyne.KeyHome: -l.Length(), fyne.KeyEnd: l.Length(),
	}
	if step, moves := steps[event.Name]; moves {
		l.choose(l.current + step)
	} else if by := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[event.Name]; by != 0 && l.onSideways != nil {
		l.onSideways(by)
	} else if l.onKey != nil && l.current != noRow && l.current < l.Length() {
		l.onKey(l.current, event.Name)
	}
	passEscape(l, event)
}

func (l *list) TypedRune(typed rune) {
	if l.onRune != nil && l.current != noRow && l.current < l.Length() {
		l.onRune(l.current, typed)
	}
}

// openWith makes a tap, or Enter, open a row.
func (l *list) openWith(open func(index int)) {
	l.onTap = open
	l.onKey = func(index int, key fyne.KeyName) {
		if isEnter(key) {
			open(index)
		}
	}
}

type row struct {
	widget.BaseWidget
	list    *list
	index   int
	hovered bool
	back    *surface
	content fyne.CanvasObject
	fill    func(index int)
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(r.back, inset(4, gap, r.content)))
}

// MinSize has an even height. With any other, Fyne's float32 offsets are inexact, and it draws some rows one place off.
func (r *row) MinSize() fyne.Size {
	size := r.BaseWidget.MinSize()
	size.Height = 2 * float32(math.Ceil(float64(size.Height)/2))
	return size
}

func (r *row) paint() {
	switch selected := r.index == r.list.current; {
	case selected && r.list.focused:
		r.back.paint(theme.ColorNameSelection, colorAccent)
	case selected:
		r.back.paint(theme.ColorNameSelection, colorUnderline)
	case r.hovered:
		r.back.paint(theme.ColorNameHover, colorClear)
	default:
		r.back.paint(colorClear, colorClear)
	}
}

func (r *row) Tapped(*fyne.PointEvent) {
	index := r.index
	r.list.choose(index)
	r.list.takeFocus()
	if r.list.onTap != nil {
		r.list.onTap(index)
	}
}

func (r *row) MouseMoved(*desktop.MouseEvent) { r.list.pointed = true }

func (r *row) MouseIn(*desktop.MouseEvent) {
	r.hovered, r.list.pointed = true, true
	r.paint()
}

func (r *row) MouseOut() {
	r.hovered, r.list.pointed = false, false
	r.paint()
	r.list.release()
}
