package knn

import (
	"cmp"
	"slices"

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
