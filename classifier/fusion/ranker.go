package fusion

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"icdesk/classifier/evaluate"
	"icdesk/classifier/guideline"
	"icdesk/classifier/source"
)

// LeastCases is the smallest history that a ranker is fitted on.
const LeastCases = 30

// A few forests are averaged. Each stops on, and is judged by, a part of the cases that it did not see.
const (
	parts       = 6
	forestCount = 4
)

// Ranker is what fusion has learned of one workspace. The zero value is the built-in fusion.
type Ranker struct {
	Blend   blend
	Forests []forest
	// OneCode is set where reports have exactly one code, so that the candidates exclude each other.
	OneCode bool
	// Threshold is the probability from which proposing gives the best F1.
	Threshold float64
	Habits    Habits
}

// Habits are where a history consistently departs from the guidelines.
type Habits struct {
	Coded        []guideline.Reason // mentions that it codes although they are negated, say
	SkipsCombine bool
}

// Fit learns from related cases whose reports the sources had not seen.
func Fit(ctx context.Context, cases []*Case) (*Ranker, error) {
	r := &Ranker{Habits: habitsOf(cases)}
	single := 0
	var rows []row
	random := rand.New(rand.NewPCG(1, 1))
	for i, c := range cases {
		if len(c.Report.Codes) == 1 {
			single++
		}
		c.suppress(r.Habits)
		for _, candidate := range c.List {
			// Most candidates are plainly wrong. A sample of those, weighted up, teaches as much.
			right, kept := c.isRight(candidate), min(1, 0.1+10*candidate.Probability)
			if right {
				kept = 1
			}
			if random.Float64() < kept {
				rows = append(rows, row{&candidate.Features, float32(1 / kept), right, i % parts})
			}
		}
	}
	if len(rows) == 0 {
		return r, nil
	}
	r.OneCode, r.Forests = single*100 >= 97*len(cases), make([]forest, forestCount)
	r.Blend = fitBlend(rows)
	t := newTable(rows)
	// A cancel is reported below.
	_ = source.Each(ctx, forestCount, func(part int) { r.Forests[part] = t.boost(&r.Blend, part, func() bool { return ctx.Err() != nil }) })
	var judged []*Case
	for i, c := range cases {
		if i%parts < forestCount {
			judged = append(judged, c)
		}
	}
	err := source.Each(ctx, len(judged), func(i int) { r.score(judged[i], r.Forests[i%forestCount:][:1]) })
	r.Threshold = bestThreshold(judged)
	return r, err
}

func (c *Case) isRight(candidate *source.Candidate) bool {
	return slices.Contains(c.Report.Codes, candidate.Code) || slices.Contains(c.Report.Codes, candidate.Formerly)
}

func (r *Ranker) score(c *Case, forests []forest) {
	if len(forests) == 0 {
		return
	}
	var total float64
	for _, candidate := range c.List {
		const hopeless = -5 // log odds at which one forest's opinion is enough
		x := &candidate.Features
		start, odds := float64(r.Blend.odds(x)), forests[0].odds(x)
		if start+odds > hopeless {
			for i := range forests[1:] {
				odds += forests[1+i].odds(x)
			}
			odds /= float64(len(forests))
		}
		candidate.Probability = sigmoid(start + odds)
		total += candidate.Probability
	}
	for _, candidate := range c.List {
		if r.OneCode {
			candidate.Probability /= max(total, 0.7*total+0.3)
		}
		candidate.Probability = min(mostProbability, candidate.Probability)
	}
}

// bestThreshold is half the best F1 that any threshold reaches, which is where the best one lies
// for calibrated probabilities (Lipton et al., 2014), and is far steadier than reading it off the curve.
func bestThreshold(cases []*Case) float64 {
	type outcome struct {
		probability float64
		right       bool
	}
	var outcomes []outcome
	var counts evaluate.Counts
	for _, c := range cases {
		counts.Wanted += len(c.Report.Codes)
		for _, candidate := range c.List {
			if candidate.Probability > 0.05 {
				outcomes = append(outcomes, outcome{candidate.Probability, c.isRight(candidate)})
			}
		}
	}
	slices.SortStableFunc(outcomes, func(a, b outcome) int { return cmp.Compare(b.probability, a.probability) })
	var best float64
	for _, o := range outcomes {
		if counts.Proposed++; o.right {
			counts.Right++
		}
		best = max(best, counts.F(1))
	}
	return max(0.2, best/2)
}

func habitsOf(cases []*Case) Habits {
	named, coded := map[guideline.Reason]int{}, map[guideline.Reason]int{}
	combinable, uncombined := 0, 0
	for _, c := range cases {
		for _, candidate := range c.List {
			if isPlain(candidate) {
				if named[candidate.Reason]++; c.isRight(candidate) {
					coded[candidate.Reason]++
				}
			}
		}
		for _, combination := range c.combinations {
			if combinable++; !slices.Contains(c.Report.Codes, combination.Code) {
				uncombined++
			}
		}
	}
	// A habit shows as often as half the rate for asserted mentions. Slips in reading the context show far less often.
	const leastCoded = 6
	habits := Habits{SkipsCombine: uncombined >= leastCoded && uncombined*10 >= combinable*6}
	for _, reason := range guideline.Reasons {
		if coded[reason] >= leastCoded && 2*coded[reason]*named[""] >= coded[""]*named[reason] {
			habits.Coded = append(habits.Coded, reason)
		}
	}
	return habits
}
