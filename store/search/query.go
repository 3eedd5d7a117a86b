package search

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/search/query"

	"icdesk/internal/report"
)

// Query asks for the reports that meet all of its conditions. Empty ones hold for every report.
type Query struct {
	// Text holds words, "quoted phrases" and fuzzy~ words, which must all match.
	// The id of a report or of its patient matches too. Nothing else is syntax.
	Text string
	// Codes are starts of codes (K35.8) or ranges (K35-K38). The report has a code in any of them.
	Codes    []string
	From, To report.Date // inclusive; with either, undated reports are left out
	Coder    string
	Statuses []report.Status
	// Offset and Limit choose a page of the hits. A Limit of 0 means DefaultLimit.
	Offset, Limit int
}

// DefaultLimit is the size of a page when the query gives none.
const DefaultLimit = 100

const (
	maxQueryLetters = 1000
	// idBoost puts the report that has an id before those that mention it.
	idBoost = 100
	// afterAll sorts after every term that starts with what precedes it.
	afterAll = string(utf8.MaxRune)
)

var (
	quotes    = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`)
	codeRange = regexp.MustCompile(`^\s*(\pL?\d[\w.,/]*)\s*[-–—]\s*(\pL?\d[\w.,/]*)\s*$`)
)

// textQuery returns nil for blank text.
func (r *Reports) textQuery(text string) (query.Query, error) {
	if utf8.RuneCountInString(text) > maxQueryLetters {
		return nil, fmt.Errorf("the search is longer than %d characters; use fewer words", maxQueryLetters)
	}
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	var all []query.Query
	for i, stretch := range strings.Split(quotes.Replace(text), `"`) {
		parts := strings.Fields(stretch)
		if quoted := i%2 == 1; quoted {
			parts = []string{stretch}
		}
		for _, part := range parts {
			if words := r.wordsQuery(part); words != nil {
				all = append(all, anyOf(words, idQuery(part)))
			}
		}
	}
	// An id can hold spaces or quotes.
	return anyOf(query.NewConjunctionQuery(all), idQuery(text)), nil
}

// wordsQuery matches the words of part next to each other. It returns nil if there are none.
func (r *Reports) wordsQuery(part string) query.Query {
	tokens := r.analyzer.Analyze(part).Tokens
	if len(tokens) == 0 {
		return nil
	}
	stems := make([]string, len(tokens))
	for i, token := range tokens {
		stems[i] = token.Stem
	}
	if !strings.HasSuffix(part, "~") {
		if len(stems) == 1 {
			return termQuery(textField, stems[0])
		}
		return query.NewPhraseQuery(stems, textField)
	}
	all := make([]query.Query, len(tokens))
	for i, stem := range stems {
		fuzzy := query.NewFuzzyQuery(stem)
		fuzzy.SetField(textField)
		fuzzy.SetFuzziness(slipsAllowed(tokens[i].Form))
		all[i] = fuzzy
	}
	return query.NewConjunctionQuery(all)
}

// slipsAllowed is the edit distance within which a word still counts as misspelt.
func slipsAllowed(word string) int { return min(utf8.RuneCountInString(word)/3, 2) }

func idQuery(id string) query.Query {
	q := termQuery(idField, nameTerm(id))
	q.SetBoost(idBoost)
	return q
}

// filters returns the conditions other than the text.
func (q Query) filters() []query.Query {
	var all, codes, statuses []query.Query
	for _, typed := range q.Codes {
		first, last := codeTerm(typed), codeTerm(typed)
		if ends := codeRange.FindStringSubmatch(typed); ends != nil {
			first, last = codeTerm(ends[1]), codeTerm(ends[2])
		}
		if first > last+afterAll {
			first, last = last, first
		}
		if first != "" {
			codes = append(codes, rangeQuery(codeField, first, last))
		}
	}
	for _, status := range q.Statuses {
		statuses = append(statuses, termQuery(statusField, string(status)))
	}
	for _, choices := range [][]query.Query{codes, statuses} {
		if len(choices) > 0 {
			all = append(all, anyOf(choices...))
		}
	}
	if q.From != "" || q.To != "" {
		all = append(all, rangeQuery(dateField, string(q.From), string(q.To)))
	}
	if coder := nameTerm(q.Coder); coder != "" {
		all = append(all, termQuery(coderField, coder))
	}
	return all
}

func anyOf(choices ...query.Query) query.Query { return query.NewDisjunctionQuery(choices) }

func termQuery(field, term string) *query.TermQuery {
	q := query.NewTermQuery(term)
	q.SetField(field)
	return q
}

// rangeQuery matches from first up to all that starts with last.
func rangeQuery(field, first, last string) query.Query {
	q := query.NewTermRangeQuery(first, last+afterAll)
	q.SetField(field)
	return q
}
