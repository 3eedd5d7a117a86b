package report

import (
	"strings"
	"unicode/utf8"
)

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
