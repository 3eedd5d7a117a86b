package knn

import (
	"cmp"
	"math"
	"slices"

	"icdesk/internal/report"
)

// postingBudget bounds the work of a search. Terms are taken rarest first, so what a large
// archive leaves unread is its commonest words, which weigh next to nothing.
const postingBudget = 600_000

// Within sets how many postings a search may read, and returns the index.
func (ix *Index) Within(postings int) *Index {
	ix.budget = postings
	return ix
}

// Neighbour is a coded report and how like the query it is, from 0 to 1. That is 1 less the distance,
// so with those of van Bodegom's distances that count words it goes below 0.
type Neighbour struct {
	Key        report.Key
	Similarity float64
	Codes      []report.Code
}

type queryTerm struct {
	postings []posting
	weight   float32
}

// Nearest returns the k most similar reports, best first, leaving out the report with the key self.
// Ties go to the earlier report.
func (ix *Index) Nearest(bag Bag, k int, self report.Key) []Neighbour {
	terms, ownScore := ix.weigh(bag)
	scores, _ := ix.scratch.Get().(*[]float32)
	if scores == nil || len(*scores) != len(ix.scales) {
		scores = new(make([]float32, len(ix.scales)))
	}
	defer ix.scratch.Put(scores)
	defer clear(*scores)

	sums, read := *scores, 0
	for i, term := range terms {
		if read += len(term.postings); read > ix.budget && i >= 2 {
			break
		}
		for _, p := range term.postings {
			sums[p.key()] += term.weight * countWeight[p.count()]
		}
	}

	best, floor := make([]Neighbour, 0, k+1), float32(0)
	for key, sum := range sums {
		score := sum * ix.scales[key]
		if score <= floor || report.Key(key) == self {
			continue
		}
		at := len(best)
		for at > 0 && best[at-1].Similarity < float64(score) {
			at--
		}
		best = slices.Insert(best, at, Neighbour{Key: report.Key(key), Similarity: float64(score)})
		if len(best) >= k {
			best, floor = best[:k], float32(best[k-1].Similarity)
		}
	}
	for i := range best {
		best[i].Similarity = min(1, best[i].Similarity/ownScore)
		best[i].Codes = ix.codes[best[i].Key]
	}
	return best
}

// NearestUntied is Nearest without those that tie with the first one left out, so that keys decide nothing.
func (ix *Index) NearestUntied(bag Bag, k int, self report.Key) []Neighbour {
	nearest := ix.Nearest(bag, k+1, self)
	if len(nearest) <= k {
		return nearest
	}
	cut := nearest[k].Similarity
	return slices.DeleteFunc(nearest, func(n Neighbour) bool { return n.Similarity == cut })
}

// weigh returns the query's known terms, rarest first, and the score that its own text would get.
// Only the query carries idf, so that a new report does not change the length of every other.
func (ix *Index) weigh(bag Bag) (terms []queryTerm, ownScore float64) {
	var squares float64
	for _, entry := range bag {
		var list []posting
		if known := ix.postings[entry.Term]; known != nil {
			list = *known
		}
		count := float64(countWeight[entry.Count])
		idf := math.Log(float64(ix.reports+1) / (float64(max(1, len(list))) - 0.5))
		weight := count * idf
		ownScore += weight * count
		squares += count * count
		if list != nil {
			terms = append(terms, queryTerm{list, float32(weight)})
		}
	}
	slices.SortStableFunc(terms, func(a, b queryTerm) int { return cmp.Compare(len(a.postings), len(b.postings)) })
	return terms, ownScore / math.Sqrt(squares)
}
