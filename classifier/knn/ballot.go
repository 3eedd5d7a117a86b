package knn

import (
	"cmp"

	"icdesk/internal/report"
)

// Verdict is a code as one of the theses' methods ranks it.
type Verdict struct {
	Code     report.Code
	Score    float64
	Share    float64 // of the score that all the neighbours together could give; not a calibrated probability
	Proposed bool
}

func byScore(a, b Verdict) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	return cmp.Compare(a.Code, b.Code)
}

// Factor multiplies a code's score. Zero drops the code.
type Factor func(report.Code) float64

// Unchanged is the Factor that leaves every score as it is.
func Unchanged(report.Code) float64 { return 1 }

// shareOf counts one more neighbour, who abstains, so that a lone neighbour does not give certainty.
func shareOf(score, whole float64, neighbours int) float64 {
	return min(1, score/whole) * float64(neighbours) / float64(neighbours+1)
}

// Ballot counts van Bodegom's votes. It takes neighbours nearest first, and can be read after any of them.
type Ballot struct {
	place   map[report.Code]int
	tallies []tally
	all     tally
	scratch []Verdict
}

type tally struct {
	code                       report.Code
	count, positions, nearness float64
}

func (t *tally) add(position, nearness float64) {
	t.count, t.positions, t.nearness = t.count+1, t.positions+position, t.nearness+nearness
}

func (t tally) score(w Weighting, k float64) float64 {
	switch w {
	case ByCount:
		return t.count
	case ByRank:
		return k*t.count - t.positions
	}
	return t.nearness
}

// Add counts the next neighbour's vote for each of its labels.
func (b *Ballot) Add(distance float64, labels []report.Code) {
	// An identical report outvotes any others, which still order the codes after its own.
	const leastDistance = 1e-9
	if b.place == nil {
		b.place = map[report.Code]int{}
	}
	position, nearness := b.all.count, 1/max(distance, leastDistance)
	b.all.add(position, nearness)
	for _, label := range labels {
		at, seen := b.place[label]
		if !seen {
			at, b.place[label], b.tallies = len(b.tallies), len(b.tallies), append(b.tallies, tally{code: label})
		}
		b.tallies[at].add(position, nearness)
	}
}

// Rank returns the first codes, or all if top is 0, and proposes the best guess. Ties break by code.
// The result is good until the next call.
func (b *Ballot) Rank(w Weighting, top int, factor Factor) []Verdict {
	k := b.all.count
	b.scratch = b.scratch[:0]
	for _, t := range b.tallies {
		if score := t.score(w, k) * factor(t.code); score > 0 {
			b.scratch = append(b.scratch, Verdict{Code: t.code, Score: score})
		}
	}
	verdicts := leading(b.scratch, top, byScore)
	for i := range verdicts {
		verdicts[i].Share, verdicts[i].Proposed = shareOf(verdicts[i].Score, b.all.score(w, k), int(k)), i == 0
	}
	return verdicts
}
