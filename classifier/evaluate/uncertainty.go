package evaluate

import (
	"math"
	"math/rand/v2"
)

const (
	z95      = 1.959964
	shuffles = 1999
)

// Interval holds the true value 95 times in 100.
type Interval [2]float64

// Estimate is a measure's value.
type Estimate struct {
	Label
	Value    float64  `json:"value"`
	Interval Interval `json:"interval,omitzero"` // zero where none can be given
	// Unmeasured is set when nothing counted towards it, as with a precision without proposals.
	Unmeasured bool `json:"unmeasured,omitempty"`
}

// influences are how far each group pulls a ratio. The sum of their squares is its variance.
func influences(groups []fraction) []float64 {
	total, pulls := sum(groups), make([]float64, len(groups))
	for i, g := range groups {
		pulls[i] = ratio(g.part-total.value()*g.whole, total.whole)
	}
	return pulls
}

func variance(pulls []float64) (squares float64) {
	for _, pull := range pulls {
		squares += pull * pull
	}
	return squares * ratio(float64(len(pulls)), float64(len(pulls)-1))
}

// estimate gives Wilson's interval, for as many independent trials as would vary as much as these groups do.
// Unlike a bootstrap's, it does not shrink to a point when a few reports are all right.
func estimate(label Label, groups []fraction) Estimate {
	p, trials := sum(groups).value(), 0.0
	for _, g := range groups {
		trials += indicator(g.whole > 0)
	}
	if trials == 0 {
		return Estimate{Label: label, Unmeasured: true}
	}
	if v := variance(influences(groups)); v > 1e-18 {
		trials = p * (1 - p) / v
	}
	spread := z95 * z95 / trials
	middle, half := (p+spread/2)/(1+spread), math.Sqrt(spread*p*(1-p)+spread*spread/4)/(1+spread)
	return Estimate{Label: label, Value: p, Interval: Interval{max(0, middle-half), min(1, middle+half)}}
}

// Difference is one method's value less another's, on the same reports.
type Difference struct {
	Estimate
	// P is how often chance alone would part two equally good methods this far, in either direction.
	P float64 `json:"p"`
}

// Compare tests two methods on the same cases, given in the same order.
func Compare(a, b []Case) (differences []Difference) {
	first, second := tallies(a, nil), tallies(b, nil)
	for _, m := range headlines {
		x, y := m.byGroup(first), m.byGroup(second)
		pulls := influences(x)
		for i, pull := range influences(y) {
			pulls[i] -= pull
		}
		gap, half := sum(x).value()-sum(y).value(), z95*math.Sqrt(variance(pulls))
		differences = append(differences, Difference{
			Estimate{Label: m.Label, Value: gap, Interval: Interval{max(-1, gap-half), min(1, gap+half)}}, randomisation(x, y),
		})
	}
	return differences
}

// randomisation swaps the two methods' answers for each group at the toss of a coin, again and again.
func randomisation(x, y []fraction) float64 {
	var swaps []fraction
	for i := range x {
		if x[i] != y[i] {
			swaps = append(swaps, y[i].minus(x[i]))
		}
	}
	first, second := sum(x), sum(y)
	observed, asFar := math.Abs(first.value()-second.value()), 1.0
	coins := rand.NewPCG(1, 1)
	for range shuffles {
		var moved fraction
		var tosses uint64
		for i, swap := range swaps {
			if tosses >>= 1; i%64 == 0 {
				tosses = coins.Uint64()
			}
			heads := float64(tosses & 1)
			moved = moved.plus(fraction{heads * swap.part, heads * swap.whole})
		}
		asFar += indicator(math.Abs(first.plus(moved).value()-second.minus(moved).value()) >= observed-1e-12)
	}
	return asFar / (shuffles + 1)
}
