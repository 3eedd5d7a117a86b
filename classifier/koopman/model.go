package koopman

import (
	"context"
	"math"
	"sync"

	"icdesk/classifier/evaluate"
	"icdesk/classifier/knn"
	"icdesk/classifier/linear"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

const foldCount = 10

// Example is a certificate of the history.
type Example struct {
	Certificate
	Key   report.Key
	Cause report.Code // the underlying one, a cancer or not
}

// Model is the method fitted on a history, for any Options. It is safe for concurrent use.
type Model struct {
	whole   learned
	heldOut map[report.Key]*learned // by a certificate of the history: what the other folds taught
	trials  []trial
	cancers int // how many deaths in the history are from cancer

	mu    sync.Mutex
	tuned map[Options]*Hybrid
}

// learned is what the SVMs and the rules take from some certificates.
type learned struct {
	machines *linear.Machines
	shares   prevalence
}

// trial is a certificate that got a classification while its fold was held out.
type trial struct {
	cancer   report.Code
	findings []finding
	shares   prevalence // in the other folds
	svms     []scored
}

// Fit trains the SVMs, and cross-validates them and the rules. With no history, the rules remain.
func Fit(ctx context.Context, history []Example) (*Model, error) {
	m := &Model{whole: learned{shares: prevalenceOf(history)}, heldOut: map[report.Key]*learned{}, tuned: map[Options]*Hybrid{}}
	terms, places := make([]linear.Terms, len(history)), make([]int, len(history))
	for i, e := range history {
		terms[i], places[i] = linear.Terms{knn.BagOfTerms(e.features)}, i
	}
	space, examples := linear.NewSpace(terms), make([]linear.Example, len(history))
	for i, e := range history {
		examples[i].Vector = space.Binary(e.features)
		if cancer := Cancer(e.Cause); cancer != "" {
			if m.cancers++; !codebook.IsSecondary(cancer) { // WHO allows no metastasis as the underlying cause
				examples[i].Codes = []report.Code{cancer}
			}
		}
	}
	for _, fold := range evaluate.Folds(places, foldCount) {
		machines, err := linear.TrainOnAll(ctx, space, without(examples, fold))
		if err != nil {
			return nil, err
		}
		others := &learned{machines, prevalenceOf(without(history, fold))}
		for _, i := range fold {
			if key := history[i].Key; key != 0 {
				m.heldOut[key] = others
			}
			t := trial{Cancer(history[i].Cause), history[i].findings, others.shares, svmScores(machines, examples[i].Vector)}
			if t.findings != nil || t.svms != nil {
				m.trials = append(m.trials, t)
			}
		}
	}
	var err error
	m.whole.machines, err = linear.TrainOnAll(ctx, space, examples)
	return m, err
}

func without[T any](all []T, fold []int) []T {
	held := make([]bool, len(all))
	for _, i := range fold {
		held[i] = true
	}
	kept := make([]T, 0, len(all)-len(fold))
	for i, item := range all {
		if !held[i] {
			kept = append(kept, item)
		}
	}
	return kept
}

// svmScores returns the cancers on whose side of the hyperplane a certificate lies, the farthest last.
func svmScores(machines *linear.Machines, vector linear.Vector) []scored {
	var positive []scored
	for number, margin := range machines.Scores(vector) {
		if margin > 0 && len(vector) > 0 {
			positive = append(positive, scored{machines.Codes[number], 1 / (1 + math.Exp(-float64(margin)))})
		}
	}
	return ascending(positive)
}
