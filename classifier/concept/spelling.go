package concept

import (
	"slices"
	"strings"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
)

// speller reduces a word to a skeleton that its cognates in other languages share:
// "hipertensión", "hypertensie" and "hypertension" all come to one.
type speller [][2]string

func spellerFor(language analysis.Language) speller {
	var lines []string
	if language != analysis.English {
		lines = languages.Lines(string(language), "cognates")
	}
	var s speller
	eachRule(append(lines, languages.Lines(string(analysis.English), "cognates")...), func(from, to string) {
		s = append(s, [2]string{from, to})
	})
	return s
}

func (s speller) skeleton(form string) string {
	word := "^" + form + "$"
	for _, change := range s {
		if strings.Contains(word, change[0]) {
			word = strings.ReplaceAll(word, change[0], change[1])
		}
	}
	return strings.TrimRight(string(slices.Compact([]byte(word[1:]))), "aeiou$")
}

// likeness counts the letters that two words share at their starts and at their ends, less the difference in length.
func likeness(a, b string) int {
	shorter, head, tail := min(len(a), len(b)), 0, 0
	for head < shorter && a[head] == b[head] {
		head++
	}
	for tail < shorter-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head + tail - (max(len(a), len(b)) - shorter)
}
