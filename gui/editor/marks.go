package editor

import (
	"strings"

	"icdesk/internal/report"
)

// Style is how marked words are drawn. No two differ by colour alone.
type Style int

// The styles of marks.
const (
	Evidence   Style = iota // supports a suggestion: underlined
	Selected                // supports the current suggestion: boxed
	Accepted                // supports a code on the report: underlined twice
	Changed                 // evidence whose words were edited: dashes below
	Suppressed              // a mention that does not count: struck through
	Shared                  // in common with another report: a thick line below
)

// Mark draws a span in a style. ID is for the caller.
type Mark struct {
	Span  report.Span
	Style Style
	ID    string
}

// placedMark is a mark with the words that it was set on.
type placedMark struct {
	Mark
	words string
}

// SetMarks replaces the marks. Until the next call they follow edits, and Evidence, Selected and
// Accepted turn to Changed for as long as their words differ. Marks outside the text are dropped.
func (e *Editor) SetMarks(marks []Mark) {
	e.marks = e.marks[:0]
	for _, m := range marks {
		if m.Span = e.doc.whole(m.Span); m.Span.Start < m.Span.End {
			e.marks = append(e.marks, placedMark{m, e.doc.text[m.Span.Start:m.Span.End]})
		}
	}
	e.sheet.Refresh()
}

// Marks returns the marks as they are now drawn, without those whose words were all deleted.
func (e *Editor) Marks() []Mark {
	var marks []Mark
	for _, m := range e.marks {
		if m.Span.Start == m.Span.End {
			continue
		}
		isEvidence := m.Style == Evidence || m.Style == Selected || m.Style == Accepted
		if isEvidence && e.doc.text[m.Span.Start:m.Span.End] != m.words {
			m.Style = Changed
		}
		marks = append(marks, m.Mark)
	}
	return marks
}

// follow moves the mark after the span replaced gave way to inserted bytes, which made text.
func (m *placedMark) follow(replaced report.Span, inserted int, text string) {
	s, newEnd := &m.Span, replaced.Start+inserted
	shift := newEnd - replaced.End
	switch {
	case s.Start > replaced.End || s.Start == replaced.End && s.Start < s.End:
		s.Start, s.End = s.Start+shift, s.End+shift
	case s.End > replaced.Start:
		s.Start, s.End = min(s.Start, replaced.Start), max(s.End+shift, newEnd)
	}
	if text[s.Start:s.End] == m.words || s.End < replaced.Start || s.Start > newEnd {
		return
	}
	// The words may be back, by undo or by typing, within the mark or across its edge.
	from, to := max(min(s.Start, replaced.Start, s.End-len(m.words)), 0), min(max(s.End, newEnd, s.Start+len(m.words)), len(text))
	if strings.HasPrefix(text[s.Start:], m.words) {
		from = s.Start
	}
	if at := strings.Index(text[from:to], m.words); at >= 0 {
		s.Start, s.End = from+at, from+at+len(m.words)
	}
}

// markAt finds the shortest mark on the byte at offset.
func (e *Editor) markAt(offset int) (best Mark, found bool) {
	for _, m := range e.Marks() {
		shorter := !found || m.Span.End-m.Span.Start < best.Span.End-best.Span.Start
		if shorter && m.Span.Overlaps(report.Span{Start: offset, End: offset + 1}) {
			best, found = m, true
		}
	}
	return best, found
}
