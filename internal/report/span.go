package report

import (
	"slices"
	"strings"
)

// Span is a stretch of a report's text in bytes, end exclusive.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Overlaps reports whether the two spans share a byte.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// Evidence is one mention that supports a code. Its parts are in text order, and there is at least one.
type Evidence struct {
	Code  Code   `json:"code"`
	Parts []Span `json:"parts"`
	// Changed is set once an edit has touched the words, which may no longer support the code.
	Changed bool `json:"changed,omitempty"`
}

// Extent runs from the start of the first part to the end of the last.
func (e Evidence) Extent() Span { return Span{e.Parts[0].Start, e.Parts[len(e.Parts)-1].End} }

// Words quotes the mention from its report's text.
func (e Evidence) Words(text string) string {
	words := make([]string, len(e.Parts))
	for i, part := range e.Parts {
		words[i] = text[part.Start:part.End]
	}
	return strings.Join(words, " … ")
}

// Join makes one mention of several that have the same code.
func Join(mentions []Evidence) Evidence {
	var parts []Span
	for _, mention := range mentions {
		parts = append(parts, mention.Parts...)
	}
	slices.SortFunc(parts, func(a, b Span) int { return a.Start - b.Start })
	joined := Evidence{Code: mentions[0].Code, Parts: parts[:1]}
	for _, part := range parts[1:] {
		if last := &joined.Parts[len(joined.Parts)-1]; part.Start <= last.End {
			last.End = max(last.End, part.End)
		} else {
			joined.Parts = append(joined.Parts, part)
		}
	}
	return joined
}
