package phrase

import (
	"slices"

	"icdesk/classifier/analysis"
)

// files holds phrases under their weightiest words.
type files map[analysis.Term][]filing

// filing is a phrase under one of its keys. Nearly every phrase lacks too much to match, and its
// gates tell so without a trip to the phrase's own memory.
type filing struct {
	*phrase
	gates [4]gate // the weightiest of its other words
}

// gate packs a word's share of its phrase's weight, in 64ths and rounded down, above its bit in a termFilter.
type gate uint16

const (
	filterBits = 1024
	shares     = 64
)

// termFilter is a set of terms that may also seem to hold others.
type termFilter [filterBits / 64]uint64

func (f *termFilter) add(term analysis.Term) { f[term%filterBits/64] |= 1 << (term % 64) }

func (f *termFilter) lacks(term analysis.Term) uint64 {
	return ^f[term%filterBits/64] >> (term % 64) & 1
}

// bars reports whether the words that a clause surely lacks weigh too much for a match.
func (f *termFilter) bars(filed *filing) bool {
	var missing uint64
	for _, g := range filed.gates {
		missing += f.lacks(analysis.Term(g)) * uint64(g/filterBits)
	}
	return float32(missing) > (1-leastCoverage)*shares
}

// keys returns the words that a phrase is filed under. The rest weigh too little to make a match, so every match has a key.
func (p *phrase) keys() []word {
	left := p.weight
	for i, w := range p.words {
		if left -= w.weight; left < leastCoverage*p.weight {
			return p.words[:i+1]
		}
	}
	return p.words
}

func (f files) file(p *phrase) {
	for _, key := range p.keys() {
		filed, gates := filing{phrase: p}, 0
		for _, w := range p.words {
			if w.term != key.term && gates < len(filed.gates) {
				filed.gates[gates] = gate(shares*w.weight/p.weight)*filterBits + gate(w.term%filterBits)
				gates++
			}
		}
		f[key.term] = append(f[key.term], filed)
	}
}

func (f files) unfile(p *phrase) {
	for _, key := range p.keys() {
		f[key.term] = slices.DeleteFunc(f[key.term], func(other filing) bool { return other.phrase == p })
	}
}
