package phrase

import (
	"slices"
	"strings"
	"sync"

	"icdesk/assets/codebooks"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// organ is a row of sides.txt.
type organ struct {
	codes []codebook.Range
	names [][]analysis.Term
}

var organs = sync.OnceValue(func() (all []*organ) {
	for _, cells := range codebooks.Rules("sides") {
		o := &organ{codes: codebook.ParseRanges(cells[0])}
		for name := range strings.SplitSeq(cells[1], ";") {
			o.names = append(o.names, concept.Literal().TermsOf(name))
		}
		all = append(all, o)
	}
	return all
})

// organsByLetter spares most codes the search.
var organsByLetter = sync.OnceValue(func() (all [256][]*organ) {
	for _, o := range organs() {
		for _, r := range o.codes {
			if letter := r.First[0]; !slices.Contains(all[letter], o) {
				all[letter] = append(all[letter], o)
			}
		}
	}
	return all
})

// sideOfOrgan returns the side of a code's organ, if the report finds something on one side only.
func (f *finding) sideOfOrgan(code report.Code) side {
	for _, o := range organsByLetter()[code[0]] {
		if !codebook.InAny(o.codes, code) {
			continue
		}
		if _, known := f.organSides[o]; !known {
			f.organSides[o] = f.findSide(o)
		}
		return f.organSides[o]
	}
	return noSide
}

func (f *finding) findSide(o *organ) side {
	const longestName = 2 // tokens after the side
	found := noSide
	for _, v := range f.views {
		for _, sense := range v.Senses {
			s := sideOf(sense.Term)
			if s == noSide || sense.Entailed || f.Context.At(int(sense.First)).Has(analysis.Negated|analysis.Family|analysis.SomeoneElse) {
				continue
			}
			near := v.item(v.TokensOf(sense), longestName)
			lacks := func(term analysis.Term) bool {
				return !slices.ContainsFunc(v.Senses, func(other concept.Sense) bool {
					// English puts the side first; other languages often last.
					return other.Term == term && v.TokensOf(other).Within(near) && (other.First >= sense.First || !v.english)
				})
			}
			if !slices.ContainsFunc(o.names, func(name []analysis.Term) bool { return !slices.ContainsFunc(name, lacks) }) {
				continue
			}
			if s == bilateral || found != noSide && found != s || f.Context.At(int(sense.First)).Has(analysis.Historical) {
				return noSide
			}
			found = s
		}
	}
	return found
}
