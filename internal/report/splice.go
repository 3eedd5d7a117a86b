package report

import (
	"strings"
	"unicode/utf8"
)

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

// Pieces divides a splice at the stretches that it leaves alone, as when two distant edits are saved together.
// Applied in order, the pieces do what the splice does.
func (s Splice) Pieces() []Splice {
	const deepest = 10
	return s.appendPieces(nil, deepest)
}

func (s Splice) appendPieces(pieces []Splice, depth int) []Splice {
	if s.Removed == "" && s.Inserted == "" {
		return pieces
	}
	old, now := s.anchor()
	if old < 0 || depth == 0 {
		return append(pieces, s)
	}
	head, tail := Diff(s.Removed[:old], s.Inserted[:now]), Diff(s.Removed[old:], s.Inserted[now:])
	head.Start, tail.Start = head.Start+s.Start, tail.Start+s.Start+now
	return tail.appendPieces(head.appendPieces(pieces, depth-1), depth-1)
}

// anchor finds a stretch that stands exactly once in both the removed and the inserted text, or returns -1.
func (s Splice) anchor() (old, now int) {
	const probes = 8
	shorter := s.Removed
	if len(s.Inserted) < len(shorter) {
		shorter = s.Inserted
	}
	for _, length := range [...]int{64, 8} {
		for probe := 0; probe < probes && length <= len(shorter); probe++ {
			at := (len(shorter) - length) * ((probe + probes/2) % probes) / (probes - 1) // the middle first
			for at > 0 && !utf8.RuneStart(shorter[at]) {
				at--
			}
			stretch := shorter[at : at+length]
			if old, now = onlyPlace(s.Removed, stretch), onlyPlace(s.Inserted, stretch); old >= 0 && now >= 0 {
				return old, now
			}
		}
	}
	return -1, -1
}

func onlyPlace(text, stretch string) int {
	at := strings.Index(text, stretch)
	if at < 0 || strings.Contains(text[at+1:], stretch) {
		return -1
	}
	return at
}
