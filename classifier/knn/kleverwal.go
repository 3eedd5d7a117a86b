package knn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Kleverwal is the settings of Kleverwal's method. A zero field means the thesis's best.
type Kleverwal struct {
	Query Query
	Gram  int // the words in an NGram query

	K        int     // neighbours per query
	MinScore float64 // selects all reports that score this much, or the K best of them if K is set

	// A query counts a code only if it is covered: by this share of k, rounded down, and by this sum of scores.
	Coverage      float64
	CoverageScore float64

	Scoring   Scoring
	RareBoost float64 // a code that is rarer than the mean counts (mean/its reports)^RareBoost times

	// The proposals: at most Top, and only codes with this share of k behind them and this mean score.
	Top      int
	TopShare float64
	TopMean  float64
}

// Off sets no limit, as Coverage or Top.
const Off = -1

// Query is how a text becomes queries.
type Query string

// The kinds of query.
const (
	Unigram Query = "unigram" // one per word
	NGram   Query = "ngram"   // one per run of words
	Or      Query = "or"      // one of all the words
)

// Queries lists them, the default first.
var Queries = []Query{Unigram, NGram, Or}

// Scoring is what a code is ranked by.
type Scoring string

// The scorings.
const (
	SumScores    Scoring = "score"
	CountReports Scoring = "count"
)

// Scorings lists them, the default first.
var Scorings = []Scoring{SumScores, CountReports}

// WithDefaults fills in the zero fields. A limit of one kind takes the place of the default of the other.
func (o Kleverwal) WithDefaults() Kleverwal {
	if o.Query == NGram || o.Query == "" && o.Gram > 1 {
		o.Query, o.Gram = NGram, cmp.Or(o.Gram, 2)
	}
	o.Query, o.Gram, o.Scoring = cmp.Or(o.Query, Unigram), cmp.Or(o.Gram, 1), cmp.Or(o.Scoring, SumScores)
	if o.MinScore == 0 {
		o.K = cmp.Or(o.K, 36)
	}
	if o.CoverageScore == 0 {
		o.Coverage = cmp.Or(o.Coverage, 1.0/5)
	}
	if o.TopShare == 0 && o.TopMean == 0 {
		o.Top = cmp.Or(o.Top, 5)
	}
	return o
}

// Check refuses settings that contradict each other.
func (o Kleverwal) Check() error {
	const longestGram = 10
	switch o = o.WithDefaults(); {
	case !slices.Contains(Queries, o.Query) || !slices.Contains(Scorings, o.Scoring):
		return fmt.Errorf("there is no method with query %q and scoring %q", o.Query, o.Scoring)
	case o.K < 0 || min(o.MinScore, o.CoverageScore, o.TopShare, o.TopMean) < 0:
		return errors.New("k, scores and shares cannot be negative")
	case o.Coverage > 1 || o.TopShare > 1:
		return errors.New("a share of k is at most 1, such as 1/5")
	case o.RareBoost < 0 || o.RareBoost > 1:
		return errors.New("the boost of rare codes is from 0 to 1")
	case o.Gram < 1 || o.Gram > longestGram:
		return fmt.Errorf("an n-gram has 1 to %d words", longestGram)
	case o.Gram > 1 && o.Query != NGram:
		return fmt.Errorf("%s queries take single words, not n-grams", o.Query)
	}
	return nil
}

// reportsInShare is a share of k as a number of reports, rounded down.
func reportsInShare(k int, share float64) int { return int(float64(k)*max(0, share) + 1e-6) }
