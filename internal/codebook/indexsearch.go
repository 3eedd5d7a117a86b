package codebook

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

func lowerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Search returns the places of the terms that, with the terms above them, have the start of every typed word.
// Those under a main term that starts with a typed word come first, and of those the shallowest.
func (ix *Index) Search(text string, limit int) []int {
	const mostWords, elsewhere = 16, 100
	words := lowerWords(text)
	words = words[:min(len(words), mostWords)]
	all := 1<<len(words) - 1
	type match struct{ at, cost int }
	var matches []match
	above, mainCost := []int{0}, 0 // for each level, the typed words seen before it
	for at, term := range ix.Terms {
		above = above[:min(len(above), term.Level+1)]
		before, title := above[len(above)-1], strings.ToLower(term.Title)
		seen := before
		if term.Level == 0 {
			mainCost = elsewhere
		}
		for i, word := range words {
			if !strings.Contains(title, word) {
				continue
			}
			for place, printed := range lowerWords(title) {
				if strings.HasPrefix(printed, word) {
					seen |= 1 << i
					if term.Level == 0 && place == 0 {
						mainCost = min(mainCost, len(printed)-len(word), 1)
					}
				}
			}
		}
		if above = append(above, seen); seen == all && before != all {
			matches = append(matches, match{at, mainCost + term.Level})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.cost, b.cost) })
	var found []int
	for _, m := range matches[:min(len(matches), limit)] {
		found = append(found, m.at)
	}
	return found
}
