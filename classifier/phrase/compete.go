package phrase

import (
	"slices"
	"strings"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/guideline"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// priorReports is how many reports of history weigh as much as the match itself.
const priorReports = 2

var pastTerms = sync.OnceValue(func() []analysis.Term { return concept.Literal().TermsOf("history former") })

// saysPast finds the past in a word that is no cue, such as the Spanish "exfumador".
func saysPast(term analysis.Term) bool { return slices.Contains(pastTerms(), term) }

// isPast reports whether a claim is about a relative, or about something that is over.
func (f *finding) isPast(v *clauseView, c *claim) bool {
	if c.Assertion.Has(analysis.Treated) && strings.HasPrefix(string(c.code), "Z85") { // a cancer under treatment is current
		return false
	}
	return c.Assertion.Has(analysis.Historical|analysis.Family) || slices.ContainsFunc(v.Places(nil, c.Tokens), f.Context.Cue) ||
		slices.ContainsFunc(c.terms, saysPast)
}

// prove weighs a claim by how reports with the same words were coded, and judges its context.
func (f *finding) prove(v *clauseView, c *claim) {
	c.Assertion = f.Assert(v.number, c.Tokens)
	c.Reason, _ = f.Rules.Judge(c.code, c.Assertion, f.Setting)
	if f.Rules.NeedsPast(c.code) && !f.isPast(v, c) {
		c.odds -= 3.6
	}
	entry, _ := f.Book.Lookup(c.code)
	c.unspecified = f.Book.wording.isVague(entry) || f.Book.isResidual(c.code)
	t := f.Memory.concordance.tally(c.filed)
	c.seen, c.hits = t.of(c.code)
	if c.code != c.target.code && f.Book.Standing(c.target.code) == codebook.Retired {
		_, before := t.of(c.target.code)
		c.hits = min(c.seen, c.hits+before)
	}
	for _, other := range t.top {
		if other.code != c.code {
			c.other = max(c.other, other.rate)
		}
	}
	var wording []analysis.Term
	for _, sense := range v.Senses {
		if token := f.Tokens[sense.First]; sense.Stated() && v.TokensOf(sense).Within(c.Tokens) {
			term := sense.Term
			if token.Term != term {
				term = wordingTerm(token)
			}
			if len(wording) < longestPhrase && !slices.Contains(wording, term) {
				wording = append(wording, term)
			}
		}
	}
	c.wordingSeen, c.wordingHits = f.Memory.concordance.tally(wording).of(c.code)

	// The history's words stand anywhere in a clause, so they speak less for a match that is spread out.
	tightness := probability(c.odds) / probability(c.odds+c.match.looseness())
	c.proven = (c.hits*tightness + priorReports*probability(c.odds)) / (c.seen + priorReports)
}

// compete lowers each claim by those that explain its words better.
func (f *finding) compete(claims []*claim) {
	straddling := slices.DeleteFunc(slices.Clone(claims), func(c *claim) bool { return !c.straddles(claims) })
	for _, c := range straddling {
		c.proven *= 0.3
		c.odds -= 2
	}
	for _, c := range claims {
		c.contend(claims)
	}
	for _, c := range claims {
		for _, other := range claims {
			if !c.meets(other) || !other.outsays(c) {
				continue
			}
			// A longer claim that has lost its other words to a better one covers little.
			strength := max(other.proven, probability(other.odds)*probability(other.odds)) * other.kept()
			if strength > c.covered && !f.codedBeside(other, c, claims) {
				c.covered = strength
			}
		}
		c.Score *= 1 - 0.9*min(1, 1.2*c.covered)
	}
}

// straddles reports whether a claim takes its words from two plain ones, as "metastases from lung"
// does in "brain metastases from lung cancer".
func (c *claim) straddles(claims []*claim) bool {
	lends := func(other *claim) bool {
		return other.proven > 0.75 && other.match.gap == 0 && c.meets(other) && !c.senses.within(other.senses) &&
			(c.match.implied != 0 || !other.senses.within(c.senses))
	}
	for i, a := range claims {
		if lends(a) && slices.ContainsFunc(claims[i+1:], func(b *claim) bool {
			return a.senses.shared(b.senses) == 0 && c.senses.within(a.senses.with(b.senses)) && c.senses != a.senses.with(b.senses) && lends(b)
		}) {
			return true
		}
	}
	return false
}

// meets reports whether another claim competes for some of c's words.
// "Appendicitis without abscess" denies the longer claim, and leaves the shorter one standing. So does the doubt in "anaemia, probably iron deficiency".
func (c *claim) meets(other *claim) bool {
	if a, b := c.match.item, other.match.item; a != 0 && b != 0 && a&b == 0 { // the items of a list share its head
		return false
	}
	spares := c.Reason == "" && (other.Reason == guideline.Negated || other.Reason == guideline.Uncertain && !c.Assertion.Has(analysis.Uncertain))
	return other.code != c.code && (!c.paired || !other.paired) && other.senses.shared(c.senses) > 0 && !spares
}

// outsays reports whether c has all of another claim's words and more, or has in so many words what the other only infers.
func (c *claim) outsays(other *claim) bool {
	if c.senses == other.senses {
		return other.match.implied != 0 && c.match.implied == 0 && !c.match.partial() && c.proven > 0.6
	}
	// Of "malignant melanoma" and "melanoma of back", which overlap, the one with the specific code says more.
	sharper := other.unspecified && !c.unspecified && c.proven > 0.7 && !c.match.partial() && codebook.Category(c.code) == codebook.Category(other.code)
	return other.senses.within(c.senses) || sharper && !c.senses.within(other.senses)
}

// contend scores a claim among those that do not simply say more than it does.
func (c *claim) contend(claims []*claim) {
	beaten := false
	for _, other := range claims {
		switch {
		case !c.meets(other) || other.outsays(c):
		case c.outsays(other):
			c.stolen = max(c.stolen, other.proven)
		case other.senses == c.senses:
			c.rival = max(c.rival, other.proven)
			beaten = beaten || other.proven > c.proven || other.proven == c.proven && other.code < c.code
		case codebook.IsExternalCause(c.code) == codebook.IsExternalCause(other.code): // a dog bite of the hand has both codes
			c.overlap = max(c.overlap, other.proven)
		}
	}
	if c.Score = c.proven * c.kept(); beaten {
		c.Score *= (1 - c.rival) * c.proven / c.rival
	}
}

// kept is what is left of a claim when a better one has some of its words.
func (c *claim) kept() float32 {
	return 1 - 0.6*c.overlap*min(1, 4*max(0, c.overlap-c.proven))
}

// codedBeside reports whether a combination code still needs the code of one of its parts, as E11.22 needs N18.
func (f *finding) codedBeside(whole, part *claim, claims []*claim) bool {
	if whole.odds < -1 || part.odds < 0 {
		return false
	}
	keeps := func(c guideline.Combination) bool {
		return codebook.Category(c.Code) == codebook.Category(whole.code) && !slices.Contains(c.Replaces, part.code)
	}
	return slices.ContainsFunc(claims, func(other *claim) bool {
		return other.odds > 0 && other.Clause == whole.Clause && other.senses.within(whole.senses) &&
			slices.ContainsFunc(f.Rules.Combine([]report.Code{other.code, part.code}), keeps)
	})
}

// consequence returns the claim for the history code that a suppressed claim leads to, or nil.
func (f *finding) consequence(c *claim) *claim {
	if c.Reason == "" || c.Score < 0.05 {
		return nil
	}
	_, code := f.Rules.Judge(c.code, c.Assertion, f.Setting)
	if code != "" && f.Book.Standing(code) != codebook.Valid {
		code = f.Book.Complete(code, nil)
	}
	if code == "" {
		return nil
	}
	led := *c
	led.code, led.Reason, led.fromRule = code, "", true
	return &led
}
