package evaluate

import "slices"

// Point is the outcome of assigning every code from some probability up.
type Point struct {
	From      float64 `json:"from"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
}

// curve lowers the probability a hundredth at a time, and has a point wherever that takes in more codes.
func curve(cases []Case) (points []Point) {
	var steps [100]Counts
	var all Counts
	for _, c := range cases {
		all.Wanted += len(c.Codes)
		for _, r := range c.Ranking {
			step := &steps[min(len(steps)-1, int(r.Probability*float64(len(steps))))]
			*step = step.plus(Counts{Proposed: 1, Right: int(indicator(c.wants(r)))})
		}
	}
	for i, step := range slices.Backward(steps[:]) {
		if all = all.plus(step); step.Proposed > 0 {
			points = append(points, Point{float64(i) / float64(len(steps)), all.Precision(), all.Recall()})
		}
	}
	return points
}

// Reach says: from this confidence up, this share of the reports is right this often.
type Reach struct {
	From    float64  `json:"from"`
	Reports int      `json:"reports"`
	Share   float64  `json:"share"`
	Right   Estimate `json:"right"`
}

var confidences = []float64{0.99, 0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0}

func reaches(cases []Case, all []tally, label Label, confidence func(Case) float64, right func(*tally) bool) (found []Reach) {
	for _, from := range confidences {
		groups := make([]fraction, 1+slices.MaxFunc(all, func(a, b tally) int { return a.group - b.group }).group)
		for i := range all {
			if t := &all[i]; confidence(cases[i]) >= from {
				groups[t.group] = groups[t.group].plus(fraction{indicator(right(t)), 1})
			}
		}
		reached := sum(groups).whole
		found = append(found, Reach{from, int(reached), reached / float64(len(cases)), estimate(label, groups)})
	}
	return found
}

func firstProbability(c Case) float64 {
	if len(c.Ranking) == 0 {
		return 0
	}
	return c.Ranking[0].Probability
}
