package knn

import (
	"math/rand/v2"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// BenchmarkTheses searches 100,000 reports of 100 words, drawn by Zipf's law.
func BenchmarkTheses(b *testing.B) {
	const reports = 100_000
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.1, 2, 50_000)
	words := func() []analysis.Term {
		terms := make([]analysis.Term, 100)
		for i := range terms {
			terms[i] = analysis.Term(zipf.Uint64())
		}
		return terms
	}
	for _, distance := range []Distance{Jaccard, Overlap2} {
		b.Run(string(distance), func(b *testing.B) {
			o, s, profile := Bodegom{Distance: distance}.WithDefaults(), NewSpace(), profileOf
			if distance.Positional() {
				profile = o.intervalsOf
			}
			for key := range report.Key(reports) {
				s.Learn(key+1, profile(words()), nil)
			}
			for b.Loop() {
				s.Compare(profile(words())).Nearest(o, nobody)
			}
		})
	}
	c := NewCollection(analysis.English, 1)
	for key := range report.Key(reports) {
		c.Learn(key+1, profileOf(words()), []report.Code{report.Code(rune('A' + key%50))})
	}
	for _, query := range []Query{Unigram, Or} {
		b.Run(string(query), func(b *testing.B) {
			o := Kleverwal{Query: query}.WithDefaults()
			for b.Loop() {
				NewPoll(c.Search(profileOf(words()), o, 0)).Rank(o, 0, nil, Unchanged)
			}
		})
	}
}
