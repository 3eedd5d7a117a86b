package knn

import (
	"cmp"
	"slices"

	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Vote is the neighbours' support for one code.
type Vote struct {
	Code       report.Code
	Share      float64 // of all the neighbours' weight
	Similarity float64 // of the nearest neighbour that has the code
}

// Votes weighs each neighbour by its squared similarity, and ranks the codes. Ties break by code.
func Votes(neighbours []Neighbour) []Vote {
	// A few faint neighbours must not add up to certainty, so some weight always abstains.
	const abstaining = 0.1
	var votes []Vote
	place, total := map[report.Code]int{}, abstaining
	for _, n := range neighbours {
		weight := n.Similarity * n.Similarity
		total += weight
		for _, code := range n.Codes {
			at, seen := place[code]
			if !seen {
				at, place[code] = len(votes), len(votes)
				votes = append(votes, Vote{Code: code, Similarity: n.Similarity})
			}
			votes[at].Share += weight
		}
	}
	for i := range votes {
		votes[i].Share /= total
	}
	slices.SortFunc(votes, func(a, b Vote) int { return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Code, b.Code)) })
	return votes
}

// Nominate adds the neighbours' leading codes, and returns a function that gives every candidate its vote.
func Nominate(neighbours []Neighbour, candidates *source.Candidates, depth int) (score func()) {
	const nominated = 25
	votes := Votes(neighbours)
	for _, vote := range votes[:min(len(votes), max(depth, nominated))] {
		candidates.Nominate(vote.Code)
	}
	return func() {
		for rank, vote := range votes {
			if candidate := candidates.Find(vote.Code); candidate != nil {
				x := &candidate.Features
				x[source.NeighbourShare], x[source.NeighbourSimilarity], x[source.NeighbourRank] = float32(vote.Share), float32(vote.Similarity), 1/float32(rank+1)
			}
		}
	}
}
