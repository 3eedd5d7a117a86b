package linear

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// The machines minimise the squared hinge loss by dual coordinate descent (Hsieh et al., 2008).
// Each meets only its own reports, those most like them, and a sample of the rest, so the work
// grows with the history and not with the history times the codes.
const (
	cost           = 0.5
	leastPositives = 3
	leastAmongMany = 8
	manyCodes      = 4 // to a report; a few such reports cannot show which of their words a code is for
	mostPositives  = 2000
	randomOthers   = 60
	leastRivals    = 100
	rivalsPerCase  = 5
	passes         = 4
	probeWeights   = 40
	mostProbes     = 400
	probeBudget    = 60_000
	leastWeight    = 0.01
	mostWeights    = 8000
)

// Example is a coded text.
type Example struct {
	Vector Vector
	Codes  []report.Code
}

type training struct {
	examples []Example
	postings [][]entry // by feature: the examples that have it
	squares  []float32 // by example: its squared length, taken as at least 1
}

// Train fits a machine for every code with enough examples. The same examples give the same machines.
func Train(ctx context.Context, space *Space, examples []Example) (*Machines, error) {
	return train(ctx, space, examples, (*solver).fit)
}

func train(ctx context.Context, space *Space, examples []Example, fit func(*solver, report.Code, []int32) ([]entry, float32)) (*Machines, error) {
	t := training{examples: examples, postings: make([][]entry, len(space.Features)), squares: make([]float32, len(examples))}
	positives := map[report.Code][]int32{}
	assigned := 0
	for i, example := range examples {
		assigned += len(example.Codes)
		for _, code := range example.Codes {
			positives[code] = append(positives[code], int32(i))
		}
		for _, e := range example.Vector {
			t.postings[e.At] = append(t.postings[e.At], entry{int32(i), e.Value})
			t.squares[i] += e.Value * e.Value
		}
		t.squares[i] = max(1, t.squares[i])
	}
	least := leastPositives
	if assigned > manyCodes*len(examples) {
		least = leastAmongMany
	}
	maps.DeleteFunc(positives, func(_ report.Code, cases []int32) bool { return len(cases) < least })
	m := &Machines{Space: space, Codes: slices.Sorted(maps.Keys(positives))}
	m.Biases = make([]float32, len(m.Codes))
	weights := make([][]entry, len(m.Codes))
	var softmax sync.WaitGroup
	defer softmax.Wait()
	softmax.Go(func() { m.Softmax = trainSoftmax(ctx, space, examples) })
	err := source.Parallel(ctx, len(m.Codes), func() func(int) {
		s := solver{training: t, dense: make([]float32, len(space.Features)), scores: make([]float32, len(examples)), roles: make([]int8, len(examples))}
		return func(i int) { weights[i], m.Biases[i] = fit(&s, m.Codes[i], positives[m.Codes[i]]) }
	})
	m.file(weights)
	return m, err
}

// solver fits one machine at a time.
type solver struct {
	training
	dense   []float32 // the weights, by feature
	bias    float32
	scores  []float32 // by example
	roles   []int8    // by example: 1 has the code, -1 does not and takes part
	active  []dual
	entries []entry // scratch
}

type dual struct {
	example int32
	alpha   float32
}

func (s *solver) fit(code report.Code, positives []int32) ([]entry, float32) {
	random := rand.New(rand.NewPCG(uint64(analysis.TermOf(string(code))), 1))
	clear(s.roles)
	s.active, s.bias = s.active[:0], 0
	for i, example := range positives {
		if s.roles[example] = 1; i >= len(positives)-mostPositives {
			s.active = append(s.active, dual{example: example})
		}
	}
	cases := len(s.active)
	for range randomOthers + cases {
		s.admit(int32(random.IntN(len(s.examples))))
	}
	s.descend(random, 2)
	for range 2 {
		s.admitRivals(leastRivals + rivalsPerCase*cases/2)
		s.descend(random, passes)
	}
	weights := slices.Clone(s.strongest(mostWeights))
	clear(s.dense)
	return weights, s.bias
}

func (s *solver) admit(example int32) {
	if s.roles[example] == 0 {
		s.roles[example], s.active = -1, append(s.active, dual{example: example})
	}
}

// admitRivals brings in the other examples that the machine's strongest features speak most for.
func (s *solver) admitRivals(count int) {
	clear(s.scores)
	read, probes := 0, 0
	strongest := s.strongest(mostProbes)
	slices.SortFunc(strongest, func(a, b entry) int { return cmp.Compare(rank(b), rank(a)) })
	for _, weight := range strongest {
		if probes++; read > probeBudget && probes > probeWeights {
			break
		}
		read += len(s.postings[weight.At])
		for _, e := range s.postings[weight.At] {
			s.scores[e.At] += weight.Value * e.Value
		}
	}
	rivals := s.entries[:0]
	for example, score := range s.scores {
		if score > 0 && s.roles[example] == 0 {
			rivals = append(rivals, entry{int32(example), score})
		}
	}
	s.entries = rivals
	for _, rival := range largest(rivals, count) {
		s.admit(rival.At)
	}
}

func (s *solver) descend(random *rand.Rand, passes int) {
	const ridge, biasFeature = 1 / (2 * cost), 0.5
	live := s.active
	for range passes {
		random.Shuffle(len(live), func(i, j int) { live[i], live[j] = live[j], live[i] })
		for i := 0; i < len(live); i++ {
			d := &live[i]
			sign, vector := float32(s.roles[d.example]), s.examples[d.example].Vector
			slope := sign*(vector.dot(s.dense)+s.bias) - 1 + ridge*d.alpha
			if d.alpha == 0 && slope > 0.1 { // well outside the margin: leave it out of the other passes
				live[i], live[len(live)-1] = live[len(live)-1], live[i]
				live, i = live[:len(live)-1], i-1
				continue
			}
			if step := max(0, d.alpha-slope/(s.squares[d.example]+biasFeature+ridge)) - d.alpha; step != 0 {
				d.alpha += step
				vector.addTo(s.dense, sign*step)
				s.bias += sign * step * biasFeature
			}
		}
	}
}

// strongest returns the largest weights, in scratch space.
func (s *solver) strongest(count int) []entry {
	entries, kept := slices.Grow(s.entries[:0], len(s.dense))[:len(s.dense)], 0
	for at, value := range s.dense {
		// Writing every weight, and moving on only past a large one, spares the processor a branch that it cannot guess.
		entries[kept] = entry{int32(at), value}
		if value*value > leastWeight*leastWeight {
			kept++
		}
	}
	s.entries = entries[:kept]
	return largest(s.entries, count)
}

// rank orders entries by size, whatever their sign, and is never the same for two.
func rank(e entry) uint64 { return uint64(math.Float32bits(e.Value)<<1)<<32 | uint64(uint32(e.At)) }

// largest moves the count largest entries to the front, by quickselect, and returns them.
func largest(entries []entry, count int) []entry {
	for low, high := 0, len(entries); count < high && low < count; {
		middle := low + (high-low)/2
		entries[middle], entries[high-1] = entries[high-1], entries[middle]
		pivot, split := rank(entries[high-1]), low
		for i := low; i < high; i++ {
			if rank(entries[i]) >= pivot {
				entries[i], entries[split] = entries[split], entries[i]
				split++
			}
		}
		if split > count {
			high = split - 1
		} else {
			low = split
		}
	}
	return entries[:min(count, len(entries))]
}
