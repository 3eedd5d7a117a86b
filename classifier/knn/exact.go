package knn

import (
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// exactIndex is an Index of profiles. It keeps aside the few counts that a posting has no room for.
type exactIndex struct {
	index  *Index
	beyond map[occurrence]int
}

type occurrence struct {
	term analysis.Term
	key  report.Key
}

func newExactIndex() exactIndex { return exactIndex{New(), map[occurrence]int{}} }

func (p Profile) bag() Bag {
	bag := make(Bag, len(p))
	for i, f := range p {
		bag[i] = BagEntry{f.term, min(f.count, maxCount)}
	}
	return bag
}

func (x exactIndex) learn(key report.Key, p Profile, codes []report.Code) {
	x.index.Learn(key, p.bag(), codes)
	for _, f := range p {
		if f.count >= maxCount {
			x.beyond[occurrence{f.term, key}] = f.count
		}
	}
}

func (x exactIndex) forget(key report.Key, p Profile) {
	x.index.Forget(key, p.bag())
	for _, f := range p {
		delete(x.beyond, occurrence{f.term, key})
	}
}

func (x exactIndex) postings(term analysis.Term) []posting {
	if list := x.index.postings[term]; list != nil {
		return *list
	}
	return nil
}

func (x exactIndex) count(term analysis.Term, p posting) int {
	if p.count() == maxCount {
		return x.beyond[occurrence{term, p.key()}]
	}
	return p.count()
}

// put sets the item of a key, growing the slice if need be.
func put[T any](byKey *[]T, key report.Key, item T) {
	if missing := int(key) + 1 - len(*byKey); missing > 0 {
		*byKey = append(*byKey, make([]T, missing)...)
	}
	(*byKey)[key] = item
}

// leading returns the first n in order, or all if n is 0. It reorders all.
func leading[T any](all []T, n int, compare func(a, b T) int) []T {
	const mostToInsert = 256
	if n == 0 || n > len(all) {
		n = len(all)
	}
	if n > mostToInsert {
		slices.SortFunc(all, compare)
		return all[:n]
	}
	top := all[:n]
	slices.SortFunc(top, compare)
	for _, next := range all[n:] {
		if compare(next, top[n-1]) < 0 {
			at, _ := slices.BinarySearchFunc(top, next, compare)
			copy(top[at+1:], top[at:])
			top[at] = next
		}
	}
	return top
}
