// Package knn finds the coded reports most like a text, in postings that follow every decision at once.
package knn

import (
	"math"
	"slices"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// posting packs a report's key above the number of times that it has a term, so postings sort by key.
type posting uint32

const (
	countBits = 6
	maxCount  = 1<<countBits - 1
)

func (p posting) key() report.Key { return report.Key(p >> countBits) }
func (p posting) count() int      { return int(p & maxCount) }

// countWeight damps repeats: the second "pain" says less than the first.
var countWeight = func() (weights [maxCount + 1]float32) {
	for count := 1; count <= maxCount; count++ {
		weights[count] = float32(1 + math.Log(float64(count)))
	}
	return weights
}()

// Bag is the distinct terms of a text, in order of term.
type Bag []BagEntry

// BagEntry is a term and how often the text has it.
type BagEntry struct {
	Term  analysis.Term
	Count int
}

// BagOf counts the stems of a text.
func BagOf(tokens []analysis.Token) Bag {
	terms := make([]analysis.Term, len(tokens))
	for i, token := range tokens {
		terms[i] = token.Term
	}
	return BagOfTerms(terms)
}

// BagOfTerms counts terms, and reorders them.
func BagOfTerms(terms []analysis.Term) Bag {
	slices.Sort(terms)
	bag := make(Bag, 0, len(terms))
	for _, term := range terms {
		if last := len(bag) - 1; last >= 0 && bag[last].Term == term {
			bag[last].Count = min(bag[last].Count+1, maxCount)
		} else {
			bag = append(bag, BagEntry{term, 1})
		}
	}
	return bag
}

// Index holds the coded reports. Its answers depend only on which reports it holds, not on the
// order in which it learned them. Searches may run together, but not during Learn or Forget.
type Index struct {
	postings map[analysis.Term]*[]posting
	scales   []float32       // by key: 1 over the report's vector length; 0 for a report not held
	codes    [][]report.Code // by key
	reports  int
	budget   int
	scratch  sync.Pool
}

// New returns an empty index.
func New() *Index { return &Index{postings: map[analysis.Term]*[]posting{}, budget: postingBudget} }

// Len is the number of reports held.
func (ix *Index) Len() int { return ix.reports }

// Learn adds a report that the index does not hold.
func (ix *Index) Learn(key report.Key, bag Bag, codes []report.Code) {
	if len(bag) == 0 {
		return
	}
	var squares float32
	for _, entry := range bag {
		squares += countWeight[entry.Count] * countWeight[entry.Count]
		list := ix.postings[entry.Term]
		if list == nil {
			list = new([]posting)
			ix.postings[entry.Term] = list
		}
		p, at := posting(key)<<countBits|posting(entry.Count), len(*list)
		if at > 0 && (*list)[at-1] > p {
			at, _ = slices.BinarySearch(*list, p)
		}
		*list = slices.Insert(*list, at, p)
	}
	for len(ix.scales) <= int(key) {
		ix.scales, ix.codes = append(ix.scales, 0), append(ix.codes, nil)
	}
	ix.scales[key], ix.codes[key] = float32(1/math.Sqrt(float64(squares))), codes
	ix.reports++
}

// Forget removes a report's influence, so that Learn followed by Forget leaves the index as it was.
func (ix *Index) Forget(key report.Key, bag Bag) {
	if len(bag) == 0 {
		return
	}
	for _, entry := range bag {
		list := ix.postings[entry.Term]
		at, _ := slices.BinarySearch(*list, posting(key)<<countBits)
		if *list = slices.Delete(*list, at, at+1); len(*list) == 0 {
			delete(ix.postings, entry.Term)
		}
	}
	ix.scales[key], ix.codes[key] = 0, nil
	ix.reports--
}
