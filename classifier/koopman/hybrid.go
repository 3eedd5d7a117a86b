package koopman

import (
	"cmp"
	"slices"

	"icdesk/classifier/evaluate"
	"icdesk/internal/report"
)

// Hybrid is a Model under one set of Options, with all that depends on them tuned on the history.
type Hybrid struct {
	Weights Weights

	model       *Model
	classifiers Classifiers
	rules, svms buckets
	strategy    Strategy
	threshold   float64
}

// With applies options. It trains nothing, and tunes only the first time that it meets them.
func (m *Model) With(o Options) *Hybrid {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.tuned[o] == nil {
		m.tuned[o] = m.tune(o)
	}
	return m.tuned[o]
}

func (m *Model) tune(o Options) *Hybrid {
	h := &Hybrid{
		Weights: cmp.Or(o.Weights, PublishedWeights), model: m, classifiers: o.Classifiers,
		strategy: cmp.Or(o.Strategy, MaxOne),
	}
	if o.TuneWeights {
		h.Weights = m.bestWeights()
	}
	var rules, svms []outcome
	for _, t := range m.trials {
		for _, s := range ruleScores(t.findings, t.shares, h.Weights) {
			rules = append(rules, outcome{s.score, s.code == t.cancer})
		}
		for _, s := range t.svms {
			svms = append(svms, outcome{s.score, s.code == t.cancer})
		}
	}
	h.rules, h.svms = bucketsOf(rules), bucketsOf(svms)
	if h.strategy == Threshold {
		h.threshold = h.bestThreshold()
	}
	return h
}

// bestWeights tries every mix in tenths. The rules answer the same certificates under any weights, so
// the most right answers are also the best F-measure. The published weights stay unless others beat them.
func (m *Model) bestWeights() Weights {
	right := func(w Weights) (count int) {
		for _, t := range m.trials {
			if all := ruleScores(t.findings, t.shares, w); all != nil && all[len(all)-1].code == t.cancer {
				count++
			}
		}
		return count
	}
	best, most := PublishedWeights, right(PublishedWeights)
	for p := 0.0; p <= 10; p++ {
		for s := 0.0; p+s <= 10; s++ {
			w := Weights{p / 10, s / 10, (10 - p - s) / 10}
			if count := right(w); count > most {
				best, most = w, count
			}
		}
	}
	return best
}

// bestThreshold maximises the F-measure of the trials in steps of 0.05. Of equals it takes the highest.
func (h *Hybrid) bestThreshold() float64 {
	const steps = 20
	var counts [steps + 1]evaluate.Counts
	for _, t := range h.model.trials {
		found := h.normalise(ruleScores(t.findings, t.shares, h.Weights), t.svms)
		for step := range counts {
			for _, c := range (fusion{strategy: Threshold, threshold: float64(step) / steps}).fuse(found, 0) {
				if c.Assigned {
					if counts[step].Proposed++; c.Code == t.cancer {
						counts[step].Right++
					}
				}
			}
		}
	}
	best, most := 1.0, 0.0
	for step, c := range slices.Backward(counts[:]) {
		if c.Wanted = h.model.cancers; c.F(1) > most {
			best, most = float64(step)/steps, c.F(1)
		}
	}
	return best
}

// Threshold is the tuned τ, where that is the strategy.
func (h *Hybrid) Threshold() float64 { return h.threshold }

// normalise makes the two methods' scores comparable, and leaves out a method that is not in use.
func (h *Hybrid) normalise(rules, svms []scored) []Classification {
	var found []Classification
	add := func(all []scored, b buckets) {
		for _, s := range all {
			found = append(found, Classification{Code: s.code, Likelihood: b.likelihood(s.score)})
		}
	}
	if h.classifiers != SVMs {
		add(rules, h.rules)
	}
	if h.classifiers != Rules {
		add(svms, h.svms)
	}
	return found
}

// Classify returns a certificate's cancers but for the rejected ones, the assigned ones first. None means no cancer.
// With the key of a certificate of the history, it is judged by the other folds, so that it never hears its own code back.
func (h *Hybrid) Classify(c Certificate, key report.Key, rejected []report.Code) []Classification {
	l := cmp.Or(h.model.heldOut[key], &h.model.whole)
	found := h.normalise(ruleScores(c.findings, l.shares, h.Weights), svmScores(l.machines, l.machines.Space.Binary(c.features)))
	found = slices.DeleteFunc(found, func(c Classification) bool { return slices.Contains(rejected, c.Code) })
	ranked := fusion{h.strategy, l.shares, h.threshold}.fuse(found, c.seed)
	for i := range ranked {
		for _, f := range c.findings {
			if f.code == ranked[i].Code && f.evidence.Parts != nil {
				ranked[i].Evidence = append(ranked[i].Evidence, f.evidence)
			}
		}
	}
	return ranked
}
