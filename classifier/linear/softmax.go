package linear

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"icdesk/classifier/source"
	"icdesk/internal/report"
)

const (
	softmaxPasses      = 8
	softmaxRate        = 1.5
	leastSlope         = 0.02 // smaller ones are not worth a step
	mostSoftmaxWeights = 16 << 20
)

// Softmax is a logistic regression over all codes at once. Where every report has one code of a
// few, it knows what separate machines cannot: that the codes compete.
type Softmax struct {
	Codes   []report.Code // sorted
	Weights []float32     // a row of codes per feature, then a row of biases
}

// trainSoftmax returns nil unless the examples have one code each, of few enough.
func trainSoftmax(ctx context.Context, space *Space, examples []Example) *Softmax {
	known := map[report.Code]bool{}
	var single []Example
	for _, e := range examples {
		if len(e.Codes) == 1 {
			known[e.Codes[0]], single = true, append(single, e)
		}
	}
	if len(known) < 2 || len(single)*100 < 97*len(examples) || len(known)*len(space.Features) > mostSoftmaxWeights {
		return nil
	}
	s := &Softmax{Codes: slices.Sorted(maps.Keys(known))}
	s.Weights = make([]float32, (len(space.Features)+1)*len(s.Codes))
	random, p := rand.New(rand.NewPCG(1, 1)), make([]float32, len(s.Codes))
	steps, step := float32(softmaxPasses*len(single)), float32(0)
	var kept Vector
	for range softmaxPasses {
		random.Shuffle(len(single), func(i, j int) { single[i], single[j] = single[j], single[i] })
		for _, e := range single {
			if ctx.Err() != nil {
				return nil
			}
			// Dropping half the features at random keeps the weights from resting on a few.
			kept = kept[:0]
			for _, feature := range e.Vector {
				if random.Uint32()&1 == 0 {
					kept = append(kept, entry{feature.At, 2 * feature.Value})
				}
			}
			s.probabilities(kept, p)
			right, _ := slices.BinarySearch(s.Codes, e.Codes[0])
			p[right]--
			step++
			s.descend(kept, p, softmaxRate*(1-step/steps))
		}
	}
	return s
}

func (s *Softmax) descend(vector Vector, slopes []float32, rate float32) {
	const biasRate = 0.05
	biases := s.Weights[len(s.Weights)-len(slopes):]
	for number, slope := range slopes {
		if biases[number] -= biasRate * rate * slope; max(slope, -slope) < leastSlope {
			continue
		}
		for _, e := range vector {
			s.Weights[int(e.At)*len(slopes)+number] -= rate * slope * e.Value
		}
	}
}

func (s *Softmax) probabilities(vector Vector, p []float32) {
	copy(p, s.Weights[len(s.Weights)-len(p):])
	for _, e := range vector {
		for number, weight := range s.Weights[int(e.At)*len(p):][:len(p)] {
			p[number] += e.Value * weight
		}
	}
	best, total := slices.Max(p), float32(0)
	for number, score := range p {
		p[number] = float32(math.Exp(float64(score - best)))
		total += p[number]
	}
	for number := range p {
		p[number] /= total
	}
}

// score gives every candidate its probability.
func (s *Softmax) score(vector Vector, candidates *source.Candidates) {
	if s == nil {
		return
	}
	p := make([]float32, len(s.Codes))
	s.probabilities(vector, p)
	for _, candidate := range candidates.List {
		if number, found := slices.BinarySearch(s.Codes, candidate.Code); found {
			candidate.Features[source.SoftmaxShare] = p[number]
		}
	}
}
