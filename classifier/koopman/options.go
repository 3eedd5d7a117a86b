// Package koopman finds the cancer that was a death's underlying cause, as Koopman et al. (2018)
// do: rules and one SVM per cancer each classify a certificate, and a fusion strategy chooses.
package koopman

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Classifiers says whose classifications are fused.
type Classifiers string

// The choices.
const (
	Both  Classifiers = "both"
	Rules Classifiers = "rules"
	SVMs  Classifiers = "svms"
)

// ClassifierChoices lists them, the default first.
var ClassifierChoices = []Classifiers{Both, Rules, SVMs}

// Options are the method's settings. The zero value is the paper's best.
type Options struct {
	Classifiers Classifiers
	Strategy    Strategy
	Weights     Weights
	TuneWeights bool // take the weights that do best on the history instead
}

// Weights are the three λ of equation 1. They add up to 1.
type Weights struct{ Prevalence, Section, MorphologySite float64 }

// PublishedWeights did best in the paper.
var PublishedWeights = Weights{0.5, 0.3, 0.2}

func (w Weights) String() string {
	return fmt.Sprintf("%g,%g,%g", w.Prevalence, w.Section, w.MorphologySite)
}

// ParseWeights reads the form that String writes.
func ParseWeights(text string) (Weights, error) {
	invalid := errors.New("give three weights from 0 to 1 that add up to 1, such as " + PublishedWeights.String())
	var all []float64
	for field := range strings.SplitSeq(text, ",") {
		weight, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || weight < 0 || math.IsNaN(weight) {
			return Weights{}, invalid
		}
		all = append(all, weight)
	}
	if len(all) != 3 || math.Abs(all[0]+all[1]+all[2]-1) > 1e-6 {
		return Weights{}, invalid
	}
	return Weights{all[0], all[1], all[2]}, nil
}
