// Package evaluate splits a history and scores rankings. It knows no method.
package evaluate

import (
	"math"
	"slices"

	"icdesk/internal/report"
)

// Ranked is one code of a ranking.
type Ranked struct {
	Code        report.Code
	Probability float64
	Proposed    bool
}

// Case is a report's right codes, and what a method made of it.
type Case struct {
	Codes   []report.Code
	Ranking []Ranked
}

// Counts are the right proposals, all proposals, and all right codes.
type Counts struct{ Right, Proposed, Wanted int }

func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// Precision is the share of the proposals that are right.
func (c Counts) Precision() float64 { return ratio(float64(c.Right), float64(c.Proposed)) }

// Recall is the share of the right codes that were proposed.
func (c Counts) Recall() float64 { return ratio(float64(c.Right), float64(c.Wanted)) }

// F is the F-measure that weighs recall beta times as much as precision.
func (c Counts) F(beta float64) float64 { return FBeta(c.Precision(), c.Recall(), beta) }

// FBeta is the F-measure of a precision and a recall.
func FBeta(precision, recall, beta float64) float64 {
	return ratio((1+beta*beta)*precision*recall, beta*beta*precision+recall)
}

// Counts compares the case's proposals with its right codes.
func (c Case) Counts() Counts {
	counts := Counts{Wanted: len(c.Codes)}
	for _, r := range c.Ranking {
		if r.Proposed {
			if counts.Proposed++; slices.Contains(c.Codes, r.Code) {
				counts.Right++
			}
		}
	}
	return counts
}

// AveragePrecision is the mean, over the right codes, of the precision at each one's rank.
func (c Case) AveragePrecision() float64 {
	var sum, found float64
	for rank, r := range c.Ranking {
		if slices.Contains(c.Codes, r.Code) {
			found++
			sum += found / float64(rank+1)
		}
	}
	return ratio(sum, float64(len(c.Codes)))
}

// Top is 1 if a right code is among the first n, and otherwise 0.
func (c Case) Top(n int) float64 {
	if slices.ContainsFunc(c.Ranking[:min(n, len(c.Ranking))], func(r Ranked) bool { return slices.Contains(c.Codes, r.Code) }) {
		return 1
	}
	return 0
}

// Scores sum up a method's rankings.
type Scores struct {
	MAP         float64 `json:"map"`
	Top1        float64 `json:"top1"`
	Top3        float64 `json:"top3"`
	Precision   float64 `json:"precision"` // this and the next two over all proposals
	Recall      float64 `json:"recall"`
	F1          float64 `json:"f1"`
	F4          float64 `json:"f4"`          // per report, then averaged
	Calibration float64 `json:"calibration"` // the mean gap between probability and hit rate
}

// Score sums up cases. Those without right codes count only towards precision and calibration.
func Score(cases []Case) Scores {
	var s Scores
	var all Counts
	var coded float64
	for _, c := range cases {
		counts := c.Counts()
		all = Counts{all.Right + counts.Right, all.Proposed + counts.Proposed, all.Wanted + counts.Wanted}
		if len(c.Codes) > 0 {
			coded++
			s.MAP, s.Top1, s.Top3, s.F4 = s.MAP+c.AveragePrecision(), s.Top1+c.Top(1), s.Top3+c.Top(3), s.F4+counts.F(4)
		}
	}
	s.MAP, s.Top1, s.Top3, s.F4 = ratio(s.MAP, coded), ratio(s.Top1, coded), ratio(s.Top3, coded), ratio(s.F4, coded)
	s.Precision, s.Recall, s.F1 = all.Precision(), all.Recall(), all.F(1)
	var gaps, counted float64
	for _, bin := range Calibrate(cases) {
		gaps, counted = gaps+math.Abs(bin.Expected-float64(bin.Right)), counted+float64(bin.Count)
	}
	s.Calibration = ratio(gaps, counted)
	return s
}

// Bin is the suggestions in one tenth of the range of probability.
type Bin struct {
	Count, Right int
	Expected     float64 // the sum of their probabilities
}

// Calibrate bins the proposed codes, and the others from 5%.
func Calibrate(cases []Case) (bins [10]Bin) {
	for _, c := range cases {
		for _, r := range c.Ranking {
			if r.Proposed || r.Probability >= 0.05 {
				bin := &bins[min(9, int(r.Probability*10))]
				if bin.Count, bin.Expected = bin.Count+1, bin.Expected+r.Probability; slices.Contains(c.Codes, r.Code) {
					bin.Right++
				}
			}
		}
	}
	return bins
}
