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
	// Lead is the right code that should come first: the principal code, or the underlying cause.
	Lead report.Code
	// Confidence is how sure the method is of its proposals as a whole, from 0 to 1.
	Confidence float64
	// Group is the same for duplicates, which count as one observation in intervals and tests.
	Group Fingerprint
}

// Counts are the right proposals, all proposals, and all right codes.
type Counts struct {
	Right    int `json:"right"`
	Proposed int `json:"proposed"`
	Wanted   int `json:"wanted"`
}

func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func (c Counts) plus(o Counts) Counts {
	return Counts{c.Right + o.Right, c.Proposed + o.Proposed, c.Wanted + o.Wanted}
}

func indicator(is bool) float64 {
	if is {
		return 1
	}
	return 0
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
func (c Case) Counts() (all Counts) {
	c.eachCode(func(_ report.Code, counts Counts) { all = all.plus(counts) })
	return all
}

// eachCode tells what every right code and every proposal adds to the counts.
func (c Case) eachCode(add func(report.Code, Counts)) {
	for _, code := range c.Codes {
		add(code, Counts{Wanted: 1})
	}
	for _, r := range c.Ranking {
		if r.Proposed {
			add(r.Code, Counts{Proposed: 1, Right: int(indicator(c.wants(r)))})
		}
	}
}

func (c Case) wants(r Ranked) bool { return slices.Contains(c.Codes, r.Code) }

// exact reports whether the proposals are the right codes, no more and no fewer.
func (c Counts) exact() bool { return c.Right == max(c.Wanted, c.Proposed) }

// averagePrecision is the mean, over the right codes, of the precision at each one's rank.
func (c Case) averagePrecision() float64 {
	var sum, found float64
	for rank, r := range c.Ranking {
		if c.wants(r) {
			found++
			sum += found / float64(rank+1)
		}
	}
	return ratio(sum, float64(len(c.Codes)))
}

// Top is 1 if a right code is among the first n, and otherwise 0.
func (c Case) Top(n int) float64 {
	return indicator(slices.ContainsFunc(c.Ranking[:min(n, len(c.Ranking))], c.wants))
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
	all := tallies(cases, nil)
	return Scores{
		MAP: meanAveragePrecision.over(all), Top1: top1.over(all), Top3: top3.over(all),
		Precision: pooled(everyCode, 0).over(all), Recall: pooledRecall(everyCode).over(all), F1: pooled(everyCode, 1).over(all),
		F4: perReportF(4).over(all), Calibration: calibrationGap(calibrate(cases)),
	}
}

func calibrationGap(bins [10]Bin) float64 {
	var gaps, counted float64
	for _, bin := range bins {
		gaps, counted = gaps+math.Abs(bin.Expected-float64(bin.Right)), counted+float64(bin.Count)
	}
	return ratio(gaps, counted)
}

// Bin is the suggestions in one tenth of the range of probability.
type Bin struct {
	Count    int     `json:"count"`
	Right    int     `json:"right"`
	Expected float64 `json:"expected"` // the sum of their probabilities
}

// Means returns the bin's mean probability, and the share of it that is right.
func (b Bin) Means() (probability, right float64) {
	return ratio(b.Expected, float64(b.Count)), ratio(float64(b.Right), float64(b.Count))
}

// calibrate bins the proposed codes, and the others from 5%.
func calibrate(cases []Case) (bins [10]Bin) {
	for _, c := range cases {
		for _, r := range c.Ranking {
			if r.Proposed || r.Probability >= 0.05 {
				bin := &bins[min(9, int(r.Probability*10))]
				if bin.Count, bin.Expected = bin.Count+1, bin.Expected+r.Probability; c.wants(r) {
					bin.Right++
				}
			}
		}
	}
	return bins
}
