// Package phrase finds the words of a report that name a code: phrases from the code book, from the
// project's vocabulary and from coders' evidence, and runs of words that the history ties to a code.
package phrase

import (
	"cmp"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// leastCoverage is the share of a phrase's weight that a match needs.
const leastCoverage = 0.6

// longestPhrase is the most terms in a phrase.
const longestPhrase = 14

// origin is where a phrase comes from.
type origin uint8

const (
	fromTitle origin = iota
	fromSynonym
	fromIndex
	fromReference
	fromTable
	fromVocabulary
	fromSpan
	fromUser
	origins
)

// phrase is a set of terms. It matches within a clause in any order, with gaps, and partly.
type phrase struct {
	words   []word // the weightiest first
	weight  float32
	number  int32    // how many its lexicon had before it
	spelled []string // how a phrase of one English word is written, since its stem has other words too
	targets []target // sorted by code and origin
}

type word struct {
	term     analysis.Term
	weight   float32
	everyday bool
}

// target is a code that a phrase leads to.
type target struct {
	code     report.Code
	origin   origin
	residual bool  // an "other" code
	joins    bool  // the phrase itself has an "and" or a "with"
	count    int32 // of the reports whose evidence says so
}

func compareTargets(a, b target) int {
	return cmp.Or(cmp.Compare(a.code, b.code), cmp.Compare(a.origin, b.origin))
}

// signature names a set of terms, whatever their order.
func signature(terms []analysis.Term) analysis.Term {
	var sum analysis.Term
	for _, term := range terms {
		sum += term.Then(0)
	}
	return sum
}

// lexicon finds phrases by their weightiest words.
type lexicon struct {
	phrases map[analysis.Term]*phrase // by signature
	byWord  files
}

func newLexicon() *lexicon {
	return &lexicon{phrases: map[analysis.Term]*phrase{}, byWord: files{}}
}

// phraseOf takes words that are in order.
func phraseOf(words []word) phrase {
	p := phrase{words: words}
	for _, w := range words {
		p.weight += w.weight
	}
	return p
}

func (l *lexicon) add(terms []analysis.Term, t target) {
	if len(terms) == 0 || len(terms) > longestPhrase {
		return
	}
	p := l.phrases[signature(terms)]
	if p == nil {
		words := make([]word, len(terms))
		for i, term := range terms {
			words[i] = word{term, weightOf(term), everyday()[term]}
		}
		slices.SortFunc(words, func(a, b word) int { return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.term, b.term)) })
		p = new(phraseOf(words))
		p.number, l.phrases[signature(terms)] = int32(len(l.phrases)), p
		l.byWord.file(p)
	}
	at, found := slices.BinarySearchFunc(p.targets, t, compareTargets)
	if !found {
		p.targets = slices.Insert(p.targets, at, t)
		return
	}
	p.targets[at].count += t.count
	p.targets[at].residual = p.targets[at].residual && t.residual
	p.targets[at].joins = p.targets[at].joins || t.joins
}

// spell notes how a phrase that was just added is written, if it is a single word.
func (l *lexicon) spell(tokens []analysis.Token) {
	if len(tokens) != 1 {
		return
	}
	if p := l.phrases[signature([]analysis.Term{tokens[0].Term})]; p != nil && !slices.Contains(p.spelled, tokens[0].Form) {
		p.spelled = append(p.spelled, tokens[0].Form)
	}
}

// remove takes back one add of a counted target.
func (l *lexicon) remove(terms []analysis.Term, t target) {
	p := l.phrases[signature(terms)]
	if p == nil {
		return
	}
	at, _ := slices.BinarySearchFunc(p.targets, t, compareTargets)
	if p.targets[at].count -= t.count; p.targets[at].count == 0 {
		p.targets = slices.Delete(p.targets, at, at+1)
	}
	if len(p.targets) == 0 {
		delete(l.phrases, signature(terms))
		l.byWord.unfile(p)
	}
}
