package concept

import (
	"slices"
	"sync"

	"icdesk/classifier/analysis"
)

type spreadWords struct{ metastasis, spread, malignant analysis.Term }

var spreading = sync.OnceValue(func() spreadWords {
	terms := Literal().TermsOf
	return spreadWords{terms("metastasis")[0], terms("spread")[0], terms("malignant")[0]}
})

// readSpread gives the "to" of "metastatic colon cancer to the liver" and "cancer that has spread to the liver"
// the sense of a metastasis, since it is the word that the secondary site goes with.
func (r *Reader) readSpread(senses []Sense, tokens []analysis.Token) []Sense {
	const reach = 6 // tokens
	words := spreading()
	for i := 0; i < len(senses); i++ {
		last := senses[i]
		to := last.Last + 1
		if last.Term != words.malignant && last.Term != words.spread || int(to) == len(tokens) || tokens[to].Form != "to" || tokens[to].Gap != analysis.Space {
			continue
		}
		var spreads, malignant bool
		for i+1 < len(senses) && senses[i+1].First < to {
			i++
		}
		for at := i; at >= 0 && senses[at].Last >= to-reach; at-- {
			spreads = spreads || senses[at].Term == words.spread || senses[at].Term == words.metastasis && senses[at].Last < last.First
			malignant = malignant || senses[at].Term == words.malignant
		}
		if spreads && malignant {
			senses = slices.Insert(senses, i+1, r.imply([]Sense{{Term: words.metastasis, First: to, Last: to}})...)
		}
	}
	return senses
}
