package report

import (
	"slices"
	"strings"
	"unicode/utf8"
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

// Splice is one edit of a text: at Start, Removed gave way to Inserted.
type Splice struct {
	Start    int    `json:"start"`
	Removed  string `json:"removed,omitempty"`
	Inserted string `json:"inserted,omitempty"`
}

// Diff returns the smallest single splice, on whole characters, that turns before into after.
func Diff(before, after string) Splice {
	inside := func(text string, at int) bool { return at < len(text) && !utf8.RuneStart(text[at]) }
	shorter := min(len(before), len(after))
	head := 0
	for head < shorter && before[head] == after[head] {
		head++
	}
	for head > 0 && (inside(before, head) || inside(after, head)) {
		head--
	}
	tail := 0
	for tail < shorter-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	for tail > 0 && inside(before, len(before)-tail) {
		tail--
	}
	return Splice{Start: head, Removed: before[head : len(before)-tail], Inserted: after[head : len(after)-tail]}
}

// Revert returns the text as it was before the splice.
func (s Splice) Revert(text string) string {
	return text[:s.Start] + s.Removed + text[s.Start+len(s.Inserted):]
}

// Move makes evidence follow the splice, in place, and flags whatever the splice cut into.
func (s Splice) Move(evidence []Evidence) {
	for _, piece := range s.Pieces() {
		piece.move(evidence)
	}
}

func (s Splice) move(evidence []Evidence) {
	oldEnd, newEnd := s.Start+len(s.Removed), s.Start+len(s.Inserted)
	for i := range evidence {
		for j := range evidence[i].Parts {
			part := &evidence[i].Parts[j]
			switch {
			case part.End <= s.Start:
			case part.Start >= oldEnd:
				part.Start += newEnd - oldEnd
				part.End += newEnd - oldEnd
			default:
				part.Start = min(part.Start, s.Start)
				part.End = max(part.End+newEnd-oldEnd, newEnd)
				evidence[i].Changed = true
			}
		}
	}
}
