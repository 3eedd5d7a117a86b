package exchange

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"icdesk/internal/report"
)

var errBackwards = errors.New("its end must come after its start")

// Mention is a stretch of text as files give it: in code points, end exclusive.
type Mention struct {
	Start int      `json:"start"`
	End   int      `json:"end"`
	Parts [][2]int `json:"parts,omitempty"` // only when it is in pieces
}

func (m Mention) pieces() [][2]int {
	if len(m.Parts) == 0 {
		return [][2]int{{m.Start, m.End}}
	}
	return m.Parts
}

// Offsets converts between the bytes and the code points of one text.
type Offsets struct {
	length int   // in code points
	starts []int // the byte at which each code point starts, then the end; nil for ASCII
}

// NewOffsets prepares the conversion for text.
func NewOffsets(text string) Offsets {
	o := Offsets{length: utf8.RuneCountInString(text)}
	if o.length < len(text) {
		o.starts = make([]int, 0, o.length+1)
		for at := range text {
			o.starts = append(o.starts, at)
		}
		o.starts = append(o.starts, len(text))
	}
	return o
}

// Mention converts byte spans, in text order, to one mention.
func (o Offsets) Mention(parts []report.Span) Mention {
	if len(parts) == 0 {
		return Mention{}
	}
	m := Mention{Start: o.codePoint(parts[0].Start), End: o.codePoint(parts[len(parts)-1].End)}
	if len(parts) > 1 {
		for _, part := range parts {
			m.Parts = append(m.Parts, [2]int{o.codePoint(part.Start), o.codePoint(part.End)})
		}
	}
	return m
}

func (o Offsets) codePoint(at int) int {
	if o.starts == nil {
		return at
	}
	point, _ := slices.BinarySearch(o.starts, at)
	return point
}

// spans is the inverse of Mention. Empty parts are dropped, except where an edit has deleted the words.
func (o Offsets) spans(m Mention, mayBeEmpty bool) ([]report.Span, error) {
	var spans []report.Span
	for _, part := range m.pieces() {
		start, end := part[0], part[1]
		if start < 0 || end > o.length {
			return nil, fmt.Errorf("%d to %d is outside the text of %d characters; offsets count Unicode code points", start, end, o.length)
		}
		if end < start {
			return nil, errBackwards
		}
		if end == start && !mayBeEmpty {
			continue
		}
		if o.starts != nil {
			start, end = o.starts[start], o.starts[end]
		}
		spans = append(spans, report.Span{Start: start, End: end})
	}
	if len(spans) == 0 {
		return nil, errBackwards
	}
	slices.SortStableFunc(spans, func(a, b report.Span) int { return a.Start - b.Start })
	return spans, nil
}
