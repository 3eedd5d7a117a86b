package phrase

import (
	"math"
	"slices"
	"strings"
	"sync"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
)

// reach is how many tokens a word of a phrase can stand from its weightiest one.
const reach = 12

const shortWord = 4

// match is a phrase found in a clause.
type match struct {
	*phrase
	tokens  source.TokenSet
	item    source.TokenSet // those in a list of sites, if the others are its head
	senses  senseSet
	found   uint16  // which of the phrase's words
	implied uint16  // and which of those only by implication
	matched float32 // their weight
	doubt   float32 // for words that were only implied or guessed
	gap     int     // other words in between
	telling int     // of the words found, those that are not everyday ones
	akin    bool    // a single word that shares the stem, but is another word: "rigorous" for "rigors"
	breaks  int     // commas and brackets in between

	short       bool // a single word of so few letters that it is likely to have other meanings: "gas", "cold"
	coordinated bool // a conjunction parts two of its words
	whole       bool // it is all that the clause says
}

// doubts is what each kind of sense costs a match, in log odds.
var doubts = [...]float32{concept.Cognate: 0.1, concept.Implied: 0.5, concept.Guess: 1, concept.Fallback: 2.2}

// unsaid is what an eponym leaves out: "Parkinson's".
var unsaid = sync.OnceValue(func() []analysis.Term { return concept.Literal().TermsOf("disease syndrome") })

// find appends the phrases that match in the clause.
func (v *clauseView) find(matches []match, phrases files) []match {
	for at, anchor := range v.Senses {
		filed := phrases[anchor.Term]
		for i := range filed {
			if v.eponyms == 0 && v.present.bars(&filed[i]) {
				continue
			}
			p := filed[i].phrase
			var possible float32
			for _, w := range p.words {
				if v.mayHave(w.term) || v.eponyms != 0 && slices.Contains(unsaid(), w.term) {
					possible += w.weight
				}
			}
			if possible < leastCoverage*p.weight {
				continue
			}
			if m, ok := v.align(p, at); ok {
				matches = append(matches, m)
			}
		}
	}
	return matches
}

// align matches a phrase around a sense, which must be the weightiest of its words that is in reach.
func (v *clauseView) align(p *phrase, anchorAt int) (match, bool) {
	m, anchor := match{phrase: p}, v.Senses[anchorAt]
	for i, w := range p.words {
		at, found := anchorAt, w.term == anchor.Term
		if !found && v.mayHave(w.term) {
			if at, found = v.nearest(w.term, anchor, m.tokens); found && m.found == 0 {
				return m, false
			}
		}
		if !found && v.eponyms&v.TokensOf(anchor) != 0 && slices.Contains(unsaid(), w.term) {
			m.found, m.matched = m.found|1<<i, m.matched+w.weight
		}
		if found {
			sense := v.Senses[at]
			m.tokens, m.senses = m.tokens|v.TokensOf(sense), m.senses.with(v.rests[at])
			m.found, m.matched = m.found|1<<i, m.matched+w.weight
			if !v.isEveryday(w, sense) {
				m.telling++
			}
			if m.doubt = max(m.doubt, doubts[sense.Kind]); sense.Entailed {
				m.implied |= 1 << i
			}
		}
	}
	if m.matched < leastCoverage*p.weight {
		return m, false
	}
	if m.implied == m.found {
		m.doubt += 2 * doubts[concept.Implied]
	}
	m.doubt += v.splintering(m.tokens, m.senses)
	if token := v.tokens[anchor.First]; v.english && len(p.spelled) > 0 && token.Term == anchor.Term {
		m.akin = !slices.ContainsFunc(p.spelled, func(form string) bool { return sameWord(form, token.Form) })
	}
	m.short = len(p.words) == 1 && len(v.tokens[anchor.First].Form) <= shortWord && v.tokens[anchor.First].Term == anchor.Term
	if anchor.Kind == concept.Guess && m.tokens.Len() == 1 && v.isMeasured(anchor) {
		m.doubt += 3
	}
	if len(p.words) == 1 && v.meansOtherwise(anchor) {
		m.doubt += 5
	}
	if m.tokens&((v.nons&^m.tokens)<<1) != 0 { // "non-toxic goitre" is no toxic one
		m.doubt += 4
	}
	m.gap, m.breaks = v.spread(m.tokens)
	m.coordinated = v.coordinates(m.tokens)
	if list := v.listOf(m.tokens); list != 0 {
		m.item = m.tokens & list
		m.gap, m.breaks = v.spread(m.tokens | list)
		m.breaks -= (list & (list - 1) & v.broken).Len()
		m.coordinated = v.coordinates(m.tokens | list)
	}
	m.whole = !m.partial() && m.tokens.Len() > 1 && v.solid.Within(m.tokens)
	return m, true
}

// sameWord reports whether two spellings of one stem are one word, but for an inflection, or a noun and its adjective.
func sameWord(a, b string) bool {
	ending := func(form string) string {
		for _, inflection := range []string{"ing", "ed", "es", "s", "e"} {
			if bare, cut := strings.CutSuffix(form, inflection); cut {
				return bare[max(0, len(bare)-1):]
			}
		}
		return form[len(form)-1:]
	}
	return ending(a) == ending(b) || slices.ContainsFunc(derivations(), func(endings [2]string) bool {
		root, isNoun := strings.CutSuffix(a, endings[0])
		return isNoun && root+endings[1] == b
	})
}

var derivations = sync.OnceValue(func() (all [][2]string) {
	for _, line := range languages.Lines(string(analysis.English), "adjectives") {
		noun, adjective, _ := strings.Cut(line, " >")
		all = append(all, [2]string{noun, strings.TrimSpace(adjective)})
	}
	return all
})

// nearest finds the sense with a term that stretches a match the least.
func (v *clauseView) nearest(term analysis.Term, anchor concept.Sense, taken source.TokenSet) (best int, found bool) {
	var least float32
	for at, sense := range v.Senses {
		if sense.Term != term || sense.First > anchor.Last+reach || sense.Last < anchor.First-reach {
			continue
		}
		tokens := taken | v.TokensOf(anchor) | v.TokensOf(sense)
		gap, breaks := v.spread(tokens)
		if cost := float32(gap+2*breaks) + doubts[sense.Kind] + float32(tokens.Extent().Len())/100; !found || cost < least {
			best, least, found = at, cost, true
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
		odds -= 3.2
	}
	if m.whole {
		odds++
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
	if m.coordinated && !t.joins && t.origin < fromSpan {
		odds -= 2.8
	}
	if m.telling == 0 && (m.partial() || t.origin < fromVocabulary || m.implied == m.found) {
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
	} else if m.telling > 0 && m.fit() >= 0 && !t.residual {
		odds += 0.5
	}
	// A code book has many lines that are a common word or two, and mean little on their own.
	odds += 0.2 * (min(m.matched, 11) - 7)
	if m.short {
		odds -= 2
	}
	if t.residual {
		odds -= 1.7
	}
	differs := func(other target) bool {
		return other.origin == t.origin && other.residual == t.residual && codebook.Category(other.code) != codebook.Category(t.code)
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
