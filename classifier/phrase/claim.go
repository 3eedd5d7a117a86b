package phrase

import (
	"cmp"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Limits on what one clause can claim.
const (
	leastOdds      = -5
	mostPerWording = 5
	mostPerClause  = 40
)

// claim is a match's claim that some words mean one code.
type claim struct {
	source.Mention
	match    match
	target   target
	code     report.Code
	terms    []analysis.Term
	filed    []analysis.Term // the same, as the concordance has them
	odds     float32
	byOrigin [origins]float32 // the best probability from each origin

	refined, refinable, fromRule bool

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
	perWording, kept := map[source.TokenSet]int{}, 0
	for _, o := range options {
		exact := o.target.origin >= fromVocabulary && o.match.fit() > -1
		if !exact && (perWording[o.match.tokens] >= mostPerWording || kept >= mostPerClause) {
			continue
		}
		before := len(claims)
		c := claim{Mention: source.Mention{Clause: v.number, Tokens: o.match.tokens}, match: *o.match, target: o.target, odds: o.odds, terms: o.match.terms(), filed: o.match.filed()}
		if claims = f.specify(claims, v, c); len(claims) > before {
			perWording[o.match.tokens]++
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
	if standing != codebook.Valid {
		if taught {
			claims = addClaim(claims, c)
			c.odds--
		}
		if c.code = f.Book.complete(c.code, at); c.code == "" {
			return claims
		}
	}
	if code, decisive := f.Book.refine(c.code, at); code != c.code {
		sharper := c
		sharper.code, sharper.refined, sharper.terms = code, true, slices.Clone(c.terms)
		sharper.filed = slices.Clone(c.filed)
		for _, sense := range v.Senses {
			if slices.Contains(decisive, sense.Term) && v.TokensOf(sense).Within(at.window) && !slices.Contains(sharper.terms, sense.Term) {
				sharper.Tokens, sharper.terms = sharper.Tokens|v.TokensOf(sense), append(sharper.terms, sense.Term)
				sharper.filed = append(sharper.filed, filedTerm(sense))
			}
		}
		claims = f.addInHouseForms(claims, sharper)
		c.refinable, c.odds = true, c.odds-1.5
	}
	return f.addInHouseForms(claims, c)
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
		if known.code != c.code || known.Tokens != c.Tokens {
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

// surroundings gathers what the clause says near a claim, up to any break.
func (f *finding) surroundings(v *clauseView, c claim) surroundings {
	const nearby = 5
	first, last := c.Tokens.First(), c.Tokens.Last()
	for low := first - nearby; first > max(0, low) && v.broken&(1<<first) == 0; {
		first--
	}
	for high := last + nearby + 1; last < min(v.End-v.First-1, high) && v.broken&(1<<(last+1)) == 0; {
		last++
	}
	at := surroundings{said: c.terms, window: (source.TokenSet(1)<<first | source.TokenSet(1)<<last).Extent()}
	denied := f.Context.At(v.First + c.Tokens.First()).Has(analysis.Negated)
	nearest, sides, only := source.MaxClause, 0, noSide
	for _, sense := range v.Senses {
		tokens := v.TokensOf(sense)
		if s := sideOf(sense.Term); s != noSide {
			gap, _ := v.spread(c.Tokens | tokens)
			if sides, only = sides+1, s; tokens.Within(at.window) && gap < nearest {
				at.side, nearest = s, gap
			}
		}
		if tokens.Within(at.window) && (denied || !f.Context.At(int(sense.First)).Has(analysis.Negated)) {
			at.near = append(at.near, sense.Term)
		}
	}
	if at.side == noSide && sides == 1 && v.broken.Len() <= 1 { // "Knee osteoarthritis, left"
		at.side = only
	}
	return at
}
