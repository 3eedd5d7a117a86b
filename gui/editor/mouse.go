package editor

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
)

const (
	clickSlop       = 4  // how far the pointer may stray within a double click
	autoScrollSpeed = 12 // per second, in multiples of the pointer's distance from the viewport
)

// press is the latest press of the primary button. Clicks are counted here, because Fyne
// knows no triple click, and delays every tap on a widget that takes double ones.
type press struct {
	when       time.Time
	where      fyne.Position
	clicks     int
	origin     report.Span // stays selected throughout a drag
	tap        bool        // a plain click, so far
	pointer    fyne.Position
	autoScroll *fyne.Animation
}

func (s *sheet) Cursor() desktop.Cursor { return desktop.TextCursor }

// pointAt finds the cluster under a point of the sheet, and the caret nearest to it.
func (e *Editor) pointAt(at fyne.Position) (under int, nearest cursor) {
	row := e.rowAtY(at.Y)
	under, offset := e.doc.hit(row, at.X-margin)
	switch {
	case at.Y < 0:
		return 0, textStart(e)
	case at.Y > e.rowTop(len(e.doc.rows)):
		return len(e.doc.text), textEnd(e)
	}
	return under, e.caretOn(row, offset)
}

// unitAt selects nothing, a word or a paragraph, by the number of clicks.
func (s *sheet) unitAt(at fyne.Position) cursor {
	under, c := s.editor.pointAt(at)
	if c.atRowEnd && under == c.caret {
		under = s.editor.doc.previous(under)
	}
	var unit report.Span
	switch s.press.clicks {
	case 2:
		unit = s.editor.doc.wordAt(under)
	case 3:
		unit = s.editor.doc.paragraphAt(under)
	default:
		return c
	}
	return cursor{anchor: unit.Start, caret: unit.End}
}

func (s *sheet) MouseDown(event *desktop.MouseEvent) {
	e, p := s.editor, &s.press
	e.focus(e)
	if event.Button != desktop.MouseButtonPrimary {
		return
	}
	moved := math.Hypot(float64(event.Position.X-p.where.X), float64(event.Position.Y-p.where.Y))
	if moved > clickSlop || time.Since(p.when) > fyne.CurrentApp().Driver().DoubleTapDelay() {
		p.clicks = 0
	}
	p.when, p.where, p.clicks = time.Now(), event.Position, p.clicks%3+1
	p.tap = p.clicks == 1 && event.Modifier&shift == 0
	c := s.unitAt(event.Position)
	p.origin = report.Span{Start: c.anchor, End: c.caret}
	if event.Modifier&shift != 0 {
		p.origin = report.Span{Start: e.cursor.anchor, End: e.cursor.anchor}
	}
	s.extendTo(event.Position)
}

func (s *sheet) extendTo(at fyne.Position) {
	c, origin := s.unitAt(at), s.press.origin
	if c.anchor < origin.Start {
		c.anchor, c.caret = origin.End, c.anchor
	} else {
		c.anchor, c.caret = origin.Start, max(c.caret, origin.End)
	}
	s.editor.setCursor(c)
}

func (s *sheet) MouseUp(event *desktop.MouseEvent) {
	e, tap := s.editor, s.press.tap
	s.press.tap = false
	if !tap || event.Button != desktop.MouseButtonPrimary || e.SelectedText() != "" || e.OnMarkTapped == nil {
		return
	}
	under, c := e.pointAt(s.press.where)
	if m, found := e.markAt(under); found && under < rowEnd(e).caret && c.caret == e.cursor.caret {
		e.OnMarkTapped(m)
	}
}

// Dragged selects up to the pointer, and keeps scrolling while it is above or below the viewport.
func (s *sheet) Dragged(event *fyne.DragEvent) {
	e, p := s.editor, &s.press
	p.origin = e.doc.whole(p.origin) // the text may have changed since the press
	p.pointer = event.Position.SubtractXY(0, e.viewport.Offset.Y)
	s.extendTo(event.Position)
	if p.autoScroll == nil {
		last := time.Now()
		p.autoScroll = &fyne.Animation{Duration: time.Second, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
			s.scrollToPointer(time.Since(last))
			last = time.Now()
		}}
		p.autoScroll.Start()
	}
}

func (s *sheet) scrollToPointer(elapsed time.Duration) {
	e, p := s.editor, &s.press
	if beyond := min(p.pointer.Y, 0) + max(p.pointer.Y-e.viewport.Size().Height, 0); beyond != 0 {
		p.origin = e.doc.whole(p.origin)
		e.scrollTo(e.viewport.Offset.Y + beyond*autoScrollSpeed*float32(elapsed.Seconds()))
		s.extendTo(p.pointer.AddXY(0, e.viewport.Offset.Y))
	}
}

func (s *sheet) DragEnd() {
	if s.press.autoScroll != nil {
		s.press.autoScroll.Stop()
		s.press.autoScroll = nil
	}
}

// TappedSecondary opens the context menu, and keeps the selection if the click is on it.
func (s *sheet) TappedSecondary(event *fyne.PointEvent) {
	e := s.editor
	if under, c := e.pointAt(event.Position); under < e.Selection().Start || under > e.Selection().End {
		e.setCursor(c)
	}
	e.showMenu(event.AbsolutePosition)
}

func (e *Editor) showMenuAtCaret() {
	e.followCaret()
	e.showMenu(fyne.CurrentApp().Driver().AbsolutePositionForObject(e.sheet).Add(e.caretPosition()).AddXY(0, e.doc.font.rowHeight))
}

func (e *Editor) showMenu(at fyne.Position) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(e); c != nil {
		widget.ShowPopUpMenuAtPosition(e.menu(), c, at)
	}
}

func (e *Editor) menu() *fyne.Menu {
	var items []*fyne.MenuItem
	if e.MenuItems != nil {
		items = e.MenuItems()
	}
	if len(items) > 0 {
		items = append(items, fyne.NewMenuItemSeparator())
	}
	item := func(label string, shortcut fyne.Shortcut, possible bool) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Shortcut: shortcut, Disabled: !possible, Action: func() { e.TypedShortcut(shortcut) }}
	}
	clipboard, selected := fyne.CurrentApp().Clipboard(), e.SelectedText() != ""
	return fyne.NewMenu("", append(items,
		item("Undo", &fyne.ShortcutUndo{}, e.CanUndo()),
		item("Redo", &fyne.ShortcutRedo{}, e.CanRedo()),
		fyne.NewMenuItemSeparator(),
		item("Cut", &fyne.ShortcutCut{Clipboard: clipboard}, selected && !e.readOnly),
		item("Copy", &fyne.ShortcutCopy{Clipboard: clipboard}, selected),
		item("Paste", &fyne.ShortcutPaste{Clipboard: clipboard}, !e.readOnly),
		item("Select all", &fyne.ShortcutSelectAll{}, e.doc.text != ""),
		fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("Find…", e.ShowFind),
	)...)
}
