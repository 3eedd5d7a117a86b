package fusion

import (
	"math"

	"icdesk/classifier/linear"
	"icdesk/classifier/source"
)

// blend is a weighted sum of the sources' own odds, added to the built-in odds. The trees start
// from it, since they would need many steps to follow a smooth score.
type blend [12]float32

func blendInputs(x *source.Features) (in blend) {
	odds := func(p float32) float32 { return float32(logOdds(float64(p))) }
	in[0], in[1] = 1, odds(x[source.Prior])
	if x[source.LinearScore] > 0 {
		in[2], in[3] = 1, x[source.LinearScore]-linear.Offset
	}
	if x[source.SoftmaxShare] > 0 {
		in[4], in[5] = 1, odds(x[source.SoftmaxShare])
	}
	root := func(feature source.Feature) float32 { return float32(math.Sqrt(float64(max(0, x[feature])))) }
	in[6], in[7], in[8], in[9], in[10] = root(source.NeighbourShare), root(source.LineShare), root(source.BayesScore), root(source.ProvenScore), root(source.MinedRate)
	in[11] = x[source.LabelScore]
	return in
}

func (b *blend) odds(x *source.Features) float32 { return b.oddsOf(new(blendInputs(x))) }

func (b *blend) oddsOf(in *blend) float32 {
	sum := in[1]
	for i, weight := range b {
		sum += weight * in[i]
	}
	return sum
}

// fitBlend is a logistic regression by Newton's method, drawn towards the built-in odds.
func fitBlend(rows []row) (b blend) {
	const steps, pull = 6, 10
	inputs := make([]blend, len(rows))
	for i, r := range rows {
		inputs[i] = blendInputs(r.features)
	}
	for range steps {
		var system [len(b)][len(b) + 1]float64 // the second derivatives, and the first
		for i, weight := range b {
			system[i][i], system[i][len(b)] = pull, pull*float64(weight)
		}
		for at, r := range rows {
			s := r.slope(b.oddsOf(&inputs[at]))
			for i, value := range inputs[at] {
				if value == 0 {
					continue
				}
				for j, other := range inputs[at] {
					system[i][j] += float64(s.second * value * other)
				}
				system[i][len(b)] += float64(s.first * value)
			}
		}
		// The matrix is positive definite, so elimination needs no pivoting.
		for i := range system {
			for j := range system {
				if factor := system[j][i] / system[i][i]; j != i {
					for k := range system[j] {
						system[j][k] -= factor * system[i][k]
					}
				}
			}
		}
		var longest float64
		for i := range b {
			longest = max(longest, math.Abs(system[i][len(b)]/system[i][i]))
		}
		for i := range b {
			b[i] -= float32(system[i][len(b)] / system[i][i] / max(1, longest/2))
		}
	}
	return b
}
