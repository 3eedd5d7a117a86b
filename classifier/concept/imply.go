package concept

import (
	"slices"
	"sync"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
)

// implication is a line of implies.txt, filed under the first of its terms.
type implication struct {
	with []analysis.Term // the others, which must be close by
	adds []analysis.Term
}

var (
	literalOnce sync.Once
	literal     *Reader
)

// Literal is the reader for English that is spelled right, such as the code book's. It guesses nothing.
func Literal() *Reader {
	literalOnce.Do(func() {
		literal = newReader(analysis.English, nil, nil)
		literal.implications = map[analysis.Term][]implication{}
		eachRule(languages.Lines(string(analysis.English), "implies"), func(form, meanings string) {
			if terms := literal.TermsOf(form); len(terms) > 0 {
				literal.implications[terms[0]] = append(literal.implications[terms[0]], implication{terms[1:], literal.TermsOf(meanings)})
			}
		})
	})
	return literal
}

// imply adds, after each sense, those that it entails.
func (r *Reader) imply(senses []Sense) []Sense {
	all := make([]Sense, 0, len(senses)+len(senses)/8)
	for i, sense := range senses {
		all = append(all, sense)
		for _, rule := range r.implications[sense.Term] {
			near := senses[max(0, i-len(rule.with)):min(len(senses), i+len(rule.with)+1)]
			lacks := func(term analysis.Term) bool {
				return !slices.ContainsFunc(near, func(s Sense) bool { return s.Term == term })
			}
			if slices.ContainsFunc(rule.with, lacks) {
				continue
			}
			for _, term := range rule.adds {
				all = append(all, Sense{Term: term, First: sense.First, Last: sense.Last, Kind: max(Implied, sense.Kind), Entailed: true})
			}
		}
	}
	return all
}
