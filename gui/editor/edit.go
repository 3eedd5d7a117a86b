package editor

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"icdesk/internal/report"
)

// ErrTooLong is what OnRefused is given.
var ErrTooLong = fmt.Errorf("the text was not added, because a report holds at most %d MB; put it in a report of its own, or add less",
	report.MaxTextBytes>>20)

// change is one step of undo.
type change struct {
	at                int
	removed, inserted string
	before            cursor
}

// history holds the changes, of which the first done are in effect.
type history struct {
	changes []change
	done    int
	typing  bool // the last change was typed, and the caret has not moved since
}

func (h *history) record(c change, typed bool) {
	if !typed || !h.typing || !h.changes[h.done-1].absorb(c) {
		h.changes = append(h.changes[:h.done], c)
		h.done++
	}
	h.typing = typed
}

// absorb joins a keystroke to those before it: a word with the blanks after it, or a run of deletions.
func (c *change) absorb(next change) bool {
	deleting := c.inserted == "" && next.inserted == ""
	switch {
	case deleting && next.at+len(next.removed) == c.at:
		c.at, c.removed = next.at, next.removed+c.removed
	case deleting && next.at == c.at:
		c.removed += next.removed
	case c.inserted == "" || next.removed != "" || next.at != c.at+len(c.inserted),
		strings.HasSuffix(c.inserted, " ") && next.inserted != " ":
		return false
	default:
		c.inserted += next.inserted
	}
	return true
}

// CanUndo reports whether Undo would change the text.
func (e *Editor) CanUndo() bool { return !e.readOnly && e.history.done > 0 }

// CanRedo reports whether Redo would change the text.
func (e *Editor) CanRedo() bool { return !e.readOnly && e.history.done < len(e.history.changes) }

// Undo takes back the last change, and selects what was selected before it.
func (e *Editor) Undo() {
	if e.CanUndo() {
		e.history.done, e.history.typing = e.history.done-1, false
		c := e.history.changes[e.history.done]
		e.apply(report.Span{Start: c.at, End: c.at + len(c.inserted)}, c.removed, cursor{anchor: c.before.anchor, caret: c.before.caret})
	}
}

// Redo makes the last change that was undone again.
func (e *Editor) Redo() {
	if e.CanRedo() {
		c := e.history.changes[e.history.done]
		e.history.done++
		e.apply(report.Span{Start: c.at, End: c.at + len(c.removed)}, c.inserted, caretAt(c.at+len(c.inserted)))
	}
}

// edit is the way for every change that the coder makes.
func (e *Editor) edit(s report.Span, with string, typed bool) {
	growth := len(with) - (s.End - s.Start)
	switch {
	case e.readOnly || with == "" && growth == 0:
	case growth > 0 && len(e.doc.text)+growth > report.MaxTextBytes:
		if e.OnRefused != nil {
			e.OnRefused(ErrTooLong)
		}
	default:
		e.history.record(change{s.Start, strings.Clone(e.doc.text[s.Start:s.End]), with, e.cursor}, typed)
		e.apply(s, with, caretAt(s.Start+len(with)))
	}
}

func (e *Editor) apply(s report.Span, with string, after cursor) {
	e.doc.replace(s, with)
	// What lies on either side of an edit may have joined into one cluster.
	e.cursor = cursor{anchor: e.doc.next(after.anchor - 1), caret: e.doc.next(after.caret - 1)}
	for i := range e.marks {
		e.marks[i].follow(s, len(with), e.doc.text)
	}
	e.finder.search()
	e.fitSheet()
	e.followCaret()
	if e.edited != nil {
		e.edited()
	}
}

// erase deletes the selection or, without one, as far as the motion goes.
func (e *Editor) erase(to motion, typed bool) {
	s := e.Selection()
	if s.Start < s.End {
		e.edit(s, "", false)
		return
	}
	end := to(e).caret
	e.edit(report.Span{Start: min(s.Start, end), End: max(s.End, end)}, "", typed)
}

// breakLine ends a line the way that the report's first line ends.
func (e *Editor) breakLine() {
	ending := "\n"
	if at := strings.IndexByte(e.doc.text, '\n'); at > 0 && e.doc.text[at-1] == '\r' {
		ending = "\r\n"
	}
	e.edit(e.Selection(), ending, false)
}

func (e *Editor) copyTo(clipboard fyne.Clipboard) {
	if text := e.SelectedText(); text != "" {
		if clipboard.SetContent(text); e.OnCopy != nil {
			e.OnCopy(text)
		}
	}
}

func (e *Editor) cutTo(clipboard fyne.Clipboard) {
	e.copyTo(clipboard)
	e.edit(e.Selection(), "", false)
}

func (e *Editor) pasteFrom(clipboard fyne.Clipboard) {
	if text := clipboard.Content(); text != "" {
		e.edit(e.Selection(), text, false)
	}
}
