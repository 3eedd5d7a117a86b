package linear

import (
	"context"
	"math/rand/v2"
	"slices"

	"icdesk/internal/report"
)

// TrainOnAll is Train with every example as a rival. Binary vectors need that: their common features
// are not damped, so a machine that has met only a sample fires on texts that have nothing to do with it.
func TrainOnAll(ctx context.Context, space *Space, examples []Example) (*Machines, error) {
	return train(ctx, space, examples, (*solver).fitOnAll)
}

// fitOnAll brings in the examples that lie within the margin, the worst first, until none is left.
func (s *solver) fitOnAll(_ report.Code, positives []int32) ([]entry, float32) {
	const mostRounds, roundPasses, tolerance = 10, 10, 0.1
	random := rand.New(rand.NewPCG(1, 1))
	clear(s.roles)
	s.active, s.bias = s.active[:0], 0
	for _, example := range positives {
		s.roles[example], s.active = 1, append(s.active, dual{example: example})
	}
	for range leastRivals + len(positives) {
		s.admit(int32(random.IntN(len(s.examples))))
	}
	for range mostRounds {
		s.descend(random, roundPasses)
		s.entries = s.entries[:0]
		for i, e := range s.examples {
			if loss := 1 + s.bias + e.Vector.dot(s.dense); loss > tolerance && s.roles[i] == 0 {
				s.entries = append(s.entries, entry{int32(i), loss})
			}
		}
		if len(s.entries) == 0 {
			break
		}
		for _, rival := range largest(s.entries, len(s.active)) {
			s.admit(rival.At)
		}
	}
	s.descend(random, roundPasses)
	weights := slices.Clone(s.strongest(mostWeights))
	clear(s.dense)
	return weights, s.bias
}
