package bayes

import (
	"math"
	"slices"

	"icdesk/classifier/knn"
	"icdesk/classifier/source"
)

const nominated = 10

// Nominate adds the likeliest codes, and returns a function that gives every candidate its scores.
func (c *Counts) Nominate(bag knn.Bag, candidates *source.Candidates, depth int) (score func()) {
	s := c.Score(bag)
	if s.Terms == 0 {
		return func() {}
	}
	// Naive Bayes counts related words as independent, and so is far too sure of a long text.
	temper := float32(1 / math.Sqrt(float64(s.Terms)))
	best, bestBernoulli := slices.Max(s.Multinomial), slices.Max(s.Bernoulli)
	var near []source.Scored
	var total float64
	for number, score := range s.Multinomial {
		if lead := (score - best) * temper; lead > -12 {
			near = append(near, source.Scored{Code: c.Codes.Code(int32(number)), Score: lead})
		}
	}
	for _, top := range source.Top(near, max(depth, nominated)) {
		candidates.Nominate(top.Code)
		total += math.Exp(float64(top.Score))
	}
	return func() {
		const floor = 30 // so that a feature of 0 is the least support
		for _, candidate := range candidates.List {
			if number, known := c.Codes.Numbers[candidate.Code]; known && c.Codes.Counts[number] > 0 {
				lead := (s.Multinomial[number] - best) * temper
				candidate.Features[source.BayesScore] = float32(math.Exp(float64(lead)) / total)
				candidate.Features[source.BayesLead] = max(0, floor+lead)
				candidate.Features[source.BernoulliLead] = max(0, floor+(s.Bernoulli[number]-bestBernoulli)*temper)
			}
		}
	}
}
