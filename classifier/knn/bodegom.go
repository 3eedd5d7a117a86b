package knn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Bodegom is the settings of van Bodegom's method. A zero field means the thesis's best.
type Bodegom struct {
	Reading
	Distance Distance
	// Normalise divides an interval or overlap relation by the number of words in either report.
	Normalise bool
	K         int
	Boundary  float64 // selects all reports within this distance, or the K nearest of them if K is set
	Vote      Weighting
}

// Reading says how a report is represented.
type Reading struct {
	Representation Representation
	Parts          Parts // of a representation by Sections
	WordDistance   int   // repeats of a word at most this many words apart are one interval
}

// Representation is what is kept of a report's words.
type Representation string

// The representations.
const (
	Words     Representation = "words"
	Sections  Representation = "sections"
	Intervals Representation = "intervals"
	Positions Representation = "positions"
)

// Representations lists them all.
var Representations = []Representation{Words, Sections, Intervals, Positions}

// Parts is a set of the three parts of a report.
type Parts uint8

// The parts.
const (
	Clinical Parts = 1 << iota
	Findings
	Conclusion
)

// PartNames names the parts, in order.
var PartNames = []string{"clinical", "findings", "conclusion"}

// Weighting is what a neighbour's vote counts for.
type Weighting string

// The weightings.
const (
	ByCount    Weighting = "count"    // 1
	ByRank     Weighting = "rank"     // k for the nearest, down to 1
	ByDistance Weighting = "distance" // 1 over the distance
)

// Weightings lists them in the thesis's order.
var Weightings = []Weighting{ByCount, ByRank, ByDistance}

// WithDefaults fills in the zero fields. The representation follows from the other settings.
func (o Bodegom) WithDefaults() Bodegom {
	o.Vote = cmp.Or(o.Vote, ByDistance)
	if o.Boundary == 0 {
		o.K = cmp.Or(o.K, 25)
	}
	switch {
	case o.Representation != "":
	case o.Distance.Positional():
		o.Representation = Positions
	case o.Parts != 0:
		o.Representation = Sections
	case o.WordDistance != 0:
		o.Representation = Intervals
	default:
		o.Representation = Words
	}
	switch o.Representation {
	case Sections:
		o.Parts = cmp.Or(o.Parts, Clinical|Findings|Conclusion)
	case Positions:
		o.Distance = cmp.Or(o.Distance, Interval)
		fallthrough
	case Intervals:
		o.WordDistance = cmp.Or(o.WordDistance, 10)
	}
	o.Distance = cmp.Or(o.Distance, Jaccard)
	return o
}

// Check refuses settings that contradict each other.
func (o Bodegom) Check() error {
	switch o = o.WithDefaults(); {
	case !slices.Contains(Representations, o.Representation) || !slices.Contains(Distances, o.Distance) || !slices.Contains(Weightings, o.Vote):
		return fmt.Errorf("there is no method with representation %q, distance %q and vote %q", o.Representation, o.Distance, o.Vote)
	case o.K < 0 || o.Boundary < 0 || o.WordDistance < 0:
		return errors.New("k, the boundary and the word distance cannot be negative")
	case o.Distance.Positional() != (o.Representation == Positions):
		return errors.New("the interval and overlap distances go with the positions representation, and the other distances with the other three")
	case o.Parts != 0 && o.Representation != Sections:
		return fmt.Errorf("sections cannot be chosen in the %s representation", o.Representation)
	case o.WordDistance != 0 && (o.Representation == Words || o.Representation == Sections):
		return fmt.Errorf("the %s representation has no word distance", o.Representation)
	case o.Normalise && !o.Distance.Positional():
		return errors.New("only the interval and overlap distances have a normalised variant")
	}
	return nil
}
