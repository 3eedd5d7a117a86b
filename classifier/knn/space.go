package knn

import (
	"cmp"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// Space holds the coded reports in one of van Bodegom's representations. A report with an empty profile
// is nobody's neighbour, and has none. Searches may run together, but not during Learn or Forget.
type Space struct {
	exactIndex
	intervals map[analysis.Term][]interval // end to end, as many for each of the term's postings as it counts
	sizes     []measures                   // by key
}

// sizeOf is a report's distance from one with no words. By the first measure that is its number of words.
func sizeOf(p Profile) (size measures) {
	for _, f := range p {
		if f.intervals != nil {
			size.add(measures{1, 1, 1})
		} else {
			size.add(weights(f.count))
		}
	}
	return size
}

// Near is a coded report and its distance from the query.
type Near struct {
	Key      report.Key
	Distance float64
	Codes    []report.Code
}

// NewSpace returns an empty space.
func NewSpace() *Space {
	return &Space{exactIndex: newExactIndex(), intervals: map[analysis.Term][]interval{}}
}

// Learn adds a report that the space does not hold.
func (s *Space) Learn(key report.Key, p Profile, codes []report.Code) {
	for _, f := range p {
		if f.intervals != nil {
			s.intervals[f.term] = slices.Insert(s.intervals[f.term], s.place(f.term, key), f.intervals...)
		}
	}
	s.learn(key, p, codes)
	put(&s.sizes, key, sizeOf(p))
}

// Forget removes a report, given as it was learned.
func (s *Space) Forget(key report.Key, p Profile) {
	for _, f := range p {
		if f.intervals != nil {
			at := s.place(f.term, key)
			if s.intervals[f.term] = slices.Delete(s.intervals[f.term], at, at+f.count); len(s.intervals[f.term]) == 0 {
				delete(s.intervals, f.term)
			}
		}
	}
	s.forget(key, p)
	s.sizes[key] = measures{}
}

// place finds where a report's intervals start. It counts back, since most changes are to recent reports.
func (s *Space) place(term analysis.Term, key report.Key) int {
	at := len(s.intervals[term])
	for _, entry := range slices.Backward(s.postings(term)) {
		if entry.key() < key {
			break
		}
		at -= s.count(term, entry)
	}
	return at
}

// Comparison is a text compared with every report, by all the distances that suit the representation.
// It is good until the space changes.
//
// Every distance is the two reports' sizes less what their shared words save. So the postings give the
// savings, and one pass over the sizes finds the rest, also a near report that shares no word.
type Comparison struct {
	space  *Space
	size   measures
	shared []sharing // by key
}

type sharing struct {
	words float64
	saved measures
}

// Compare compares a text with every report.
func (s *Space) Compare(p Profile) Comparison {
	shared := make([]sharing, len(s.sizes))
	for _, f := range p {
		own, intervals := weights(f.count), s.intervals[f.term]
		for _, entry := range s.postings(f.term) {
			c, count := &shared[entry.key()], s.count(f.term, entry)
			if c.words++; f.intervals != nil {
				c.saved.add(measures{1, 1, 1})
				c.saved.add(likeness(f.intervals, intervals[:count]))
				intervals = intervals[count:]
				continue
			}
			lesser := own
			if count < f.count {
				lesser = weights(count)
			}
			c.saved.add(lesser)
			c.saved.add(lesser)
		}
	}
	return Comparison{s, sizeOf(p), shared}
}

// Nearest returns the neighbours that the settings select, nearest first. Ties go to the earlier report.
func (c Comparison) Nearest(o Bodegom, leaveOut func(report.Key) bool) []Near {
	if c.size[0] == 0 {
		return nil
	}
	type candidate struct {
		key      report.Key
		distance float64
	}
	m, perWord := o.Distance.measure(), o.Normalise || o.Distance != Hamming && !o.Distance.Positional()
	all := make([]candidate, 0, c.space.index.Len())
	for key, other := range c.space.sizes {
		if other[0] == 0 || leaveOut(report.Key(key)) {
			continue
		}
		distance := max(0, c.size[m]+other[m]-c.shared[key].saved[m])
		if perWord {
			distance /= c.size[0] + other[0] - c.shared[key].words
		}
		if distance = settled(distance); o.Boundary == 0 || distance <= o.Boundary {
			all = append(all, candidate{report.Key(key), distance})
		}
	}
	all = leading(all, o.K, func(a, b candidate) int {
		if a.distance != b.distance {
			return cmp.Compare(a.distance, b.distance)
		}
		return cmp.Compare(a.key, b.key)
	})
	nearest := make([]Near, len(all))
	for i, n := range all {
		nearest[i] = Near{n.key, n.distance, c.space.index.codes[n.key]}
	}
	return nearest
}
