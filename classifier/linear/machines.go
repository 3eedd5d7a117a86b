package linear

import (
	"encoding/gob"
	"errors"
	"slices"

	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Machines is the fitted machines of all codes. It never changes, and is safe for concurrent use.
type Machines struct {
	Space  *Space
	Codes  []report.Code // sorted
	Biases []float32
	// The weights are filed by feature: those of feature n lie from Starts[n] up to Starts[n+1].
	Starts  []int32
	Numbers []int32
	Weights []float32
	Softmax *Softmax // nil where it does not apply
}

func (m *Machines) file(byCode [][]entry) {
	m.Starts = make([]int32, len(m.Space.Features)+1)
	for _, weights := range byCode {
		for _, weight := range weights {
			m.Starts[weight.At+1]++
		}
	}
	for i := 1; i < len(m.Starts); i++ {
		m.Starts[i] += m.Starts[i-1]
	}
	next, total := slices.Clone(m.Starts), m.Starts[len(m.Starts)-1]
	m.Numbers, m.Weights = make([]int32, total), make([]float32, total)
	for number, weights := range byCode {
		for _, weight := range weights {
			m.Numbers[next[weight.At]], m.Weights[next[weight.At]] = int32(number), weight.Value
			next[weight.At]++
		}
	}
}

// Scores returns each code's margin: above 0 speaks for it.
func (m *Machines) Scores(vector Vector) []float32 {
	scores := slices.Clone(m.Biases)
	for _, e := range vector {
		first, end := m.Starts[e.At], m.Starts[e.At+1]
		weights := m.Weights[first:end]
		for i, number := range m.Numbers[first:end] {
			scores[number] += e.Value * weights[i]
		}
	}
	return scores
}

// Offset is added to a margin to make it a feature, so that 0 is the least support.
const Offset = 4

// Reading is what the machines make of one text.
type Reading struct {
	machines *Machines
	vector   Vector // empty when they know none of its words
	scores   []float32
}

// Read scores a text.
func (m *Machines) Read(d *source.Document) Reading {
	if m == nil || len(m.Codes) == 0 {
		return Reading{}
	}
	vector := m.Space.Vector(TermsOf(d))
	return Reading{m, vector, m.Scores(vector)}
}

// Nominate adds the codes with the best margins, and returns a function that gives every candidate its own.
func (r Reading) Nominate(candidates *source.Candidates, depth int) (score func()) {
	const nominated = 15
	m, vector, scores := r.machines, r.vector, r.scores
	if len(vector) == 0 {
		return func() {}
	}
	all := make([]source.Scored, len(scores))
	for number, score := range scores {
		all[number] = source.Scored{Code: m.Codes[number], Score: score}
	}
	top := source.Top(all, max(depth, nominated))
	for _, scored := range top {
		candidates.Nominate(scored.Code)
	}
	return func() {
		m.Softmax.score(vector, candidates)
		for _, candidate := range candidates.List {
			if number, found := slices.BinarySearch(m.Codes, candidate.Code); found {
				rival := top[0]
				if rival.Code == candidate.Code && len(top) > 1 {
					rival = top[1]
				}
				candidate.Features[source.LinearScore] = max(0, Offset+scores[number])
				candidate.Features[source.LinearLead] = max(0, Offset+scores[number]-rival.Score)
			}
		}
	}
}

// Save writes the machines, which may be nil, for Load.
func (m *Machines) Save(out *gob.Encoder) error {
	if m == nil {
		m = &Machines{Space: &Space{}}
	}
	return errors.Join(out.Encode(Machines{Codes: m.Codes, Biases: m.Biases, Softmax: m.Softmax}), source.SaveMap(out, m.Space.Features),
		source.SaveList(out, m.Starts), source.SaveList(out, m.Numbers), source.SaveList(out, m.Weights))
}

// Load reads what Save wrote.
func Load(in *gob.Decoder) (*Machines, error) {
	m := &Machines{Space: &Space{}}
	return m, errors.Join(in.Decode(m), source.LoadMap(in, &m.Space.Features),
		source.LoadList(in, &m.Starts), source.LoadList(in, &m.Numbers), source.LoadList(in, &m.Weights))
}
