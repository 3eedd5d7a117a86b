package knn

import (
	"bytes"
	"encoding/gob"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

func bag(text string) Bag { return BagOf(analysis.For(analysis.English).Analyze(text).Tokens) }

var texts = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Fields("no fever cough rib fracture left acute pain")), 0, 8),
	func(words []string) string { return strings.Join(words, " ") })

func TestNearestComeFirstAndVote(t *testing.T) {
	ix := New()
	ix.Learn(1, bag("fracture of the left radius"), []report.Code{"S52"})
	ix.Learn(2, bag("acute appendicitis with fever"), []report.Code{"K35", "R50"})
	ix.Learn(3, bag("perforated appendicitis"), []report.Code{"K35"})
	found := ix.Nearest(bag("Acute appendicitis with fever"), 5, 0)
	if len(found) != 2 || found[0].Key != 2 || math.Abs(found[0].Similarity-1) > 1e-6 {
		t.Fatalf("neighbours: %+v", found)
	}
	if votes := Votes(found); votes[0].Code != "K35" || votes[0].Share <= votes[1].Share || votes[0].Share >= 1 {
		t.Errorf("votes: %+v", votes)
	}
	if found := ix.Nearest(bag("acute appendicitis with fever"), 5, 2); len(found) != 1 || found[0].Key != 3 {
		t.Errorf("a report is its own neighbour: %+v", found)
	}
}

func TestAnswersDependOnlyOnTheReportsHeld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOfN(texts, 1, 12).Draw(t, "texts")
		kept := rapid.IntRange(0, len(all)).Draw(t, "kept")
		direct, winding, order := New(), New(), make([]int, len(all))
		for i, text := range all {
			if order[i] = i; i < kept {
				direct.Learn(report.Key(i+1), bag(text), []report.Code{report.Code(text)})
			}
		}
		for _, i := range rapid.Permutation(order).Draw(t, "order") {
			winding.Learn(report.Key(i+1), bag(all[i]), []report.Code{report.Code(all[i])})
		}
		for i := kept; i < len(all); i++ {
			winding.Forget(report.Key(i+1), bag(all[i]))
		}
		var saved bytes.Buffer
		if err := winding.Save(gob.NewEncoder(&saved)); err != nil {
			t.Fatal(err)
		}
		loaded, err := Load(gob.NewDecoder(&saved))
		if err != nil {
			t.Fatal(err)
		}
		query := bag(texts.Draw(t, "query"))
		want := direct.Nearest(query, 4, 0)
		for _, ix := range []*Index{winding, loaded} {
			if got := ix.Nearest(query, 4, 0); !reflect.DeepEqual(got, want) {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	})
}
