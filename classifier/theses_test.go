package classifier

import (
	"bytes"
	"context"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"icdesk/classifier/knn"
	"icdesk/internal/report"
)

var thesisOptions = []Options{
	{Method: Bodegom},
	{Method: Bodegom, Bodegom: knn.Bodegom{Distance: knn.Overlap2, K: 3}},
	{Method: Bodegom, Bodegom: knn.Bodegom{Reading: knn.Reading{Parts: knn.Findings}}},
	{Method: Kleverwal, Kleverwal: knn.Kleverwal{K: 4, RareBoost: 0.5}},
	{Method: Kleverwal, Kleverwal: knn.Kleverwal{Query: knn.NGram, K: 4}},
}

func studied(t rapid.TB, reports []report.Report) *Model {
	history := History{Count: len(reports), Reports: func(yield func(report.Report, error) bool) {
		for _, r := range reports {
			if !yield(r, nil) {
				return
			}
		}
	}}
	m, err := FitFor(context.Background(), labelled, history, func(float64) {}, thesisOptions...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAStudyFollowsLearnAndForget(t *testing.T) {
	all := notes(30)
	rapid.Check(t, func(t *rapid.T) {
		order, kept := rapid.Permutation(all).Draw(t, "order"), rapid.IntRange(1, 20).Draw(t, "kept")
		m, query := studied(t, order[10:]), report.Report{Text: order[0].Text}
		for _, r := range order[:10] {
			m.Learn(r)
		}
		for _, r := range order[kept+1:] {
			m.Forget(r)
		}
		fresh := studied(t, order[:kept])
		m.Without(order[kept], func() {
			for _, o := range thesisOptions {
				if got, want := m.Suggest(query, o), fresh.Suggest(query, o); len(want.Suggestions) == 0 || !reflect.DeepEqual(got, want) {
					t.Fatalf("%+v:\n got %v\nwant %v", o, got, want)
				}
			}
		})
	})
}

func TestAnOpenReportTeachesAStudyOnlyItsAcceptedCodes(t *testing.T) {
	r := report.Report{Key: 1, Text: "scald", Coding: report.Coding{Codes: []report.Code{"CUT"}}}
	r.Decide(report.Decision{Code: "BURN", Verdict: report.Accepted}, nil)
	got := studied(t, []report.Report{r}).Suggest(report.Report{Text: "scald"}, thesisOptions[0]).Suggestions
	if len(got) != 1 || got[0].Code != "BURN" || !slices.Equal(got[0].Neighbours, []report.Key{1}) {
		t.Errorf("got %v", got)
	}
}

func TestAStudyIsNotSaved(t *testing.T) {
	m, saved := fitOn(t, notes(9)), new(bytes.Buffer)
	if m.Ready(thesisOptions[0]) {
		t.Error("Fit made a study")
	}
	if err := m.Study(t.Context(), thesisOptions[0], func(func(report.Report, error) bool) {}); err != nil || m.Save(saved) != nil {
		t.Fatal(err)
	}
	if loaded, err := Load(saved, labelled); err != nil || !m.Ready(thesisOptions[0]) || loaded.Ready(thesisOptions[0]) {
		t.Errorf("error %v, or the study is in the wrong model", err)
	}
}
