package phrase

import (
	"math/bits"
	"slices"
	"strings"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
)

// longestLabel is the most tokens in the "Skin, left cheek, excision:" that can open a clause.
const longestLabel = 8

var nonTerm = analysis.TermOf("non")

// senseSet is some of what a clause states. It is finer than its tokens: "n/v/d" states three things.
type senseSet [2]uint64

func (s senseSet) with(other senseSet) senseSet { return senseSet{s[0] | other[0], s[1] | other[1]} }
func (s senseSet) within(other senseSet) bool   { return s.with(other) == other }

func (s senseSet) shared(other senseSet) int {
	return bits.OnesCount64(s[0]&other[0]) + bits.OnesCount64(s[1]&other[1])
}

// bundle is an abbreviation, a compound or an idiom that states several things.
type bundle struct {
	tokens source.TokenSet
	senses senseSet
}

// clauseView is a clause, ready for matching.
type clauseView struct {
	*source.Clause
	number    int
	english   bool
	tokens    []analysis.Token // the document's
	rests     []senseSet       // for each sense, the statements that it rests on
	bundles   []bundle
	siteLists []siteList
	present   termFilter

	content      source.TokenSet
	solid        source.TokenSet // the content that parts a phrase's words: no sides, numbers or label
	telling      source.TokenSet // the content that is more than everyday words
	broken       source.TokenSet // the tokens that follow a break
	conjunctions source.TokenSet
	nons         source.TokenSet
	eponyms      source.TokenSet // possessives that own nothing
}

func newClauseView(d *source.Document, number int, english bool) *clauseView {
	v := &clauseView{Clause: &d.Clauses[number], number: number, english: english, tokens: d.Tokens}
	v.content = v.Content()
	v.solid = v.content
	v.readSenses()
	labelled := false
	for at := v.First + 1; at < v.End; at++ {
		token, bit := d.Tokens[at], source.TokenSet(1)<<(at-v.First)
		if token.Gap&(analysis.Comma|analysis.Open|analysis.Close|analysis.Bullet) != 0 && !isOrdinal(token, d.Tokens[at-1]) {
			v.broken |= bit
		}
		if token.Gap&analysis.Colon != 0 && !labelled && at-v.First <= longestLabel {
			labelled, v.broken, v.solid = true, 0, v.solid&^(bit-1)
		}
		if token.Conjunction() {
			v.conjunctions |= bit
		}
	}
	v.siteLists = v.findSiteLists()
	for at := v.First; at < v.End && english; at++ {
		if text := d.Source[:d.Tokens[at].End]; strings.HasSuffix(text, "'s") || strings.HasSuffix(text, "’s") {
			if bit := source.TokenSet(1) << (at - v.First); bit<<1&v.content&^v.broken == 0 && !everyday()[d.Tokens[at].Term] {
				v.eponyms |= bit
			}
		}
	}
	return v
}

// isOrdinal finds the "6th" of "5th, 6th and 7th ribs".
func isOrdinal(token, before analysis.Token) bool {
	return token.Number && len(before.Form) <= len("th") && before.Gap == 0
}

func (v *clauseView) readSenses() {
	v.rests = make([]senseSet, len(v.Senses))
	var whole bundle
	for i, sense := range v.Senses {
		tokens := v.TokensOf(sense)
		v.present.add(sense.Term)
		if sense.Term == nonTerm && v.tokens[sense.First].Term == nonTerm {
			v.nons |= tokens
		}
		if tokens != whole.tokens {
			whole = bundle{tokens: tokens}
		}
		switch {
		case sense.Entailed:
			v.rests[i] = v.rests[i-1]
			continue
		case !sense.Stated() && whole.senses != senseSet{}:
			v.rests[i] = whole.senses
			continue
		}
		v.rests[i][i/64%2] = 1 << (i % 64)
		token := v.tokens[sense.First]
		numeral := token.Number || token.Gap == 0 && int(sense.First) > v.First && v.tokens[sense.First-1].Number
		if !everyday()[sense.Term] && !numeral {
			v.telling |= tokens
		}
		if sideOf(sense.Term) != noSide || numeral {
			v.solid &^= tokens
			continue
		}
		several := whole.senses != senseSet{}
		whole.senses = whole.senses.with(v.rests[i])
		if v.solid |= tokens; several {
			v.bundles = append(slices.DeleteFunc(v.bundles, func(b bundle) bool { return b.tokens == tokens }), whole)
		}
	}
}

func (v *clauseView) mayHave(term analysis.Term) bool { return v.present.lacks(term) == 0 }

// spread counts the other words, and the breaks, between some tokens.
func (v *clauseView) spread(tokens source.TokenSet) (gap, breaks int) {
	extent := tokens.Extent()
	return (extent & v.solid &^ tokens).Len(), (extent & (extent - 1) & v.broken).Len()
}

// splintering is the doubt, in log odds, of a mention that joins just a part of a bundle to other words:
// the "chronic" of "COPD" makes no atrial fibrillation chronic.
func (v *clauseView) splintering(tokens source.TokenSet, senses senseSet) (doubt float32) {
	for _, b := range v.bundles {
		switch used, all := b.senses.shared(senses), b.senses.shared(b.senses); {
		case b.tokens == tokens || used == 0 || used == all:
		case 2*used > all:
			doubt += 0.8
		default:
			doubt += 2.8
		}
	}
	return doubt
}

// coordinates reports whether a conjunction parts some tokens: with nothing else between them,
// as in "blood and urine", or with another condition, as in "chronic sinusitis and pancreatitis".
func (v *clauseView) coordinates(tokens source.TokenSet) bool {
	between := tokens.Extent() &^ tokens
	for inside := v.conjunctions & between; inside != 0; inside &= inside - 1 {
		at := inside & -inside
		before, after := v.content&(at-1), v.content&^(at<<1-1)
		if between&v.telling != 0 || tokens&(1<<before.Last()) != 0 && tokens&after&-after != 0 {
			return true
		}
	}
	return false
}

// item returns the stretch around some tokens that can qualify them. It ends at a break, and
// at a conjunction that has another condition beyond it.
func (v *clauseView) item(tokens source.TokenSet, reach int) source.TokenSet {
	first, last := tokens.First(), tokens.Last()
	for low := max(0, first-reach); first > low && v.broken&(1<<first) == 0; first-- {
		if v.conjunctions&(1<<(first-1)) != 0 && v.telling<<2&(1<<first) != 0 {
			break
		}
	}
	for high := min(v.End-v.First-1, last+reach+1); last < high && v.broken&(1<<(last+1)) == 0; last++ {
		if v.conjunctions&(1<<(last+1)) != 0 && v.telling>>(last+2)&0b111 != 0 {
			break
		}
	}
	return (source.TokenSet(1)<<first | source.TokenSet(1)<<last).Extent()
}

// isEveryday reports whether a sense is an everyday word, or only follows from one.
func (v *clauseView) isEveryday(w word, sense concept.Sense) bool {
	return w.everyday || sense.Entailed && everyday()[v.tokens[sense.First].Term]
}

// isMeasured finds the "Ca" of "Ca 2.3", which is no cancer, the "RA" of "94% RA", and the "PE" of "PE: alert".
func (v *clauseView) isMeasured(sense concept.Sense) bool {
	next := int(sense.Last) + 1
	token := v.tokens[sense.First]
	follows := int(sense.First) > v.First && v.tokens[sense.First-1].Number && token.Gap == analysis.Space && token.Start-v.tokens[sense.First-1].End == int32(len("% "))
	if len(token.Form) > shortWord || follows || next == v.End {
		return len(token.Form) <= shortWord && follows
	}
	value := v.tokens[next]
	return value.Number && !value.Year() && value.Gap&analysis.Comma == 0 || int(sense.First) == v.First && value.Gap&analysis.Colon != 0
}
