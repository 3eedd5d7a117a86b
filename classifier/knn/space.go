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
	intervals map[analysis.Term][][]interval // in step with the term's postings
	sizes     []size                         // by key
}

// size is what a report weighs when it shares no word.
type size struct{ words, multiset1, multiset2 float64 }

func sizeOf(p Profile) size { return size{float64(len(p)), Multiset1.mass(p), Multiset2.mass(p)} }

func (s size) by(d Distance) float64 {
	switch d {
	case Multiset1:
		return s.multiset1
	case Multiset2:
		return s.multiset2
	}
	return s.words
}

// Near is a coded report and its distance from the query.
type Near struct {
	Key      report.Key
	Distance float64
	Codes    []report.Code
}

// NewSpace returns an empty space.
func NewSpace() *Space {
	return &Space{exactIndex: newExactIndex(), intervals: map[analysis.Term][][]interval{}}
}

// Learn adds a report that the space does not hold.
func (s *Space) Learn(key report.Key, p Profile, codes []report.Code) {
	s.learn(key, p, codes)
	put(&s.sizes, key, sizeOf(p))
	for _, f := range p {
		if f.intervals != nil {
			s.intervals[f.term] = slices.Insert(s.intervals[f.term], s.place(f.term, key), f.intervals)
		}
	}
}

// Forget removes a report, given as it was learned.
func (s *Space) Forget(key report.Key, p Profile) {
	for _, f := range p {
		if f.intervals != nil {
			at := s.place(f.term, key)
			if s.intervals[f.term] = slices.Delete(s.intervals[f.term], at, at+1); len(s.intervals[f.term]) == 0 {
				delete(s.intervals, f.term)
			}
		}
	}
	s.forget(key, p)
	s.sizes[key] = size{}
}

func (s *Space) place(term analysis.Term, key report.Key) int {
	at, _ := slices.BinarySearch(s.postings(term), posting(key)<<countBits)
	return at
}

// Nearest returns the neighbours that the settings select, nearest first. Ties go to the earlier report.
//
// Every distance is the two reports' sizes less what their shared words save. So the postings give the
// savings, and one pass over the sizes finds the rest, also a near report that shares no word.
func (s *Space) Nearest(p Profile, o Bodegom, leaveOut func(report.Key) bool) []Near {
	if len(p) == 0 {
		return nil
	}
	type common struct{ words, saved float64 }
	d, shared := o.Distance, make([]common, len(s.sizes))
	for _, f := range p {
		weight, intervals := d.weight(f.count), s.intervals[f.term]
		for i, entry := range s.postings(f.term) {
			c := &shared[entry.key()]
			if c.words++; intervals != nil {
				c.saved += 2 - d.relation(f.intervals, intervals[i])
			} else if count := s.count(f.term, entry); count < f.count {
				c.saved += 2 * d.weight(count)
			} else {
				c.saved += 2 * weight
			}
		}
	}
	type candidate struct {
		key      report.Key
		distance float64
	}
	own, perWord := sizeOf(p), o.Normalise || d != Hamming && !d.Positional()
	all := make([]candidate, 0, s.index.Len())
	for key, other := range s.sizes {
		if other.words == 0 || leaveOut(report.Key(key)) {
			continue
		}
		distance := max(0, own.by(d)+other.by(d)-shared[key].saved)
		if perWord {
			distance /= own.words + other.words - shared[key].words
		}
		if distance = settled(distance); o.Boundary == 0 || distance <= o.Boundary {
			all = append(all, candidate{report.Key(key), distance})
		}
	}
	all = leading(all, o.K, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.key, b.key))
	})
	nearest := make([]Near, len(all))
	for i, c := range all {
		nearest[i] = Near{c.key, c.distance, s.index.codes[c.key]}
	}
	return nearest
}
