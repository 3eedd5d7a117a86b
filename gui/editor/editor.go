// Package editor is the widget that shows and edits a report's text.
package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Editor holds one report's text. The window uses only what is declared in this file.
type Editor struct {
	widget.Entry
	loaded   string // what a read-only editor keeps showing
	readOnly bool
}

// New returns an empty editor that calls edited after each change by the coder.
func New(edited func()) *Editor {
	e := &Editor{}
	e.MultiLine, e.Wrapping, e.PlaceHolder = true, fyne.TextWrapWord, "Type or paste the report here."
	e.ExtendBaseWidget(e)
	e.OnChanged = func(text string) {
		switch {
		case !e.readOnly:
			edited()
		case text != e.loaded:
			e.SetText(e.loaded)
		}
	}
	return e
}

// Load shows another text from its start, and forgets the undo history.
func (e *Editor) Load(text string) {
	readOnly := e.readOnly
	e.loaded, e.readOnly = text, true
	if e.SelectedText() != "" {
		e.TypedKey(&fyne.KeyEvent{Name: fyne.KeyLeft}) // drops the selection
	}
	e.CursorRow, e.CursorColumn = 0, 0
	e.SetText(text)
	e.readOnly = readOnly
}

// Content is the text as it stands.
func (e *Editor) Content() string { return e.Text }

// SetReadOnly refuses changes. Unlike a disabled entry, the text stays legible and within the keyboard's reach.
func (e *Editor) SetReadOnly(readOnly bool) { e.loaded, e.readOnly = e.Text, readOnly }

// TypedRune implements fyne.Focusable.
func (e *Editor) TypedRune(r rune) {
	if !e.readOnly {
		e.Entry.TypedRune(r)
	}
}

// AcceptsTab leaves Tab to move the focus.
func (e *Editor) AcceptsTab() bool { return false }
