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

// oneEditAway calls visit with every string that a slip of one letter makes of word. The first letter is rarely the slip.
func oneEditAway(word string, visit func([]byte)) {
	buffer := make([]byte, 0, len(word)+1)
	try := func(head, middle, tail string) {
		visit(append(append(append(buffer[:0], head...), middle...), tail...))
	}
	const letters = "abcdefghijklmnopqrstuvwxyz"
	for at := 1; at <= len(word); at++ {
		for i := range len(letters) {
			try(word[:at], letters[i:i+1], word[at:])
			if at < len(word) {
				try(word[:at], letters[i:i+1], word[at+1:])
			}
		}
		if at < len(word) {
			try(word[:at], "", word[at+1:])
		}
		if at+1 < len(word) {
			try(word[:at], string([]byte{word[at+1], word[at]}), word[at+2:])
		}
	}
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

// likelySlip reports whether a word that is one edit from a known one is more likely a slip than a word of its own.
// It is if it only lacks a letter, or has the same consonants, perhaps swapped or doubled. "Mitosis" is not "miosis".
func likelySlip(word, known string) bool {
	consonants := func(s string) []byte {
		letters := slices.DeleteFunc([]byte(s), func(letter byte) bool { return strings.IndexByte("aeiouy", letter) >= 0 })
		slices.Sort(letters)
		return slices.Compact(letters)
	}
	return len(word) < len(known) || slices.Equal(consonants(word), consonants(known))
}
