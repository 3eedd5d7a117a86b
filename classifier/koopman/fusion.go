package koopman

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"icdesk/internal/report"
)

// Strategy is a way to choose among a certificate's positive classifications: the paper's table 3.
type Strategy string

// The strategies.
const (
	MaxOne              Strategy = "maxone" // the likeliest; of several, the last
	Max                 Strategy = "max"    // the likeliest, with ties
	All                 Strategy = "all"
	Threshold           Strategy = "th"     // those above a tuned threshold; else Max
	History             Strategy = "his"    // Max of likelihood times prevalence
	HistoryOne          Strategy = "hisone" // MaxOne of the same
	HistoryInterpolated Strategy = "hisint" // Max of a weighted mean of the two
	Random              Strategy = "ran"
)

// Strategies lists them, the default first.
var Strategies = []Strategy{MaxOne, Max, All, Threshold, History, HistoryOne, HistoryInterpolated, Random}

// alpha is the weight of the likelihood in HistoryInterpolated.
const alpha = 0.8

// Classification is a cancer that the rules or an SVM found.
type Classification struct {
	Code       report.Code
	Likelihood float64
	Assigned   bool              // the strategy chose it
	Evidence   []report.Evidence // the words that the rules found for it
}

// fusion is a strategy, with what it needs of the history.
type fusion struct {
	strategy  Strategy
	shares    prevalence
	threshold float64
}

// merit is what a strategy ranks by.
func (f fusion) merit(c Classification) float64 {
	switch f.strategy {
	case History, HistoryOne:
		return c.Likelihood * f.shares[c.Code]
	case HistoryInterpolated:
		return alpha*c.Likelihood + (1-alpha)*f.shares[c.Code]
	}
	return c.Likelihood
}

// fuse takes classifications in the order of their encounter, and returns each code once, the assigned ones first.
func (f fusion) fuse(encountered []Classification, seed uint64) []Classification {
	sorted := slices.Clone(encountered)
	slices.Reverse(sorted)
	slices.SortStableFunc(sorted, func(a, b Classification) int { return cmp.Compare(f.merit(b), f.merit(a)) })
	var ranked []Classification
	for _, c := range sorted {
		if !slices.ContainsFunc(ranked, func(better Classification) bool { return better.Code == c.Code }) {
			ranked = append(ranked, c)
		}
	}
	if f.strategy == Random && ranked != nil {
		drawn := rand.New(rand.NewPCG(seed, 1)).IntN(len(ranked))
		ranked = slices.Concat(ranked[drawn:drawn+1], ranked[:drawn], ranked[drawn+1:])
	}
	for i := range ranked {
		c := &ranked[i]
		best := f.merit(*c) == f.merit(ranked[0])
		switch f.strategy {
		case All:
			c.Assigned = true
		case Max, History, HistoryInterpolated:
			c.Assigned = best
		case Threshold:
			c.Assigned = best || c.Likelihood > f.threshold
		case MaxOne, HistoryOne, Random:
			c.Assigned = i == 0
		}
	}
	return ranked
}
