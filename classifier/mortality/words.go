package mortality

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// word is a run of letters, or of digits.
type word struct {
	report.Span
	form string // folded
}

func (w word) isNumber() bool { return w.form != "" && w.form[0] >= '0' && w.form[0] <= '9' }

func wordsOf(text string) []word {
	const gap, letter, digit = 0, 1, 2
	words := make([]word, 0, len(text)/6+2)
	start, current := 0, gap
	finish := func(end int) {
		if current != gap {
			words = append(words, word{report.Span{Start: start, End: end}, analysis.Fold(text[start:end])})
		}
	}
	for at, r := range text {
		kind := gap
		if r >= '0' && r <= '9' {
			kind = digit
		} else if unicode.IsLetter(r) || current == letter && unicode.In(r, unicode.Mn, unicode.Cf) {
			kind = letter
		}
		if kind != current {
			finish(at)
			start, current = at, kind
		}
	}
	finish(len(text))
	return words
}

// pattern is the words of a phrase. One that ends in * stands for every word that begins so.
type pattern []string

func fits(wanted, form string) bool {
	if last := len(wanted) - 1; wanted[last] == '*' {
		return strings.HasPrefix(form, wanted[:last])
	}
	return wanted == form
}

// begins reports whether the words start with the pattern.
func (p pattern) begins(words []word) bool {
	return len(words) >= len(p) && slices.EqualFunc(p, words[:len(p)], func(wanted string, w word) bool { return fits(wanted, w.form) })
}

// among returns the pattern's words if all are there, in any order.
func (p pattern) among(words []word) []report.Span {
	var room [8]report.Span
	found := room[:0]
	for _, wanted := range p {
		at := slices.IndexFunc(words, func(w word) bool { return fits(wanted, w.form) && !slices.Contains(found, w.Span) })
		if at < 0 {
			return nil
		}
		found = append(found, words[at].Span)
	}
	return slices.Clone(found)
}

// phrases finds patterns, each with what it means, by the start of their first words.
type phrases[T any] map[string][]meaning[T]

type meaning[T any] struct {
	pattern
	value T
}

func initial(form string) string { return form[:min(len(form), 3)] }

// add takes a list that is set apart by semicolons. Longer patterns are tried first.
func (ps phrases[T]) add(list string, value T) {
	for phrase := range strings.SplitSeq(list, ";") {
		if p := pattern(strings.Fields(analysis.Fold(phrase))); len(p) > 0 {
			key := initial(p[0])
			ps[key] = append(ps[key], meaning[T]{p, value})
			slices.SortStableFunc(ps[key], func(a, b meaning[T]) int { return cmp.Compare(len(b.pattern), len(a.pattern)) })
		}
	}
}

// leading returns the meaning and the length of the longest phrase that the words start with.
func (ps phrases[T]) leading(words []word) (value T, length int) {
	if len(words) > 0 {
		for _, m := range ps[initial(words[0].form)] {
			if m.begins(words) {
				return m.value, len(m.pattern)
			}
		}
	}
	return value, 0
}

// each calls found for every phrase whose words are all there.
func (ps phrases[T]) each(words []word, found func(value T, at []report.Span)) {
	for _, w := range words {
		for _, m := range ps[initial(w.form)] {
			if fits(m.pattern[0], w.form) {
				if at := m.among(words); at != nil {
					found(m.value, at)
				}
			}
		}
	}
}
