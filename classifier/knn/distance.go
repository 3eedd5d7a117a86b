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

// measures holds a figure for each of the three ways to weigh a word: by presence, multiset 1 and
// multiset 2, or with Positions by interval, overlap 1 and overlap 2.
type measures [3]float64

func (d Distance) measure() int {
	switch d {
	case Multiset1, Overlap1:
		return 1
	case Multiset2, Overlap2:
		return 2
	}
	return 0
}

func (m *measures) add(more measures) { m[0], m[1], m[2] = m[0]+more[0], m[1]+more[1], m[2]+more[2] }

// weights is what a word adds to the distance when only one of two reports has it.
func weights(count int) measures {
	return measures{1, float64(count) / float64(count+1), 1 - 1/float64(uint64(1)<<min(count, 63))}
}

// likeness is how far two reports' intervals of one word agree, from 0 to 1: 1 less the thesis's relations.
func likeness(a, b []interval) measures {
	var met, metLength, common float64
	lastA, lastB := -1, -1 // the latest to have met another
	for i, j := 0, 0; i < len(a) && j < len(b); {
		u, v := a[i], b[j]
		if u.from <= v.to && v.from <= u.to {
			common += interval{max(u.from, v.from), min(u.to, v.to)}.length()
			if i != lastA {
				met, metLength, lastA = met+1, metLength+u.length(), i
			}
			if j != lastB {
				met, metLength, lastB = met+1, metLength+v.length(), j
			}
		}
		if u.to < v.to {
			i++
		} else {
			j++
		}
	}
	if met == 0 {
		return measures{}
	}
	all := lengthOf(a) + lengthOf(b)
	return measures{met / float64(len(a)+len(b)), metLength / all, 2 * common / all}
}

func (u interval) length() float64 { return float64(u.to) - float64(u.from) }

func lengthOf(intervals []interval) (sum float64) {
	for _, u := range intervals {
		sum += u.length()
	}
	return sum
}

// settled drops the last bits of a sum, which depend on its order, so that equal values tie.
func settled(x float64) float64 { return math.Round(x*1e10) / 1e10 }
