package search

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// What it costs, in the units of a name's weight, that a title's word is not the very one typed.
const (
	inflectedCost = 40
	completedCost = 60
	correctedCost = 100
)

// Search returns up to limit codes, the best first. The text is the start of a code, words of a
// title or synonym of which any may be unfinished or abbreviated, or both ("S72 left").
func (c *Codes) Search(text string, limit int) []report.Code {
	text = strings.TrimSpace(text)
	if utf8.RuneCountInString(text) > maxQueryLetters {
		return nil
	}
	var found []report.Code
	listed := map[int32]bool{}
	list := func(code int32) {
		if len(found) < limit && !listed[code] {
			listed[code] = true
			found = append(found, c.codes[code].code)
		}
	}
	first, end := c.startingWith(text)
	for code := first; code < end; code++ {
		list(code)
	}
	for _, text := range slices.Compact([]string{c.spellOut(text), text}) {
		if start, words, both := strings.Cut(text, " "); both {
			if first, end := c.startingWith(start); first < end {
				for _, match := range c.rank(words, first, end) {
					list(match.code)
				}
			}
		}
		for _, match := range c.rank(text, 0, int32(len(c.codes))) {
			list(match.code)
		}
	}
	return found
}

// startingWith returns the stretch of c.codes that starts as typed. Text without a digit is left to the words.
func (c *Codes) startingWith(typed string) (first, end int32) {
	if !strings.ContainsFunc(typed, unicode.IsDigit) {
		return 0, 0
	}
	from := func(term string) int32 {
		return int32(sort.Search(len(c.codes), func(i int) bool { return c.codes[i].term >= term }))
	}
	return from(codeTerm(typed)), from(codeTerm(typed) + afterAll)
}

// tally is how far one name answers the search.
type tally struct {
	words, lastWord int16 // how many typed words it has, and the latest of them, from 1
	gain, lastGain  int32
}

// rank returns the names of the codes from first to end that have the most typed words, each
// with the weight left over, the lightest first.
func (c *Codes) rank(text string, first, end int32) []name {
	tokens := c.analyzer.Analyze(text).Tokens
	tallies := make([]tally, len(c.names))
	var most int16
	for i, token := range tokens {
		const shortestStart = 3 // the A of "hepatitis A virus" is a whole word
		readings := c.readings(token.Word, i == len(tokens)-1 || utf8.RuneCountInString(token.Form) >= shortestStart)
		rarity, position := c.rarity(readings), int16(i+1)
		for word, cost := range readings {
			for _, u := range word.uses {
				if code := c.names[u.name].code; code < first || code >= end {
					continue
				}
				t, gain := &tallies[u.name], rarity+u.weight-cost
				if t.lastWord != position {
					*t = tally{t.words + 1, position, t.gain + gain, gain}
					most = max(most, t.words)
				} else if gain > t.lastGain {
					t.gain, t.lastGain = t.gain+gain-t.lastGain, gain
				}
			}
		}
	}
	var matches []name
	for i, t := range tallies {
		if t.words == most && most > 0 {
			matches = append(matches, name{c.names[i].code, c.names[i].weight - t.gain})
		}
	}
	c.favourInitial(matches)
	slices.SortFunc(matches, func(a, b name) int { return int(cmp.Or(a.weight-b.weight, a.code-b.code)) })
	return matches
}

// favourInitial lets no later encounter beat the initial one of its own code, as "sequela" would by being short.
// The matches are in the order of their codes, which puts the A first.
func (c *Codes) favourInitial(matches []name) {
	const sixCharacters = len("S52.501")
	var initial *name
	var injury report.Code
	for i, match := range matches {
		switch code := c.codes[match.code].code; {
		case len(code) != sixCharacters+1:
		case code[sixCharacters] == 'A':
			initial, injury = &matches[i], code[:sixCharacters]
		case code[:sixCharacters] == injury:
			initial.weight = min(initial.weight, match.weight)
		}
	}
}

// readings returns the title words that a typed word may stand for, each with its cost.
func (c *Codes) readings(typed *analysis.Word, unfinished bool) map[*titleWord]int32 {
	costs := map[*titleWord]int32{}
	if unfinished {
		for _, form := range c.spellings.startingWith(typed.Form) {
			costs[c.words[form]] = completedCost
		}
	}
	for _, word := range c.byStem[typed.Stem] {
		costs[word] = inflectedCost
	}
	// The book has "type 2" where coders also write "type II".
	if value := slices.Index([]string{"i", "ii", "iii", "iv", "v"}, typed.Form) + 1; value > 0 && c.words[strconv.Itoa(value)] != nil {
		costs[c.words[strconv.Itoa(value)]] = inflectedCost
	}
	if word := c.words[typed.Form]; word != nil {
		costs[word] = 0
	}
	// B13 is no misspelling of B12, nor COPD of "cold".
	const longestAbbreviation = 4
	if len(costs) == 0 && utf8.RuneCountInString(typed.Form) > longestAbbreviation && !strings.ContainsFunc(typed.Form, unicode.IsDigit) {
		for _, form := range c.spellings.near(typed.Form) {
			costs[c.words[form]] = correctedCost
		}
	}
	return costs
}

// rarity decides which typed words matter most when no name has them all.
func (c *Codes) rarity(readings map[*titleWord]int32) int32 {
	uses := 1
	for word := range readings {
		uses += len(word.uses)
	}
	return int32(headWeight * math.Log2(1+float64(len(c.names))/float64(uses)))
}
