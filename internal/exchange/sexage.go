package exchange

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"icdesk/internal/report"
	"icdesk/internal/table"
)

const maxAge = 150

// ageScalar is a scalar that is written as a number.
type ageScalar scalar

func (a *ageScalar) UnmarshalJSON(data []byte) error { return (*scalar)(a).UnmarshalJSON(data) }
func (a ageScalar) MarshalJSON() ([]byte, error)     { return []byte(a), nil }

var agePattern = regexp.MustCompile(`^[>≥]?\s*(\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?)\+?[\s\p{Zs}]*([\pL./]*)`)

func parseAge(written string) (*int, error) {
	if written == "" {
		return nil, nil
	}
	narrow := width.Fold.String(written)
	if strings.ReplaceAll(narrow, " ", "") == "<1" {
		return new(0), nil
	}
	if match := agePattern.FindStringSubmatch(narrow); match != nil && (match[0] == narrow || match[2] != "") {
		count, _ := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64)
		if perYear := unitsPerYear(table.Fold(match[2])); perYear > 0 && count/perYear <= maxAge {
			return new(int(count / perYear)), nil
		}
	}
	return nil, fmt.Errorf("%s is not an age; use whole years, or a form like 6 months", quote(written))
}

// unitsPerYear is zero for an unknown unit, or one such as "j" that is years in one language and days in another.
func unitsPerYear(unit string) float64 {
	if unit == "" {
		return 1
	}
	found := 0.0
	for _, language := range languages() {
		for _, known := range language.AgeUnits {
			if abbreviates(unit, known.Words) {
				if found != 0 && found != known.PerYear {
					return 0
				}
				found = known.PerYear
			}
		}
	}
	return found
}

func abbreviates(short string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, short) })
}

// sexLetters holds the pairs of letters, such as F and M, that a file may be using.
type sexLetters []map[string]string

// sexLettersFor picks the pairs that explain most of a column's letters, preferring its header's languages.
func sexLettersFor(header string, seen map[string]bool) sexLetters {
	var best sexLetters
	bestFit := 0
	for _, language := range languages() {
		for _, pair := range language.SexLetters {
			fit := 0
			if slices.Contains(language.Columns[string(sexField)], table.Fold(header)) {
				fit++
			}
			for letter := range pair {
				if seen[letter] {
					fit += 2
				}
			}
			if fit > bestFit {
				best, bestFit = nil, fit
			}
			if fit == bestFit {
				best = append(best, pair)
			}
		}
	}
	return best
}

// parse leaves the sex unknown unless the word, or the letter in every possible pair, is clear.
func (pairs sexLetters) parse(written string) report.Sex {
	if written == "" {
		return ""
	}
	written = table.Fold(written)
	for _, language := range languages() {
		for sex, words := range language.Sexes {
			if slices.Contains(words, written) {
				return report.Sex(sex)
			}
		}
	}
	if len(pairs) == 0 || slices.ContainsFunc(pairs, func(pair map[string]string) bool { return pair[written] != pairs[0][written] }) {
		return ""
	}
	return report.Sex(pairs[0][written])
}
