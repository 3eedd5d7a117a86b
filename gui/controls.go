package gui

import (
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

func isEnter(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }

// passEscape hands Escape and F1 to the window, which Fyne does only when nothing has the focus.
func passEscape(from fyne.CanvasObject, event *fyne.KeyEvent) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(from); c != nil && (event.Name == fyne.KeyEscape || event.Name == fyne.KeyF1) {
		c.OnTypedKey()(event)
	}
}

// button also answers to Enter. With scrolls, Up and Down move that.
type button struct {
	widget.Button
	scrolls *container.Scroll
	focused bool
}

func newButton(label string, icon fyne.Resource, tapped func()) *button {
	b := &button{Button: widget.Button{Text: label, Icon: icon, OnTapped: tapped}}
	b.ExtendBaseWidget(b)
	return b
}

func (b *button) primary() *button { b.Importance = widget.HighImportance; return b }
func (b *button) quiet() *button   { b.Importance = widget.LowImportance; return b }

func (b *button) TypedKey(event *fyne.KeyEvent) {
	if isEnter(event.Name) || event.Name == fyne.KeySpace {
		b.Tapped(nil)
	}
	if by := map[fyne.KeyName]float32{fyne.KeyUp: 1, fyne.KeyDown: -1}[event.Name]; by != 0 && b.scrolls != nil {
		b.scrolls.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, by*b.scrolls.Size().Height/4)})
	}
	passEscape(b, event)
}

// field is a one-line entry. With results, Up and Down move through them.
type field struct {
	widget.Entry
	results *list
}

func newField(hint string) *field {
	f := &field{}
	f.PlaceHolder, f.Wrapping = hint, fyne.TextWrap(fyne.TextTruncateClip)
	f.ExtendBaseWidget(f)
	return f
}

func newPassphraseField(hint string) *field {
	f := newField(hint)
	f.Password = true
	return f
}

// setPath shows a path by its end, which has the name.
func (f *field) setPath(path string) {
	f.SetText(path)
	f.CursorColumn = utf8.RuneCountInString(path)
	f.Refresh()
}

// setQuietly changes the text without telling OnChanged.
func (f *field) setQuietly(text string) {
	changed := f.OnChanged
	f.OnChanged = nil
	f.SetText(text)
	f.OnChanged = changed
}

func (f *field) TypedKey(event *fyne.KeyEvent) {
	if f.results != nil && (event.Name == fyne.KeyUp || event.Name == fyne.KeyDown) {
		f.results.TypedKey(event)
		return
	}
	f.Entry.TypedKey(event)
	passEscape(f, event)
}

// newChoice offers the choices by name, and starts on the first.
func newChoice[T any](choices []T, name func(T) string, chosen *T) *dropdown {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = name(choice)
	}
	*chosen = choices[0]
	return newDropdown(names, func(i int) { *chosen = choices[i] })
}

// chip is a small button in a row. It takes no focus, because its list has a key for it.
type chip struct {
	widget.BaseWidget
	label  *text
	back   *surface
	width  float32
	tapped func()
}

func newChip(label string, tapped func()) *chip {
	c := &chip{label: small(label).bold().centred().uncut(), back: newSurface(colorClear, colorClear, 5), width: 74, tapped: tapped}
	c.ExtendBaseWidget(c)
	c.offer(label, false)
	return c
}

func (c *chip) narrow() *chip { c.width = 48; return c }

// offer makes the chip look like a button; strong marks the expected choice.
func (c *chip) offer(label string, strong bool) {
	if strong {
		c.label.setIn(label, theme.ColorNameForegroundOnPrimary)
		c.back.paint(colorAccent, colorAccent)
		return
	}
	c.label.setIn(label, colorText)
	c.back.paint(colorCard, theme.ColorNameInputBorder)
}

// state makes the chip say what was done.
func (c *chip) state(label string, color fyne.ThemeColorName) {
	c.label.setIn(label, color)
	c.back.paint(colorClear, colorClear)
}

func (c *chip) Tapped(*fyne.PointEvent) { c.tapped() }
func (c *chip) Cursor() desktop.Cursor  { return desktop.PointerCursor }

func (c *chip) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(atLeast(c.width, 24, container.NewStack(c.back, inset(0, gap, c.label))))
}

// hotspot makes what it is stacked with a link.
type hotspot struct {
	widget.BaseWidget
	back   *surface
	tapped func()
}

func newHotspot(tapped func()) *hotspot {
	h := &hotspot{back: newSurface(colorClear, colorClear, 3), tapped: tapped}
	h.ExtendBaseWidget(h)
	return h
}

func (h *hotspot) Tapped(*fyne.PointEvent)             { h.tapped() }
func (h *hotspot) Cursor() desktop.Cursor              { return desktop.PointerCursor }
func (h *hotspot) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(h.back) }

// dropdown is a choice that also answers to Enter and Escape.
type dropdown struct {
	widget.Select
	focused bool
}

func newDropdown(names []string, chosen func(index int)) *dropdown {
	box := &dropdown{Select: widget.Select{Options: names, Selected: names[0]}}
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
