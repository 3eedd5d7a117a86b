package phrase

import (
	"slices"
	"strings"
	"sync"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
)

// homonymReach is how many tokens away a word can give another its meaning.
const homonymReach = 6

// homonyms has, for the terms of homonyms.txt, the words beside which they name no condition.
var homonyms = sync.OnceValue(func() map[analysis.Term][]analysis.Term {
	all := map[analysis.Term][]analysis.Term{}
	for _, line := range languages.Lines(string(analysis.English), "homonyms") {
		words, company, _ := strings.Cut(line, ">")
		for _, term := range concept.Literal().TermsOf(words) {
			for word := range strings.FieldsSeq(company) {
				all[term] = append(all[term], analysis.For(analysis.English).Stem(word))
				if terms := concept.Literal().TermsOf(word); len(terms) == 1 {
					all[term] = append(all[term], terms[0])
				}
			}
		}
	}
	return all
})

// meansOtherwise reports whether the words around a lone word give it another meaning: "depression of the tibial plateau".
func (v *clauseView) meansOtherwise(word concept.Sense) bool {
	company := homonyms()[word.Term]
	return company != nil && slices.ContainsFunc(v.Senses, func(s concept.Sense) bool {
		between := (v.TokensOf(s) | v.TokensOf(word)).Extent()
		return s.First != word.First && between.Len() <= homonymReach+1 && between&(between-1)&v.broken == 0 &&
			(slices.Contains(company, s.Term) || slices.Contains(company, v.tokens[s.First].Term))
	})
}
