package knn

import "math"

// Distance is one of the thesis's ways to compare two reports.
type Distance string

// The distances. The last three are not metrics.
const (
	Hamming   Distance = "hamming"
	Jaccard   Distance = "jaccard"
	Multiset1 Distance = "multiset1"
	Multiset2 Distance = "multiset2"
	Interval  Distance = "interval"
	Overlap1  Distance = "overlap1"
	Overlap2  Distance = "overlap2"
)

// Distances lists them in the order of the thesis's tables.
var Distances = []Distance{Hamming, Jaccard, Interval, Overlap1, Overlap2, Multiset1, Multiset2}

// Positional reports whether the distance compares where words stand.
func (d Distance) Positional() bool { return d == Interval || d == Overlap1 || d == Overlap2 }

// weight is what a word adds to the distance when only one of two reports has it.
func (d Distance) weight(count int) float64 {
	switch d {
	case Multiset1:
		return float64(count) / float64(count+1)
	case Multiset2:
		return 1 - 1/float64(uint64(1)<<min(count, 63))
	}
	return 1
}

func (d Distance) mass(p Profile) (sum float64) {
	for _, f := range p {
		sum += d.weight(f.count)
	}
	return sum
}

// relation is what a word that both reports have adds to a positional distance, from 0 to 1.
func (d Distance) relation(a, b []interval) float64 {
	unmatchedA, allA := d.unmatched(a, b)
	unmatchedB, allB := d.unmatched(b, a)
	return (unmatchedA + unmatchedB) / (allA + allB)
}

// unmatched measures what the other report lacks of a word's own intervals, and all of them.
func (d Distance) unmatched(own, other []interval) (unmatched, all float64) {
	for _, u := range own {
		for len(other) > 0 && other[0].to < u.from {
			other = other[1:]
		}
		size := float64(u.to) - float64(u.from)
		if d == Interval {
			size = 1
		}
		all += size
		switch {
		case len(other) == 0 || other[0].from > u.to:
			unmatched += size
		case d == Overlap2:
			for _, v := range other {
				if v.from > u.to {
					break
				}
				size -= float64(min(u.to, v.to)) - float64(max(u.from, v.from))
			}
			unmatched += size
		}
	}
	return unmatched, all
}

// settled drops the last bits of a sum, which depend on its order, so that equal values tie.
func settled(x float64) float64 { return math.Round(x*1e10) / 1e10 }
