package editor

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

const (
	shift    = fyne.KeyModifierShift
	command  = fyne.KeyModifierShortcutDefault
	zoomStep = 0.1
)

type chord struct {
	modifier fyne.KeyModifier
	key      fyne.KeyName
}

// keymap holds the keys that differ between platforms. Shift with any move extends the selection.
type keymap struct{ moves, erasures map[chord]motion }

var keys = keymapFor(runtime.GOOS)

func keymapFor(system string) keymap {
	word, text := fyne.KeyModifierControl, fyne.KeyModifierControl
	if system == "darwin" {
		word, text = fyne.KeyModifierAlt, fyne.KeyModifierSuper
	}
	k := keymap{
		moves: map[chord]motion{
			{0, fyne.KeyLeft}: left, {0, fyne.KeyRight}: right,
			{0, fyne.KeyUp}: up, {0, fyne.KeyDown}: down,
			{0, fyne.KeyHome}: rowStart, {0, fyne.KeyEnd}: rowEnd,
			{word, fyne.KeyLeft}: wordLeft, {word, fyne.KeyRight}: wordRight,
			{word, fyne.KeyUp}: paragraphStart, {word, fyne.KeyDown}: paragraphEnd,
			{text, fyne.KeyHome}: textStart, {text, fyne.KeyEnd}: textEnd,
		},
		erasures: map[chord]motion{
			{0, fyne.KeyBackspace}: left, {shift, fyne.KeyBackspace}: left, {0, fyne.KeyDelete}: right,
			{word, fyne.KeyBackspace}: wordLeft, {word, fyne.KeyDelete}: wordRight,
		},
	}
	if system == "darwin" {
		k.moves[chord{text, fyne.KeyLeft}], k.moves[chord{text, fyne.KeyRight}] = rowStart, rowEnd
		k.moves[chord{text, fyne.KeyUp}], k.moves[chord{text, fyne.KeyDown}] = textStart, textEnd
		k.erasures[chord{text, fyne.KeyBackspace}] = rowStart
	}
	return k
}

// TypedRune implements fyne.Focusable.
func (e *Editor) TypedRune(r rune) { e.edit(e.Selection(), string(r), true) }

// TypedKey implements fyne.Focusable.
func (e *Editor) TypedKey(event *fyne.KeyEvent) {
	c := chord{e.heldKeys() & shift, event.Name}
	if !e.editingKey(c) && !e.viewKey(c) {
		e.passOn(event)
	}
}

// passOn gives the window the keys that type nothing.
func (e *Editor) passOn(event *fyne.KeyEvent) {
	functionKey := len(event.Name) > 1 && strings.HasPrefix(string(event.Name), "F")
	if e.OnKey != nil && (functionKey || event.Name == fyne.KeyEscape) {
		e.OnKey(event)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (e *Editor) TypedShortcut(shortcut fyne.Shortcut) {
	switch s := shortcut.(type) {
	case *fyne.ShortcutCopy:
		e.copyTo(s.Clipboard)
	case *fyne.ShortcutCut:
		e.cutTo(s.Clipboard)
	case *fyne.ShortcutPaste:
		e.pasteFrom(s.Clipboard)
	case *fyne.ShortcutSelectAll:
		e.selectAll()
	case *fyne.ShortcutUndo:
		e.Undo()
	case *fyne.ShortcutRedo:
		e.Redo()
	default:
		if c := chordOf(shortcut); !e.editingKey(c) {
			e.viewKey(c)
		}
	}
}

func chordOf(shortcut fyne.Shortcut) chord {
	if s, ok := shortcut.(*desktop.CustomShortcut); ok {
		return chord{s.Modifier, s.KeyName}
	}
	return chord{}
}

// editingKey handles the keys that move the caret or change the text.
func (e *Editor) editingKey(c chord) (handled bool) {
	extend, plain, s := c.modifier&shift != 0, chord{c.modifier &^ shift, c.key}, e.Selection()
	switch {
	case c == chord{0, fyne.KeyLeft} && s.Start < s.End:
		e.moveTo(caretAt(s.Start), false)
	case c == chord{0, fyne.KeyRight} && s.Start < s.End:
		e.moveTo(caretAt(s.End), false)
	case keys.moves[plain] != nil:
		e.moveTo(keys.moves[plain](e), extend)
	case keys.erasures[c] != nil:
		e.erase(keys.erasures[c], plain.modifier == 0)
	case plain == chord{0, fyne.KeyPageUp}:
		e.turnPage(-1, extend)
	case plain == chord{0, fyne.KeyPageDown}:
		e.turnPage(1, extend)
	case plain == chord{0, fyne.KeyReturn}, plain == chord{0, fyne.KeyEnter}:
		e.breakLine()
	case c == chord{fyne.KeyModifierControl, fyne.KeyTab}:
		e.edit(s, "\t", true)
	case c == chord{command | shift, fyne.KeyZ}:
		e.Redo()
	case c == chord{0, desktop.KeyMenu}, c == chord{shift, fyne.KeyF10}:
		e.showMenuAtCaret()
	default:
		return false
	}
	return true
}

// viewKey handles the keys for finding and zooming, which also work from the find bar.
func (e *Editor) viewKey(c chord) (handled bool) {
	switch c {
	case chord{command, fyne.KeyF}:
		e.ShowFind()
	case chord{0, fyne.KeyF3}, chord{command, fyne.KeyG}:
		e.finder.step(1)
	case chord{shift, fyne.KeyF3}, chord{command | shift, fyne.KeyG}:
		e.finder.step(-1)
	case chord{0, fyne.KeyEscape}:
		return e.finder.close()
	case chord{command, fyne.KeyEqual}, chord{command | shift, fyne.KeyEqual}, chord{command, fyne.KeyPlus}:
		e.ZoomBy(1)
	case chord{command, fyne.KeyMinus}:
		e.ZoomBy(-1)
	case chord{command, fyne.Key0}:
		e.ZoomBy(0)
	default:
		return false
	}
	return true
}

// ZoomBy zooms as the coder's keys do. No steps means the normal size.
func (e *Editor) ZoomBy(steps float32) {
	if steps == 0 {
		e.zoomTo(1)
	} else {
		e.zoomTo(e.zoom + steps*zoomStep)
	}
}

func (e *Editor) zoomTo(zoom float32) {
	before := e.zoom
	e.SetZoom(round(zoom*100) / 100)
	if e.zoom != before && e.OnZoom != nil {
		e.OnZoom(e.zoom)
	}
}
