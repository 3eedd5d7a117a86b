package koopman

import (
	"cmp"
	"slices"
	"sort"

	"icdesk/internal/report"
)

// scored is a positive classification by the rules or by an SVM. Its score is from 0 to 1.
type scored struct {
	code  report.Code
	score float64
}

// ascending puts the highest score last, where it wins a tie within a bucket.
func ascending(all []scored) []scored {
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(a.score, b.score) })
	return all
}

const (
	bucketCount = 10
	// With fewer outcomes a bucket, a lucky one would pass for certainty.
	leastPerBucket = 10
)

// outcome is a score that a held-out certificate got, and whether the classification was right.
type outcome struct {
	score float64
	right bool
}

// buckets turn one method's scores into the share of such scores that were right.
// The zero value leaves scores as they are.
type buckets struct {
	tops   []float64 // the highest score in each
	shares []float64
}

// bucketsOf cuts the sorted outcomes into tenths. Equal scores stay together, which can leave fewer buckets.
func bucketsOf(outcomes []outcome) (b buckets) {
	if len(outcomes) < bucketCount*leastPerBucket {
		return b
	}
	slices.SortFunc(outcomes, func(x, y outcome) int { return cmp.Compare(x.score, y.score) })
	var count, right float64
	for i, o := range outcomes {
		if count++; o.right {
			right++
		}
		done, left := i+1, len(outcomes)-i-1
		full := done*bucketCount >= (len(b.tops)+1)*len(outcomes) && count >= leastPerBucket
		if left == 0 || full && left >= leastPerBucket && outcomes[done].score > o.score {
			b.tops, b.shares = append(b.tops, o.score), append(b.shares, right/count)
			count, right = 0, 0
		}
	}
	return b
}

func (b buckets) likelihood(score float64) float64 {
	if b.tops == nil {
		return score
	}
	return b.shares[min(sort.SearchFloat64s(b.tops, score), len(b.tops)-1)]
}
