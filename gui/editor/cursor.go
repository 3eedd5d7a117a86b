package editor

import "icdesk/internal/report"

// cursor is the caret and the other end of the selection.
type cursor struct {
	anchor, caret int
	atRowEnd      bool    // at a wrap, the caret shows on the row before
	column        float32 // the x that moving up and down aims for; 0 is the caret's own
}

func caretAt(offset int) cursor { return cursor{anchor: offset, caret: offset} }

// Selection is the selected span, which is empty at the caret when nothing is selected.
func (e *Editor) Selection() report.Span {
	return report.Span{Start: min(e.cursor.anchor, e.cursor.caret), End: max(e.cursor.anchor, e.cursor.caret)}
}

// SelectedText is the text of Selection.
func (e *Editor) SelectedText() string {
	s := e.Selection()
	return e.doc.text[s.Start:s.End]
}

// Select selects a span, widened to whole clusters, and reveals it.
func (e *Editor) Select(s report.Span) {
	s = e.doc.whole(s)
	e.setCursor(cursor{anchor: s.Start, caret: s.End})
	e.Reveal(s)
}

func (e *Editor) selectAll() { e.setCursor(cursor{caret: len(e.doc.text)}) }

func (e *Editor) setCursor(c cursor) {
	e.cursor, e.history.typing = c, false
	e.finder.showCount()
	e.sheet.Refresh()
}

// moveTo moves the caret, and with it the anchor unless the selection is being extended.
func (e *Editor) moveTo(c cursor, extend bool) {
	if extend {
		c.anchor = e.cursor.anchor
	}
	e.setCursor(c)
	e.followCaret()
}

func (e *Editor) caretRow() int {
	row := e.doc.rowAt(e.cursor.caret)
	if e.cursor.atRowEnd && row > 0 && e.doc.rows[row] == e.cursor.caret {
		return row - 1
	}
	return row
}

// caretOn puts the caret at an offset, and keeps it on the given row even at its very end.
func (e *Editor) caretOn(row, offset int) cursor {
	return cursor{anchor: offset, caret: offset, atRowEnd: e.doc.rowAt(offset) > row}
}

// A motion tells where a key would take the caret.
type motion func(*Editor) cursor

func left(e *Editor) cursor           { return caretAt(e.doc.previous(e.cursor.caret)) }
func right(e *Editor) cursor          { return caretAt(e.doc.next(e.cursor.caret)) }
func wordLeft(e *Editor) cursor       { return caretAt(e.doc.wordStart(e.cursor.caret)) }
func wordRight(e *Editor) cursor      { return caretAt(e.doc.wordEnd(e.cursor.caret)) }
func up(e *Editor) cursor             { return e.rowsAway(-1) }
func down(e *Editor) cursor           { return e.rowsAway(1) }
func textStart(*Editor) cursor        { return caretAt(0) }
func textEnd(e *Editor) cursor        { return caretAt(len(e.doc.text)) }
func rowStart(e *Editor) cursor       { return caretAt(e.doc.rows[e.caretRow()]) }
func paragraphStart(e *Editor) cursor { return caretAt(e.doc.paragraphAt(left(e).caret).Start) }
func paragraphEnd(e *Editor) cursor   { return caretAt(e.doc.paragraphAt(right(e).caret).End) }

func rowEnd(e *Editor) cursor {
	row := e.caretRow()
	start, text := e.doc.row(row)
	return e.caretOn(row, start+len(text))
}

func (e *Editor) rowsAway(rows int) (c cursor) {
	column := e.cursor.column
	if column == 0 {
		column = e.doc.xOf(e.caretRow(), e.cursor.caret)
	}
	switch row := e.caretRow() + rows; {
	case row < 0:
		c = textStart(e)
	case row >= len(e.doc.rows):
		c = textEnd(e)
	default:
		_, offset := e.doc.hit(row, column)
		c = e.caretOn(row, offset)
	}
	c.column = column
	return c
}

// turnPage moves the view and the caret together, and keeps one row of the old page in sight.
func (e *Editor) turnPage(direction int, extend bool) {
	rows := direction * max(int(e.viewport.Size().Height/e.doc.font.rowHeight)-1, 1)
	e.scrollTo(e.viewport.Offset.Y + float32(rows)*e.doc.font.rowHeight)
	e.moveTo(e.rowsAway(rows), extend)
}
