package editor

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"icdesk/internal/report"
)

func TestKeysTakeWholeLetters(t *testing.T) {
	for _, letter := range []string{"é", combined, "ж", "и\u0306", "🙂", "👍🏽", family, "🇳🇱", "\r\n"} {
		b := newBench(t, "a"+letter+"z")
		b.press(0, fyne.KeyRight, fyne.KeyRight)
		b.shows("a" + letter + "|z")
		b.press(shift, fyne.KeyLeft)
		b.shows("a[" + letter + "]z")
		b.press(0, fyne.KeyRight, fyne.KeyBackspace)
		b.shows("a|z")
		b.Undo()
		b.press(0, fyne.KeyLeft, fyne.KeyDelete)
		b.shows("a|z")
		b.write(letter)
		b.shows("a" + letter + "|z")
		b.Select(report.Span{Start: 2, End: 3})
		if got := b.SelectedText(); !strings.HasPrefix(got, letter) {
			t.Errorf("a span inside %q selects %q", letter, got)
		}
	}
}

func TestMovingByWord(t *testing.T) {
	const text = "Острый  caf" + combined + ", 5 cm\r\nnext"
	b := newBench(t, text)
	var forward, back []string
	for b.Selection().End < len(text) {
		b.press(control|shift, fyne.KeyRight)
		forward = append(forward, b.SelectedText())
		b.press(0, fyne.KeyRight)
	}
	for b.Selection().Start > 0 {
		b.press(control|shift, fyne.KeyLeft)
		back = slices.Insert(back, 0, b.SelectedText())
		b.press(0, fyne.KeyLeft)
	}
	if want := []string{"Острый", "  caf" + combined, ",", " 5", " cm", "\r\n", "next"}; !slices.Equal(forward, want) {
		t.Errorf("forward: %q", forward)
	}
	if want := []string{"Острый  ", "caf" + combined, ", ", "5 ", "cm", "\r\n", "next"}; !slices.Equal(back, want) {
		t.Errorf("back: %q", back)
	}
	b.press(control, fyne.KeyDelete, fyne.KeyEnd, fyne.KeyBackspace)
	b.shows("  caf" + combined + ", 5 cm\r\n|")
}

func TestMovingByLine(t *testing.T) {
	b := newBench(t, "0000000\r\n00\r\n0000000")
	b.press(0, fyne.KeyEnd)
	b.shows("0000000|\r\n00\r\n0000000")
	b.press(0, fyne.KeyLeft, fyne.KeyDown)
	b.shows("0000000\r\n00|\r\n0000000")
	b.press(0, fyne.KeyDown)
	b.shows("0000000\r\n00\r\n000000|0")
	b.press(shift, fyne.KeyHome, fyne.KeyUp)
	b.shows("0000000\r\n[00\r\n000000]0")
	b.press(0, fyne.KeyReturn)
	b.shows("0000000\r\n\r\n|0")
}

func TestEndStaysOnAWrappedRow(t *testing.T) {
	b := newBench(t, strings.Repeat("appendix ", 30))
	b.press(0, fyne.KeyEnd, fyne.KeyEnd)
	if b.caretRow() != 0 || b.Selection().End != b.doc.rows[1] {
		t.Errorf("the caret is at %d on row %d, of rows %v", b.Selection().End, b.caretRow(), b.doc.rows)
	}
	if b.press(0, fyne.KeyHome); b.Selection().End != 0 {
		t.Errorf("Home went to %d", b.Selection().End)
	}
}

func TestTheViewFollowsTheCaret(t *testing.T) {
	b := newBench(t, strings.Repeat("line\n", 500))
	for _, c := range []chord{{0, fyne.KeyPageDown}, {0, fyne.KeyPageDown}, {control, fyne.KeyEnd}, {0, fyne.KeyPageUp}, {control, fyne.KeyHome}} {
		before := b.caretRow()
		b.press(c.modifier, c.key)
		if y := b.caretPosition().Y - b.viewport.Offset.Y; b.caretRow() == before || y < 0 || y+b.doc.font.rowHeight > b.viewport.Size().Height {
			t.Errorf("after %v the caret is on row %d, at %v in the view", c, b.caretRow(), y)
		}
	}
	if drawn := len(test.WidgetRenderer(b.sheet).Objects()); drawn > 20 {
		t.Errorf("%d objects are drawn for a few rows", drawn)
	}
}

func TestClipboardKeepsEveryByte(t *testing.T) {
	const text = "Œdème\r\n\tотёк " + family + combined
	b, clipboard := newBench(t, text), test.NewClipboard()
	b.TypedShortcut(&fyne.ShortcutSelectAll{})
	b.TypedShortcut(&fyne.ShortcutCut{Clipboard: clipboard})
	b.shows("|")
	b.TypedShortcut(&fyne.ShortcutCopy{Clipboard: clipboard}) // of nothing, which leaves the clipboard alone
	b.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
	b.shows(text + "|")
	if b.edits != 2 {
		t.Errorf("%d edits were told", b.edits)
	}
}

func TestUndoGoesByWord(t *testing.T) {
	b := newBench(t, "")
	b.write("no acute fever")
	b.press(0, fyne.KeyBackspace, fyne.KeyBackspace)
	for _, want := range []string{"no acute fever|", "no acute |", "no |", "|", "|"} {
		b.TypedShortcut(&fyne.ShortcutUndo{})
		b.shows(want)
	}
	b.TypedShortcut(&fyne.ShortcutRedo{})
	b.press(command|shift, fyne.KeyZ)
	b.shows("no acute |")
	if b.write("x"); b.CanRedo() {
		t.Error("typing left something to redo")
	}
	if b.Load("another report"); b.CanUndo() {
		t.Error("undo reaches into the report before")
	}
}

func TestReadOnlyTextNeverChanges(t *testing.T) {
	b, clipboard := newBench(t, ""), test.NewClipboard()
	b.write("final")
	b.SetReadOnly(true)
	b.selectAll()
	b.write("x")
	b.paste("x")
	b.press(0, fyne.KeyDelete, fyne.KeyReturn)
	b.Undo()
	b.TypedShortcut(&fyne.ShortcutCut{Clipboard: clipboard})
	if b.shows("[final]"); clipboard.Content() != "final" {
		t.Errorf("the clipboard holds %q", clipboard.Content())
	}
}

func TestAnOverlongPasteIsRefused(t *testing.T) {
	b := newBench(t, "kept")
	var refusal error
	b.OnRefused = func(err error) { refusal = err }
	b.paste(strings.Repeat("x", report.MaxTextBytes))
	if b.shows("|kept"); !errors.Is(refusal, ErrTooLong) {
		t.Errorf("got %v", refusal)
	}
}

func TestUnusedKeysReachTheWindow(t *testing.T) {
	b := newBench(t, "text")
	var passed []fyne.KeyName
	b.OnKey = func(event *fyne.KeyEvent) { passed = append(passed, event.Name) }
	b.ShowFind()
	b.press(0, fyne.KeyEscape, fyne.KeyF, fyne.KeyF1, fyne.KeyEscape) // the first closes the find bar
	if want := []fyne.KeyName{fyne.KeyF1, fyne.KeyEscape}; !slices.Equal(passed, want) {
		t.Errorf("got %v", passed)
	}
}

func TestMacKeys(t *testing.T) {
	b := newBench(t, "one two three")
	keys = keymapFor("darwin")
	b.press(fyne.KeyModifierSuper, fyne.KeyRight)
	b.press(fyne.KeyModifierAlt|shift, fyne.KeyLeft)
	b.shows("one two [three]")
}
