package phrase

import (
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/guideline"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// priorReports is how many reports of history weigh as much as the match itself.
const priorReports = 2

// prove weighs a claim by how reports with the same words were coded, and judges its context.
func (f *finding) prove(v *clauseView, c *claim) {
	c.Assertion = f.Assert(v.number, c.Tokens)
	c.Reason, _ = f.Rules.Judge(c.code, c.Assertion, f.Setting)
	if !c.Assertion.Has(analysis.Historical|analysis.Family) && f.Rules.NeedsPast(c.code) && !slices.ContainsFunc(v.Places(nil, c.Tokens), f.Context.Cue) {
		c.odds -= 3
	}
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
	for _, c := range claims {
		beaten := false
		for _, other := range claims {
			// "Appendicitis without abscess" denies the longer claim, and leaves the shorter one standing.
			if other.code == c.code || other.Tokens&c.Tokens == 0 || other.Reason == guideline.Negated && c.Reason == "" {
				continue
			}
			strength := max(other.proven, probability(other.odds)*probability(other.odds))
			switch {
			case other.Tokens == c.Tokens:
				c.rival = max(c.rival, other.proven)
				beaten = beaten || other.proven > c.proven || other.proven == c.proven && other.code < c.code
			case c.Tokens.Within(other.Tokens):
				if strength > c.covered && !f.codedBeside(other, c, claims) {
					c.covered = strength
				}
			case other.Tokens.Within(c.Tokens):
				c.stolen = max(c.stolen, other.proven)
			default:
				c.overlap = max(c.overlap, other.proven)
			}
		}
		c.Score = c.proven * (1 - 0.9*min(1, 1.2*c.covered))
		if beaten {
			c.Score *= (1 - c.rival) * c.proven / c.rival
		}
		if c.overlap > c.proven {
			c.Score *= 1 - 0.6*c.overlap*min(1, 4*(c.overlap-c.proven))
		}
	}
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
		return other.odds > 0 && other.Clause == whole.Clause && other.Tokens.Within(whole.Tokens) &&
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
