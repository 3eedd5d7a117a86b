package editor

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"icdesk/internal/report"
)

// folded is a text without case or accents, and with each run of white space as one space,
// so that a phrase is found across a line break.
type folded struct {
	original, text string
	sources        []int32 // for each byte of text, where its cluster starts in original
}

func fold(original string) folded {
	text, sources := make([]byte, 0, len(original)), make([]int32, 0, len(original))
	known, caser := map[string]string{}, cases.Fold()
	for at, cluster := range clusters(original) {
		plain, ok := known[cluster]
		if !ok {
			plain = strings.Map(plainRune, caser.String(norm.NFKD.String(cluster)))
			known[cluster] = plain
		}
		for _, b := range []byte(plain) {
			if b != ' ' || len(text) == 0 || text[len(text)-1] != ' ' {
				text, sources = append(text, b), append(sources, int32(at))
			}
		}
	}
	return folded{original, string(text), sources}
}

func plainRune(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Mn, unicode.Cf):
		return -1
	}
	return r
}

// find returns the matches in order, as whole clusters of the original that do not overlap.
func (f folded) find(query string) (matches []report.Span) {
	query = fold(query).text
	for from := 0; query != ""; {
		at := strings.Index(f.text[from:], query)
		if at < 0 {
			break
		}
		start := int(f.sources[from+at])
		from += at + len(query)
		last := int(f.sources[from-1])
		if len(matches) == 0 || start >= matches[len(matches)-1].End {
			matches = append(matches, report.Span{Start: start, End: last + len(firstCluster(f.original[last:]))})
		}
	}
	return matches
}
