package editor

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/report"
)

const (
	family   = "👨\u200d👩\u200d👧"
	combined = "e\u0301" // é, as macOS saves it
	control  = fyne.KeyModifierControl
)

// bench is a focused editor in a headless window, with the keys of Linux and Windows.
type bench struct {
	*Editor
	t     testing.TB
	held  fyne.KeyModifier
	edits int
}

func newBench(t testing.TB, text string) *bench {
	test.NewTempApp(t).Settings().SetTheme(theme.DefaultTheme())
	keys = keymapFor("linux")
	b := &bench{t: t}
	b.Editor = New(func() { b.edits++ })
	b.heldKeys = func() fyne.KeyModifier { return b.held }
	window := test.NewTempWindow(t, b.Editor)
	window.Resize(fyne.NewSize(300, 200))
	window.Canvas().Focus(b.Editor)
	b.Load(text)
	return b
}

// press sends keys as Fyne's driver does: as shortcuts with any modifier but Shift alone.
func (b *bench) press(modifier fyne.KeyModifier, names ...fyne.KeyName) {
	b.held = modifier
	for _, name := range names {
		if modifier&^shift == 0 {
			b.TypedKey(&fyne.KeyEvent{Name: name})
		} else {
			b.TypedShortcut(&desktop.CustomShortcut{KeyName: name, Modifier: modifier})
		}
	}
	b.held = 0
}

func (b *bench) write(text string) {
	for _, r := range text {
		b.TypedRune(r)
	}
}

func (b *bench) paste(text string) {
	clipboard := test.NewClipboard()
	clipboard.SetContent(text)
	b.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
}

// shows compares the text, with | at the caret or [ ] around the selection.
func (b *bench) shows(want string) {
	b.t.Helper()
	text, s := b.Content(), b.Selection()
	got := text[:s.Start] + "|" + text[s.End:]
	if s.Start < s.End {
		got = text[:s.Start] + "[" + b.SelectedText() + "]" + text[s.End:]
	}
	if got != want {
		b.t.Errorf("got %q, want %q", got, want)
	}
}

func (b *bench) pointOf(offset int) fyne.Position {
	row := b.doc.rowAt(offset)
	return fyne.NewPos(margin+b.doc.xOf(row, offset)+1, b.rowTop(row)+b.doc.font.rowHeight/2)
}

func mouse(at fyne.Position, modifier fyne.KeyModifier) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary, Modifier: modifier}
}

// click sets the time of the press before, so that a slow machine cannot split a double click.
func (b *bench) click(at fyne.Position, times int, modifier fyne.KeyModifier) {
	b.sheet.press.when = time.Time{}
	for range times {
		b.sheet.MouseDown(mouse(at, modifier))
		b.sheet.MouseUp(mouse(at, modifier))
		b.sheet.press.when = time.Now().Add(time.Hour)
	}
	b.sheet.press.when = time.Time{}
}

func (b *bench) drag(from, to fyne.Position) {
	b.sheet.press.when = time.Time{}
	b.sheet.MouseDown(mouse(from, 0))
	b.sheet.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}})
	b.sheet.MouseUp(mouse(to, 0))
	b.sheet.DragEnd()
}

func (b *bench) wordsOf(s report.Span) string { return b.Content()[s.Start:s.End] }
