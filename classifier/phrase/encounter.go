package phrase

import (
	"strings"
	"sync"

	"icdesk/assets/codebooks"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// encounterSign is words that call for a 7th character other than the first encounter's.
type encounterSign struct {
	character report.Code
	anywhere  bool // in the report, and not just in the injury's clause
	terms     []analysis.Term
}

var encounterSigns = sync.OnceValue(func() []encounterSign {
	var signs []encounterSign
	for _, cells := range codebooks.Rules("encounters") {
		for words := range strings.SplitSeq(cells[2], ";") {
			signs = append(signs, encounterSign{report.Code(cells[0]), cells[1] == "report", concept.Literal().TermsOf(words)})
		}
	}
	return signs
})

// signed is a sign that a clause shows.
type signed struct {
	encounterSign
	view   *clauseView
	tokens source.TokenSet
	senses senseSet
}

// findSigns lists the signs that the report asserts outside its plan, in the order of their table.
func (f *finding) findSigns() (all []signed) {
	for _, sign := range encounterSigns() {
		for _, v := range f.views {
			if v.Section == analysis.Plan || !v.mayHave(sign.terms[0]) {
				continue
			}
			for start := range v.Senses {
				if s, found := v.signAt(sign, start); found && !f.Assert(v.number, s.tokens).Has(analysis.Negated|analysis.Uncertain|analysis.Hypothetical) &&
					!f.Context.Cue(v.First+s.tokens.First()) { // "healed" is no healing
					all = append(all, s)
				}
			}
		}
	}
	return all
}

func (v *clauseView) signAt(sign encounterSign, at int) (signed, bool) {
	s := signed{encounterSign: sign, view: v}
	for _, term := range sign.terms {
		for at < len(v.Senses) && !v.Senses[at].Stated() {
			at++
		}
		if at == len(v.Senses) || v.Senses[at].Term != term {
			return s, false
		}
		s.tokens, s.senses = s.tokens|v.TokensOf(v.Senses[at]), s.senses.with(v.rests[at])
		at++
	}
	return s, true
}

// setEncounter gives a first encounter's code the 7th character that the report calls for.
func (f *finding) setEncounter(v *clauseView, c *claim) {
	first, isFirst := strings.CutSuffix(string(c.code), "A")
	if !isFirst || len(c.code) != len("S72.001A") {
		return
	}
	for _, sign := range f.signs() {
		code := report.Code(first) + sign.character
		near := sign.view == v
		if (near || sign.anywhere) && f.Book.Standing(code) == codebook.Valid {
			if c.code = code; near {
				c.Tokens, c.senses = c.Tokens|sign.tokens, c.senses.with(sign.senses)
			}
			return
		}
	}
}
