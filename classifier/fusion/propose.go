package fusion

import (
	"cmp"
	"slices"

	"icdesk/classifier/evaluate"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Aim is what a set of proposals is chosen for.
type Aim uint8

// The aims.
const (
	Balanced Aim = iota // the best F1
	MissNone            // the best F4, in at most five proposals
)

const (
	builtInThreshold = 0.5
	mostForTriage    = 5
)

// isPlain reports whether a candidate's words name it plainly enough to speak of suppressing it.
func isPlain(c *source.Candidate) bool {
	x := &c.Features
	return len(c.Mentions) > 0 && (c.Mentions[0].Score >= 0.3 || x[source.MatchScore] >= 0.6 && x[source.Covered] < 0.3 && x[source.Rival] <= 0.1)
}

// suppress takes out, and returns, the codes that the report names but does not assert. Their kin go too,
// unless they have words of their own: precedent must not bring back what the report denies.
func (c *Case) suppress(habits Habits) (suppressed []*source.Candidate) {
	denied := func(candidate *source.Candidate) bool {
		return candidate.Reason != "" && !slices.Contains(habits.Coded, candidate.Reason)
	}
	categories := map[report.Code]bool{}
	for _, candidate := range c.List {
		if denied(candidate) && isPlain(candidate) {
			suppressed = append(suppressed, candidate)
			categories[codebook.Category(candidate.Code)] = c.Book.Classification != codebook.None
		}
	}
	c.Keep(func(candidate *source.Candidate) bool {
		x := &candidate.Features
		switch {
		case slices.Contains(suppressed, candidate):
			return false
		case denied(candidate):
			candidate.Mentions, candidate.Reason, candidate.Source = nil, "", ""
			clear(x[:source.MinedRate])
			candidate.Probability = prior(x)
			x[source.Prior] = float32(candidate.Probability)
			return candidate.Probability > 0 && !categories[codebook.Category(candidate.Code)]
		}
		return !categories[codebook.Category(candidate.Code)] || x[source.AssertedScore] > 0.1
	})
	return suppressed
}

// Rank gives a related case's candidates their probabilities and their order, and returns those that it suppressed.
func (r *Ranker) Rank(c *Case) (suppressed []*source.Candidate) {
	suppressed = c.suppress(r.Habits)
	r.score(c, r.Forests)
	if !r.Habits.SkipsCombine {
		for _, combination := range c.combinations {
			whole := c.Find(combination.Code)
			for _, code := range combination.Replaces {
				if part := c.Find(code); whole != nil && part != nil && part.Probability > whole.Probability {
					whole.Probability, part.Probability = part.Probability, whole.Probability/2
				}
			}
		}
	}
	c.Sort()
	return suppressed
}

// Propose marks the ranked candidates that ICDesk would assign. None can be the answer.
func (r *Ranker) Propose(c *Case, aim Aim) {
	count, least := len(c.List), cmp.Or(r.Threshold, builtInThreshold)
	if aim == MissNone {
		count, least = c.bestForRecall(), 0.02
	}
	var proposed []report.Code
	for _, candidate := range c.List[:count] {
		if candidate.Probability < least {
			break
		}
		if aim == MissNone && candidate.Probability < builtInThreshold && c.Book.Classification != codebook.None && isOutsaid(candidate) {
			continue
		}
		// What the coder has put on the report comes first.
		clashes := func(other report.Code) bool { return r.clash(c, candidate.Code, other) }
		if !slices.ContainsFunc(proposed, clashes) && !slices.ContainsFunc(c.Report.Codes, clashes) {
			candidate.Proposed, proposed = true, append(proposed, candidate.Code)
		}
	}
}

// isOutsaid reports whether another code says all that a candidate does, so that nothing is missed without it.
func isOutsaid(c *source.Candidate) bool {
	x := &c.Features
	return max(x[source.Covered], x[source.Replaced], x[source.Generalises], x[source.Rival]+0.3) > 0.6
}

// bestForRecall is how many of the first candidates give the best expected F4.
func (c *Case) bestForRecall() int {
	var wanted, right, best float64
	for _, candidate := range c.List {
		wanted += candidate.Probability
	}
	count := 0
	for i, candidate := range c.List[:min(len(c.List), mostForTriage)] {
		right += candidate.Probability
		if f := evaluate.FBeta(right/float64(i+1), right/wanted, 4); f > best {
			best, count = f, i+1
		}
	}
	return count
}

// clash reports whether the code book keeps two codes apart, and the history does not consistently put them together.
func (r *Ranker) clash(c *Case, a, b report.Code) bool {
	if a == b || c.Book.Classification == codebook.None {
		return false
	}
	apart := c.Rules.Conflict(a, b) || codebook.Range{First: a, Last: a}.Contains(b) || codebook.Range{First: b, Last: b}.Contains(a)
	if !apart {
		_, apart = c.Book.Exclusion(codebook.Excludes1, a, b)
	}
	for _, combination := range c.combinations {
		apart = apart || !r.Habits.SkipsCombine && combination.Code == b && slices.Contains(combination.Replaces, a)
	}
	if !apart {
		return false
	}
	if c.History.Reports(b) < c.History.Reports(a) {
		a, b = b, a
	}
	reports, both := c.History.Together(a, b)
	return both < 2 || both*10 < reports
}
