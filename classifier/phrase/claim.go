package phrase

import (
	"cmp"
	"slices"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Limits on what one clause can claim.
const (
	leastOdds      = -5
	mostPerWording = 5
	mostPerClause  = 40
	nearby         = 5 // tokens on each side of a mention that can make it more specific
)

// claim is a match's claim that some words mean one code.
type claim struct {
	source.Mention
	senses   senseSet
	match    match
	target   target
	code     report.Code
	terms    []analysis.Term
	filed    []analysis.Term // the same, as the concordance has them
	odds     float32
	byOrigin [origins]float32 // the best probability from each origin

	refined, refinable, fromRule, unspecified bool
	paired                                    bool // one side of what is on both

	proven                          float32
	seen, hits                      float32
	wordingSeen, wordingHits, other float32
	covered, rival, overlap, stolen float32
}

// claims turns a clause's matches into its best claims, one for each code and set of words.
func (f *finding) claims(v *clauseView, matches []match) []*claim {
	type option struct {
		match  *match
		target target
		odds   float32
	}
	var options []option
	for i := range matches {
		m := &matches[i]
		if m.fit()+trust[fromVocabulary] < leastOdds {
			continue
		}
		for _, t := range m.targets {
			if odds := m.odds(t); odds >= leastOdds {
				options = append(options, option{m, t, odds})
			}
		}
	}
	slices.SortFunc(options, func(a, b option) int {
		if a.odds != b.odds {
			return cmp.Compare(b.odds, a.odds)
		}
		return cmp.Or(compareTargets(a.target, b.target), cmp.Compare(a.match.tokens, b.match.tokens),
			cmp.Compare(signature(a.match.terms()), signature(b.match.terms())))
	})
	var claims []*claim
	perWording, kept := map[senseSet]int{}, 0
	for _, o := range options {
		exact := o.target.origin >= fromVocabulary && o.match.fit() > -1
		if !exact && (perWording[o.match.senses] >= mostPerWording || kept >= mostPerClause) {
			continue
		}
		before := len(claims)
		c := claim{Mention: source.Mention{Clause: v.number, Tokens: o.match.tokens}, senses: o.match.senses, match: *o.match, target: o.target, odds: o.odds, terms: o.match.terms(), filed: o.match.filed()}
		if claims = f.specify(claims, v, c); len(claims) > before {
			perWording[o.match.senses]++
			kept++
		}
	}
	return claims
}

// specify adds a claim under the codes that the edition and the history have for its target.
func (f *finding) specify(claims []*claim, v *clauseView, c claim) []*claim {
	c.code = c.target.code
	standing := f.Book.Standing(c.code)
	taught := c.target.origin >= fromSpan && standing != codebook.Retired
	if f.Book.Classification == codebook.None {
		return addClaim(claims, c)
	}
	if c.target.origin < fromVocabulary && !f.Book.common[codebook.Category(c.code)] {
		c.odds -= 0.8
	}
	at := f.surroundings(v, c)
	if own, _ := withoutSide(c.terms); own != noSide && own != bilateral && at.side != noSide && at.side != bilateral && !slices.Contains(c.terms, sideTerms()[at.side-1]) {
		return claims // "left infarct with right hemiparesis" is no left hemiparesis
	}
	if standing != codebook.Valid {
		if taught {
			claims = addClaim(claims, c)
			c.odds--
		}
		if c.code = f.Book.complete(c.code, at); c.code == "" {
			return claims
		}
		if !taught && standing == codebook.Incomplete && !f.Book.supports(c.code, at) {
			c.odds -= 2
		}
	}
	sharper := f.sharpen(v, c, at)
	if v.splintering(sharper.Tokens, sharper.senses) > v.splintering(c.Tokens, c.senses) {
		for _, b := range v.bundles {
			at.window &^= b.tokens &^ c.Tokens
		}
		at.near = f.termsAt(v, c, at.window)
		sharper = f.sharpen(v, c, at)
	}
	if f.newborn() {
		if code := f.Rules.InNewborn(sharper.code); code != "" && f.Book.Standing(code) == codebook.Valid {
			sharper.code, sharper.refined = code, true
		}
	}
	if at.side == bilateral {
		for _, code := range f.Book.eachSide(sharper.code) {
			one := sharper
			one.code, one.refined, one.paired = code, true, true
			f.setEncounter(v, &one)
			claims = f.addInHouseForms(claims, one)
			c.refinable = true
		}
	}
	if c.refinable {
		c.odds -= 1.5
	} else if sharper.refined {
		f.setEncounter(v, &sharper)
		claims = f.addInHouseForms(claims, sharper)
		c.refinable, c.odds = true, c.odds-1.5
	}
	f.setEncounter(v, &c)
	return f.addInHouseForms(claims, c)
}

var spreadTerm = sync.OnceValue(func() analysis.Term { return concept.Literal().TermsOf("spread")[0] })

// sharpen returns the claim for the most specific code that the surroundings support, with the words that decide it.
func (f *finding) sharpen(v *clauseView, c claim, at surroundings) claim {
	code, decisive := f.Book.refine(c.code, at)
	if code == c.code || slices.Contains(c.terms, spreadTerm()) { // the breast of "metastatic breast cancer" is no secondary site
		return c
	}
	c.code, c.refined, c.terms, c.filed = code, true, slices.Clone(c.terms), slices.Clone(c.filed)
	for i, sense := range v.Senses {
		if slices.Contains(decisive, sense.Term) && v.TokensOf(sense).Within(at.window) && !slices.Contains(c.terms, sense.Term) {
			c.Tokens, c.senses = c.Tokens|v.TokensOf(sense), c.senses.with(v.rests[i])
			c.terms, c.filed = append(c.terms, sense.Term), append(c.filed, filedTerm(sense))
		}
	}
	return c
}

// addInHouseForms adds a claim, also under the shorter code that the history uses in its place: a category, say.
func (f *finding) addInHouseForms(claims []*claim, c claim) []*claim {
	claims = addClaim(claims, c)
	if f.Memory.Reports(c.code) > 0 {
		return claims
	}
	for c.code = c.code[:len(c.code)-1]; len(c.code) >= len("A00"); c.code = c.code[:len(c.code)-1] {
		if f.Memory.Reports(c.code) > 0 && f.Book.Standing(c.code) != codebook.Retired {
			c.odds--
			return addClaim(claims, c)
		}
	}
	return claims
}

// addClaim merges a claim into one for the same code and words. Origins that agree add a little.
func addClaim(claims []*claim, c claim) []*claim {
	p := probability(c.odds)
	for _, known := range claims {
		if known.code != c.code || known.senses != c.senses {
			continue
		}
		c.byOrigin = known.byOrigin
		agreement := float32(0)
		if c.byOrigin[c.target.origin] == 0 {
			agreement = 0.5 * min(p, probability(known.odds))
		}
		if c.odds > known.odds {
			*known = c
		}
		known.odds += agreement
		known.byOrigin[c.target.origin] = max(known.byOrigin[c.target.origin], p)
		return claims
	}
	c.byOrigin = [origins]float32{}
	c.byOrigin[c.target.origin] = p
	return append(claims, &c)
}

// surroundings gathers what the clause says near a claim.
func (f *finding) surroundings(v *clauseView, c claim) surroundings {
	at := surroundings{said: c.terms, window: v.item(c.Tokens, nearby)}
	for i, sense := range v.Senses {
		if sense.Entailed && v.rests[i].within(c.senses) {
			at.implied = append(at.implied, sense.Term)
		}
	}
	// A remark such as the last word of "knee osteoarthritis, left" names nothing itself.
	if next := source.TokenSet(1) << (at.window.Last() + 1); v.broken&next != 0 {
		if remark := v.item(next, nearby); remark&v.telling == 0 && (remark&v.solid).Len() <= 1 {
			at.window |= remark
		}
	}
	at.near = f.termsAt(v, c, at.window)
	nearest, sideAt := source.MaxClause, source.TokenSet(0)
	for _, sense := range v.Senses {
		if s, tokens := sideOf(sense.Term), v.TokensOf(sense); s != noSide && tokens.Within(at.window) {
			// Of two sides within "pain in the left shoulder and right hip", the hip has the one next to it.
			gap, breaks := v.spread(c.Tokens | tokens)
			if distance := gap + breaks; distance < nearest || distance == nearest && tokens<<1&c.Tokens != 0 && sideAt<<1&c.Tokens == 0 {
				at.side, nearest, sideAt = s, distance, tokens
			}
		}
	}
	if at.side == noSide && f.Rules.IsLocal(c.code) {
		at.side = f.examined()
	}
	if at.side == noSide {
		at.side = f.sideOfOrgan(c.code)
	}
	return at
}

// termsAt returns the terms of some tokens near a claim, but for those that are denied while it is not.
// The trimester is near every complication of pregnancy.
func (f *finding) termsAt(v *clauseView, c claim, tokens source.TokenSet) (terms []analysis.Term) {
	denied := f.Context.At(v.First + c.Tokens.First()).Has(analysis.Negated)
	for _, sense := range v.Senses {
		if v.TokensOf(sense).Within(tokens) && (denied || !f.Context.At(int(sense.First)).Has(analysis.Negated)) {
			terms = append(terms, sense.Term)
		}
	}
	if c.code[0] == 'O' {
		terms = append(terms, f.trimester()...)
	}
	return terms
}
