package knn

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

func TestAShareOfKRoundsDown(t *testing.T) {
	if a, b := reportsInShare(36, 1.0/5), reportsInShare(44, 1.0/9); a != 7 || b != 4 {
		t.Errorf("got %d and %d, want 7 and 4", a, b)
	}
	for part := 1; part <= 100; part++ {
		if got := reportsInShare(3*part, 1/float64(part)); got != 3 {
			t.Errorf("1/%d of %d is %d", part, 3*part, got)
		}
	}
}

// hitsOf gives a hit of one score to each letter, which is its code.
func hitsOf(letters string, score float64) (hits []Hit) {
	for _, letter := range letters {
		hits = append(hits, Hit{Score: score, Codes: []report.Code{report.Code(letter)}})
	}
	return hits
}

func TestCoverageScoringAndTops(t *testing.T) {
	// Only A reaches the 7 of 36 in the first query. B has 6 there, and 6 more in the second.
	queries := [][]Hit{hitsOf("BBBBBBAAAAAAA", 1), slices.Concat(hitsOf("DD", 9), hitsOf("BBBBBBCCCCCCCC", 0.5))}
	rarity := func(code report.Code) float64 { return max(1, map[report.Code]float64{"D": 16}[code]) }
	for _, c := range []struct {
		o    Kleverwal
		want string // runners-up in lower case
	}{
		{Kleverwal{}, "AC"},
		{Kleverwal{Scoring: CountReports}, "CA"},
		{Kleverwal{Coverage: Off, Top: 2}, "DBac"},
		{Kleverwal{Coverage: Off, TopShare: 1.0 / 5}, "dbAC"},
		{Kleverwal{Coverage: Off, TopMean: 1}, "DbAc"},
		{Kleverwal{CoverageScore: 5}, "DAB"},
		{Kleverwal{RareBoost: 0.5}, "DAC"},
		{Kleverwal{K: 2}, "DB"},
	} {
		got := ""
		for _, v := range NewPoll(queries).Rank(c.o.WithDefaults(), 0, rarity, Unchanged) {
			if v.Proposed {
				got += string(v.Code)
			} else {
				got += strings.ToLower(string(v.Code))
			}
		}
		if got != c.want {
			t.Errorf("%+v: %s, want %s", c.o, got, c.want)
		}
	}
}

func TestNGramsSkipStopWordsAndEndings(t *testing.T) {
	c, o := NewCollection(analysis.English, 2), Kleverwal{Query: NGram}.WithDefaults()
	c.Learn(1, c.Profile("chest pain"), nil)
	c.Learn(2, c.Profile("pains in the chest"), nil)
	if got := c.Search(c.Profile("pain chest today"), o, 0); len(got) != 1 || len(got[0]) != 1 || got[0][0].Key != 2 {
		t.Errorf("got %v", got)
	}
}

// lucene is the practical scoring function of Lucene's TFIDFSimilarity, with no index.
func lucene(query []string, document map[string]int, all []map[string]int) float64 {
	var sum, squares, matched, length float64
	for _, count := range document {
		length += float64(count)
	}
	for _, word := range query {
		having := 0.0
		for _, other := range all {
			having += float64(min(1, other[word]))
		}
		idf := 1 + math.Log(float64(len(all))/(having+1))
		squares, matched = squares+idf*idf, matched+float64(min(1, document[word]))
		sum += math.Sqrt(float64(document[word])) * idf * idf / math.Sqrt(length)
	}
	return matched / float64(len(query)) * sum / math.Sqrt(squares)
}

func TestKleverwalThroughTheIndexEqualsBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := Kleverwal{
			Query: rapid.SampledFrom([]Query{Unigram, Or}).Draw(t, "query"), K: rapid.IntRange(1, 9).Draw(t, "k"),
			MinScore: rapid.SampledFrom([]float64{0, 0.3}).Draw(t, "least"), Coverage: 1.0 / 3,
		}.WithDefaults()
		wordsOf := func(text string) map[string]int { return counted(strings.ReplaceAll(text, "the", "")) }
		c := NewCollection(analysis.English, 1)
		var documents []map[string]int
		var codes [][]report.Code
		for i, text := range rapid.SliceOfN(wordSalad, 1, 12).Draw(t, "history") {
			own := rapid.SliceOfNDistinct(rapid.SampledFrom([]report.Code{"A", "B", "C", "D"}), 1, 3, rapid.ID).Draw(t, "codes")
			if c.Learn(report.Key(i+1), c.Profile(text), own); rapid.IntRange(0, 4).Draw(t, "forget") == 0 {
				c.Forget(report.Key(i+1), c.Profile(text), own)
			} else if len(wordsOf(text)) > 0 {
				documents, codes = append(documents, wordsOf(text)), append(codes, own)
			}
		}
		text := wordSalad.Draw(t, "text")
		queries := [][]string{slices.Sorted(maps.Keys(wordsOf(text)))}
		if o.Query == Unigram {
			queries = slices.Collect(slices.Chunk(queries[0], 1))
		}
		want := map[report.Code]float64{}
		for _, query := range queries {
			var hits []Hit
			for i, document := range documents {
				if score := settled(lucene(query, document, documents)); score > 0 && score >= o.MinScore {
					hits = append(hits, Hit{Score: score, Codes: codes[i]})
				}
			}
			slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
			counts, sums := map[report.Code]int{}, map[report.Code]float64{}
			for _, hit := range hits[:min(len(hits), o.K)] {
				for _, code := range hit.Codes {
					counts[code], sums[code] = counts[code]+1, sums[code]+hit.Score
				}
			}
			for code, count := range counts {
				if count >= o.K/3 {
					want[code] += sums[code]
				}
			}
		}
		got := map[report.Code]float64{}
		for _, v := range NewPoll(c.Search(c.Profile(text), o, 0)).Rank(o, 0, nil, Unchanged) {
			got[v.Code] = v.Score
		}
		if !maps.EqualFunc(got, want, near) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
