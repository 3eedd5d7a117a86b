package linear

import (
	"math/rand/v2"
	"slices"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/classifier/knn"
	"icdesk/internal/report"
)

// Thirty of 5,000 random texts have the code, and words that no others have.
func TestTrainOnAllSeparatesEveryExample(t *testing.T) {
	random, texts, terms := rand.New(rand.NewPCG(1, 1)), make([][]analysis.Term, 5000), []Terms{}
	for i := range texts {
		for _, word := range random.Perm(200)[:30] {
			texts[i] = append(texts[i], analysis.Term(word))
		}
		if i < 30 {
			texts[i] = append(texts[i], analysis.Term(1000+i/2))
		}
		terms = append(terms, Terms{knn.BagOfTerms(slices.Clone(texts[i]))})
	}
	space, examples := NewSpace(terms), make([]Example, len(texts))
	for i, text := range texts {
		if examples[i].Vector = space.Binary(text); i < 30 {
			examples[i].Codes = []report.Code{"C34"}
		}
	}
	m, err := TrainOnAll(t.Context(), space, examples)
	if err != nil {
		t.Fatal(err)
	}
	for i, e := range examples {
		if margin := m.Scores(e.Vector)[0]; (margin > 0) != (i < 30) {
			t.Fatalf("example %d has the margin %v", i, margin)
		}
	}
}
