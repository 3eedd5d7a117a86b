package knn

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

var english = analysis.For(analysis.English)

func nobody(report.Key) bool { return false }

// between measures a distance through the index.
func between(o Bodegom, a, b string) float64 {
	o = o.WithDefaults()
	s := NewSpace()
	s.Learn(1, o.Profile(english, b), nil)
	return s.Compare(o.Profile(english, a)).Nearest(o, nobody)[0].Distance
}

func numbered(from, to int) string {
	var words []string
	for i := from; i < to; i++ {
		words = append(words, "w"+string(rune('a'+i/26))+string(rune('a'+i%26)))
	}
	return strings.Join(words, " ")
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

func TestVanBodegomsWorkedExamples(t *testing.T) {
	a, b, c, d := numbered(0, 50), numbered(40, 90), numbered(0, 270), numbered(40, 310)
	for _, example := range []struct {
		o    Bodegom
		a, b string
		want float64
	}{
		{Bodegom{Distance: Hamming}, a, b, 80},
		{Bodegom{Distance: Hamming}, c, d, 80},
		{Bodegom{}, a, b, 80.0 / 90},
		{Bodegom{}, c, d, 80.0 / 310},
		{Bodegom{}, "the stones", "The stone", 2.0 / 3}, // nothing is stemmed or dropped
		{Bodegom{Distance: Multiset1}, "x", strings.Repeat("x ", 10), 10.0/11 - 1.0/2},
		{Bodegom{Distance: Multiset1}, strings.Repeat("x ", 70), strings.Repeat("x ", 90), 90.0/91 - 70.0/71},
		{Bodegom{Distance: Multiset2}, "x x x y", "x", (7.0/8 - 1.0/2 + 1.0/2) / 2},
		{Bodegom{Distance: Multiset1, Reading: Reading{WordDistance: 2}}, "x x y x y y x", "x y", (2.0/3 - 1.0/2) / 2},
		// Each word has an interval of 2.5 words in both reports, and the two share 1.
		{Bodegom{Distance: Interval, Reading: Reading{WordDistance: 2}}, "x x y y", "y y x x", 0},
		{Bodegom{Distance: Overlap2, Reading: Reading{WordDistance: 2}}, "x x y y", "y y x x", 2 * 3.0 / 5},
		{Bodegom{Distance: Overlap2, Normalise: true, Reading: Reading{WordDistance: 2}}, "x x y y", "y y x x", 3.0 / 5},
		{Bodegom{Distance: Interval, Reading: Reading{WordDistance: 1}}, "x y y y x", "x y y y y", 1.0 / 3},
	} {
		if got := between(example.o, example.a, example.b); !near(got, example.want) {
			t.Errorf("%+v between %.20q and %.20q is %v, want %v", example.o, example.a, example.b, got, example.want)
		}
	}
}

func TestSectionsAreSeparateBags(t *testing.T) {
	const a = "Indication: pain.\nFindings: stone.\nConclusion: colic."
	const b = "Indication: stone.\nFindings: pain.\nConclusion: colic."
	for parts, want := range map[Parts]float64{Conclusion: 0, Clinical: 2, Findings | Conclusion: 2, Clinical | Findings | Conclusion: 4} {
		if got := between(Bodegom{Distance: Hamming, Reading: Reading{Parts: parts}}, a, b); got != want {
			t.Errorf("parts %03b: %v, want %v", parts, got, want)
		}
	}
}

// wordSalad has few words, so that many are shared, and at times more repeats than a posting can count.
var wordSalad = rapid.Custom(func(t *rapid.T) string {
	words := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("pain fever cough stone rash the")), 1, 25).Draw(t, "words")
	return strings.Join(words, " ") + strings.Repeat(" pain", rapid.SampledFrom([]int{0, 0, 0, 0, 62, 80}).Draw(t, "repeats"))
})

func counted(text string) map[string]int {
	counts := map[string]int{}
	for word := range strings.FieldsSeq(text) {
		counts[word]++
	}
	return counts
}

func TestFourDistancesAreMetrics(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		short := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"x ", "y ", "z ", "v "}), 1, 8), func(words []string) string { return strings.Join(words, "") })
		a, b, c := short.Draw(t, "a"), short.Draw(t, "b"), short.Draw(t, "c")
		for _, d := range []Distance{Hamming, Jaccard, Multiset1, Multiset2} {
			o := Bodegom{Distance: d}
			same := maps.EqualFunc(counted(a), counted(b), func(x, y int) bool { return x == y || d == Hamming || d == Jaccard })
			switch ab := between(o, a, b); {
			case ab < 0 || (ab == 0) != same || between(o, a, a) != 0:
				t.Fatalf("%s is not positive definite: %v", d, ab)
			case ab != between(o, b, a):
				t.Fatalf("%s is not symmetric", d)
			case ab > between(o, a, c)+between(o, c, b)+1e-9:
				t.Fatalf("%s breaks the triangle inequality", d)
			}
		}
	})
}

// byFormula follows the thesis's formulas word by word, with no index.
func byFormula(o Bodegom, a, b Profile) float64 {
	pairs := map[analysis.Term][2]feature{}
	for side, p := range []Profile{a, b} {
		for _, f := range p {
			pair := pairs[f.term]
			pair[side] = f
			pairs[f.term] = pair
		}
	}
	f := map[Distance]func(float64) float64{
		Hamming: func(x float64) float64 { return min(x, 1) }, Jaccard: func(x float64) float64 { return min(x, 1) },
		Multiset1: func(x float64) float64 { return x / (x + 1) }, Multiset2: func(x float64) float64 { return 1 - math.Pow(2, -x) },
	}[o.Distance]
	var sum float64
	for _, pair := range pairs {
		if f != nil {
			sum += math.Abs(f(float64(pair[0].count)) - f(float64(pair[1].count)))
			continue
		}
		var apart, all float64
		for side := range pair {
			for _, u := range pair[side].intervals {
				length, covered, meets := float64(u.to)-float64(u.from), 0.0, false
				for _, v := range pair[1-side].intervals {
					common := float64(min(u.to, v.to)) - float64(max(u.from, v.from))
					covered, meets = covered+max(0, common), meets || common >= 0
				}
				if o.Distance == Interval {
					length = 1
				}
				if all += length; o.Distance == Overlap2 || !meets {
					apart += length - covered
				}
			}
		}
		sum += apart / all
	}
	if o.Normalise || f != nil && o.Distance != Hamming {
		sum /= float64(len(pairs))
	}
	return settled(sum)
}

func TestTheIndexedSearchEqualsABruteForceOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := Bodegom{
			Distance: rapid.SampledFrom(Distances).Draw(t, "distance"), K: rapid.IntRange(0, 6).Draw(t, "k"),
			Boundary: rapid.SampledFrom([]float64{0, 0.25, 2}).Draw(t, "boundary"), Reading: Reading{WordDistance: rapid.IntRange(0, 4).Draw(t, "gap")},
		}
		o.Normalise = o.Distance.Positional() && rapid.Bool().Draw(t, "normalise")
		o = o.WithDefaults()
		history, query := rapid.SliceOfN(wordSalad, 1, 12).Draw(t, "history"), o.Profile(english, wordSalad.Draw(t, "query"))
		s, order := NewSpace(), make([]int, len(history))
		for i := range order {
			order[i] = i
		}
		for _, i := range rapid.Permutation(order).Draw(t, "order") {
			s.Learn(report.Key(i+1), o.Profile(english, history[i]), nil)
		}
		var want []Near
		for i, text := range history {
			if p := o.Profile(english, text); rapid.IntRange(0, 4).Draw(t, "forget") == 0 {
				s.Forget(report.Key(i+1), p)
			} else if d := byFormula(o, query, p); i != 1 && (o.Boundary == 0 || d <= o.Boundary) {
				want = append(want, Near{Key: report.Key(i + 1), Distance: d})
			}
		}
		slices.SortStableFunc(want, func(a, b Near) int { return cmp.Compare(a.Distance, b.Distance) })
		want = want[:min(len(want), cmp.Or(o.K, len(want)))]
		got := s.Compare(query).Nearest(o, func(key report.Key) bool { return key == 2 })
		if !slices.EqualFunc(got, want, func(a, b Near) bool { return a.Key == b.Key && near(a.Distance, b.Distance) }) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAHammingNeighbourNeedShareNoWord(t *testing.T) {
	o, s := Bodegom{Distance: Hamming, K: 1}.WithDefaults(), NewSpace()
	s.Learn(1, o.Profile(english, "pain with fever and cough"), nil)
	s.Learn(2, o.Profile(english, "rash"), nil)
	if got := s.Compare(o.Profile(english, "pain")).Nearest(o, nobody); got[0].Key != 2 || got[0].Distance != 2 {
		t.Errorf("got %v", got)
	}
}

func TestVotes(t *testing.T) {
	var b Ballot
	for i, code := range []report.Code{"A", "B", "B", "C", "C", "C"} {
		b.Add([]float64{0.1, 0.5, 0.5, 1, 1, 1}[i], []report.Code{code})
	}
	for w, want := range map[Weighting]string{ByCount: "C3 B2 A1 ", ByRank: "B9 A6 C6 ", ByDistance: "A10 B4 C3 "} {
		got := ""
		for _, v := range b.Rank(w, 0, Unchanged) {
			got += fmt.Sprint(string(v.Code), v.Score, " ")
		}
		if got != want {
			t.Errorf("%s: %s, want %s", w, got, want)
		}
	}
	var twin Ballot
	twin.Add(0, []report.Code{"Z"})
	twin.Add(0.001, []report.Code{"A"})
	if got := twin.Rank(ByDistance, 0, Unchanged); got[0].Code != "Z" || !(got[0].Share < 1) || !(got[1].Share > 0) {
		t.Errorf("at distance 0: %v", got)
	}
}
