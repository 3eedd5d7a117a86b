package phrase

import (
	"math"
	"slices"
	"strings"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
)

// reach is how many tokens a word of a phrase can stand from its weightiest one.
const reach = 10

// match is a phrase found in a clause.
type match struct {
	*phrase
	tokens  source.TokenSet
	found   uint16  // which of the phrase's words
	implied uint16  // and which of those only by implication
	matched float32 // their weight
	doubt   float32 // for words that were only implied or guessed
	gap     int     // other words in between
	telling int     // of the words found, those that are not everyday ones
	akin    bool    // a single word that shares the stem, but is another word: "rigorous" for "rigors"
	breaks  int     // commas and brackets in between
}

// doubts is what each kind of sense costs a match, in log odds.
var doubts = [...]float32{concept.Cognate: 0.1, concept.Implied: 0.5, concept.Guess: 1, concept.Fallback: 2.2}

// clauseView is a clause, ready for matching.
type clauseView struct {
	*source.Clause
	number  int
	tokens  []analysis.Token // the document's
	content source.TokenSet
	broken  source.TokenSet // the tokens that follow a break
	present [16]uint64      // a filter of the terms, which turns most phrases away at once
}

func newClauseView(d *source.Document, number int) *clauseView {
	v := &clauseView{Clause: &d.Clauses[number], number: number, tokens: d.Tokens}
	v.content = v.Content()
	for _, sense := range v.Senses {
		v.present[sense.Term>>6%16] |= 1 << (sense.Term % 64)
	}
	for at := v.First + 1; at < v.End; at++ {
		if d.Tokens[at].Gap&(analysis.Comma|analysis.Open|analysis.Close|analysis.Bullet) != 0 {
			v.broken |= 1 << (at - v.First)
		}
	}
	return v
}

func (v *clauseView) mayHave(term analysis.Term) bool {
	return v.present[term>>6%16]&(1<<(term%64)) != 0
}

// find appends the lexicon's matches in the clause.
func (v *clauseView) find(matches []match, l *lexicon) []match {
	for _, anchor := range v.Senses {
		for _, p := range l.byWord[anchor.Term] {
			var possible float32
			for _, w := range p.words {
				if v.mayHave(w.term) {
					possible += w.weight
				}
			}
			if possible < leastCoverage*p.weight {
				continue
			}
			if m, ok := v.align(p, anchor); ok {
				matches = append(matches, m)
			}
		}
	}
	return matches
}

// align matches a phrase around a sense, which must be the weightiest of its words that is in reach.
func (v *clauseView) align(p *phrase, anchor concept.Sense) (match, bool) {
	m := match{phrase: p}
	for i, w := range p.words {
		sense, found := anchor, w.term == anchor.Term
		if !found && v.mayHave(w.term) {
			if sense, found = v.nearest(w.term, anchor, m.tokens); found && m.found == 0 {
				return m, false
			}
		}
		if found {
			m.tokens, m.found, m.matched = m.tokens|v.TokensOf(sense), m.found|1<<i, m.matched+w.weight
			if !w.everyday {
				m.telling++
			}
			if m.doubt = max(m.doubt, doubts[sense.Kind]); sense.Entailed {
				m.implied |= 1 << i
			}
		}
	}
	if m.implied == m.found {
		m.doubt += 2 * doubts[concept.Implied]
	}
	if token := v.tokens[anchor.First]; len(p.spelled) > 0 && token.Term == anchor.Term {
		m.akin = !slices.ContainsFunc(p.spelled, func(form string) bool { return sameWord(form, token.Form) })
	}
	m.gap, m.breaks = v.spread(m.tokens)
	return m, m.matched >= leastCoverage*p.weight
}

// sameWord reports whether two spellings of one stem end alike, but for an inflection.
func sameWord(a, b string) bool {
	ending := func(form string) string {
		for _, inflection := range []string{"ing", "ed", "es", "s", "e"} {
			if bare, cut := strings.CutSuffix(form, inflection); cut {
				return bare[max(0, len(bare)-1):]
			}
		}
		return form[len(form)-1:]
	}
	return ending(a) == ending(b)
}

func (v *clauseView) spread(tokens source.TokenSet) (gap, breaks int) {
	extent := tokens.Extent()
	return (extent & v.content &^ tokens).Len(), (extent & (extent - 1) & v.broken).Len()
}

// nearest finds the sense with a term that stretches a match the least.
func (v *clauseView) nearest(term analysis.Term, anchor concept.Sense, taken source.TokenSet) (best concept.Sense, found bool) {
	var least float32
	for _, sense := range v.Senses {
		if sense.Term != term || sense.First > anchor.Last+reach || sense.Last < anchor.First-reach {
			continue
		}
		tokens := taken | v.TokensOf(anchor) | v.TokensOf(sense)
		gap, breaks := v.spread(tokens)
		if cost := float32(gap+2*breaks) + doubts[sense.Kind] + float32(tokens.Extent().Len())/100; !found || cost < least {
			best, least, found = sense, cost, true
		}
	}
	return best, found
}

// terms returns the phrase's terms that were found.
func (m match) terms() []analysis.Term {
	terms := make([]analysis.Term, 0, len(m.words)+2)
	for i, w := range m.words {
		if m.found&(1<<i) != 0 {
			terms = append(terms, w.term)
		}
	}
	return terms
}

// filed returns the terms under which the concordance has words like these.
func (m match) filed() []analysis.Term {
	terms := make([]analysis.Term, 0, len(m.words)+2)
	for i, w := range m.words {
		if m.implied&(1<<i) != 0 {
			terms = append(terms, impliedTerm(w.term))
		} else if m.found&(1<<i) != 0 {
			terms = append(terms, w.term)
		}
	}
	return terms
}

// trust is the log odds that an exact match of a phrase from each origin means its code.
var trust = [origins]float32{
	fromTitle: 0.9, fromSynonym: 0.5, fromIndex: 1.2, fromReference: 0.2, fromTable: 0.4, fromVocabulary: 2.4, fromSpan: 1.2, fromUser: 5,
}

// fit is what the match itself adds to, or takes from, the trust in its phrase.
func (m match) fit() float32 {
	odds := -m.doubt - m.looseness()
	if m.partial() {
		odds -= 2.6 + 0.25*(m.weight-m.matched)
	}
	if m.akin {
		odds -= 2.2
	}
	return odds
}

func (m match) looseness() float32 { return 0.45*float32(m.gap) + 1.4*float32(m.breaks) }

func (m match) partial() bool { return m.found != 1<<len(m.words)-1 }

// odds is the log odds that the match means one of its targets.
func (m match) odds(t target) float32 {
	odds := trust[t.origin] + m.fit()
	if m.partial() {
		odds -= max(0, trust[t.origin]-trust[fromSpan])
	}
	if m.telling == 0 && (m.partial() || t.origin < fromVocabulary) {
		odds -= 1.5
		if m.partial() || len(m.words) == 1 {
			odds -= 3
		}
	}
	switch t.origin {
	case fromSpan:
		if m.implied == m.found {
			odds -= 2
		}
		return odds + float32(math.Log(float64(m.share(t))))
	case fromVocabulary, fromUser:
		return odds
	}
	if m.tokens.Len() == 1 {
		odds -= 0.5
	}
	// A code book has many lines that are a common word or two, and mean little on their own.
	odds += 0.2 * (min(m.matched, 11) - 7)
	if t.residual {
		odds -= 1.7
	}
	differs := func(other target) bool {
		return other.origin == t.origin && other.residual == t.residual && other.code[:min(3, len(other.code))] != t.code[:min(3, len(t.code))]
	}
	if len(m.targets) > 1 && slices.ContainsFunc(m.targets, differs) {
		odds--
	}
	return odds
}

// share is the part of a learned phrase's evidence that is for one code.
func (p *phrase) share(t target) float32 {
	var all int32
	for _, other := range p.targets {
		all += other.count
	}
	return float32(t.count) / float32(max(1, all))
}

func probability(odds float32) float32 { return float32(1 / (1 + math.Exp(-float64(odds)))) }
