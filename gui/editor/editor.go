// Package editor is the widget that shows and edits a report's text.
//
// Offsets are bytes. The caret only ever rests between grapheme clusters, and the text is never normalised.
// Like any widget, an Editor belongs to the UI goroutine.
package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
)

// The range of SetZoom.
const (
	MinZoom = 0.7
	MaxZoom = 3
)

// Editor holds one report's text. Every callback may be nil.
type Editor struct {
	widget.BaseWidget

	OnMarkTapped func(Mark)              // a plain click on marked words
	OnCopy       func(string)            // words went to the clipboard
	OnZoom       func(float32)           // the coder zoomed; SetZoom does not call it
	OnKey        func(*fyne.KeyEvent)    // an Escape or function key that the editor has no use for
	OnRefused    func(error)             // an edit would pass report.MaxTextBytes
	MenuItems    func() []*fyne.MenuItem // more items for the top of the context menu

	edited            func()
	heldKeys          func() fyne.KeyModifier
	doc               document
	cursor            cursor
	history           history
	marks             []placedMark
	zoom              float32
	readOnly, focused bool
	toReveal          *report.Span // waits for the editor to have a size

	view     *fyne.Container
	viewport *viewport
	sheet    *sheet
	finder   *findBar
}

// New returns an empty editor that calls edited after each change by the coder.
func New(edited func()) *Editor {
	e := &Editor{edited: edited, heldKeys: heldKeys, zoom: 1}
	e.ExtendBaseWidget(e)
	e.sheet = newSheet(e)
	e.viewport = newViewport(e)
	e.finder = newFindBar(e)
	e.view = container.NewBorder(e.finder.view, nil, nil, nil, e.viewport)
	e.doc.font = newFont(e.textSize())
	e.doc.load("")
	return e
}

// heldKeys asks the driver, because Fyne's key and wheel events do not carry the modifiers.
func heldKeys() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}

// Load shows another text from its start, and forgets the marks and the undo history. It is not an edit.
func (e *Editor) Load(text string) {
	e.doc.load(text)
	e.cursor, e.history, e.marks, e.toReveal = cursor{}, history{}, nil, nil
	e.finder.search()
	e.fitSheet()
	e.scrollTo(0)
}

// Content is the text as it stands.
func (e *Editor) Content() string { return e.doc.text }

// SetReadOnly refuses changes. The text can still be selected, copied and searched.
func (e *Editor) SetReadOnly(readOnly bool) {
	if readOnly != e.readOnly {
		e.readOnly = readOnly
		e.sheet.Refresh()
	}
}

// Zoom is the text's size as a multiple of the theme's.
func (e *Editor) Zoom() float32 { return e.zoom }

// SetZoom scales the text, within MinZoom and MaxZoom.
func (e *Editor) SetZoom(zoom float32) {
	if zoom = min(max(zoom, MinZoom), MaxZoom); zoom != e.zoom {
		e.zoom = zoom
		e.reflow()
	}
}

// FocusGained implements fyne.Focusable.
func (e *Editor) FocusGained() {
	e.focused = true
	e.Refresh()
}

// FocusLost implements fyne.Focusable.
func (e *Editor) FocusLost() {
	e.focused = false
	e.Refresh()
}

// AcceptsTab leaves Tab to move the focus.
func (e *Editor) AcceptsTab() bool { return false }

func (e *Editor) focus(target fyne.Focusable) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(e); c != nil {
		c.Focus(target)
	}
}
