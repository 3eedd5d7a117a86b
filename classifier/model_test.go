package classifier

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// labelled has no code book, so all that a model knows comes from its history.
var labelled = NewKnowledge(Setup{Language: analysis.Languages[0], Shelf: codebook.NewShelf(codebook.None, nil, "", nil)})

var wordsOfLabel = map[report.Code][]string{
	"BURN": {"scald", "kettle", "blister"}, "CUT": {"knife", "glass", "bleeding"}, "FALL": {"ladder", "stairs", "tripped"},
}

// notes are short texts in which two words tell the label, and the others nothing.
func notes(count int) []report.Report {
	labels, noise := []report.Code{"BURN", "CUT", "FALL"}, strings.Fields("home evening kitchen child hand arrived mother")
	reports := make([]report.Report, count)
	for i := range reports {
		label := labels[i%3]
		words := wordsOfLabel[label]
		reports[i] = report.Report{
			Key: report.Key(i + 1), Date: report.Date("2026-0" + string(rune('1'+i%4)) + "-01"),
			Text:   strings.Join([]string{noise[i%7], words[i/3%3], noise[i/7%7], words[i/9%3]}, " "),
			Coding: report.Coding{Status: report.Final, Codes: []report.Code{label}},
		}
	}
	return reports
}

func historyOf(reports []report.Report) History {
	return History{Count: len(reports), Reports: func(yield func(report.Report, error) bool) {
		for _, r := range reports {
			if !yield(r, nil) {
				return
			}
		}
	}}
}

func fitOn(t *testing.T, reports []report.Report) *Model {
	t.Helper()
	model, err := Fit(t.Context(), labelled, historyOf(reports), func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestEachSourceLearnsFromCodesAlone(t *testing.T) {
	model := fitOn(t, notes(120))
	for _, method := range []Method{Auto, KNN, Phrases, SVM, Bayes} {
		if err := model.Study(t.Context(), Options{Method: method}, historyOf(notes(120)).Reports); err != nil {
			t.Fatal(err)
		}
		for label, words := range wordsOfLabel {
			got := model.Suggest(report.Report{Text: "child with " + words[2] + " " + words[0]}, Options{Method: method}).Suggestions
			if len(got) == 0 || got[0].Code != label || got[0].Probability > 1 {
				t.Errorf("%s, %s: got %+v", method, label, got)
			}
		}
	}
}

func TestUnknownWordsProposeNothing(t *testing.T) {
	got := fitOn(t, notes(120)).Suggest(report.Report{Text: "quarterly invoice enclosed"}, Options{}).Suggestions
	if slices.ContainsFunc(got, func(s Suggestion) bool { return s.Proposed }) {
		t.Errorf("got %+v", got)
	}
}

func TestFitIsRepeatableAndSurvivesASnapshot(t *testing.T) {
	model := fitOn(t, notes(120))
	var snapshot bytes.Buffer
	if err := model.Save(&snapshot); err != nil {
		t.Fatal(err)
	}
	loaded, err := Load(&snapshot, labelled)
	if err != nil {
		t.Fatal(err)
	}
	query := report.Report{Text: "glass on the stairs at home"}
	for _, other := range []*Model{loaded, fitOn(t, notes(120))} {
		if got, want := other.Suggest(query, Options{}), model.Suggest(query, Options{}); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got.Suggestions, want.Suggestions)
		}
	}
}

func TestModelDependsOnlyOnTheReportsThatItHolds(t *testing.T) {
	all := notes(24)
	rapid.Check(t, func(t *rapid.T) {
		held := rapid.IntRange(0, len(all)).Draw(t, "held")
		direct, winding := New(labelled), New(labelled)
		for _, r := range all[:held] {
			direct.Learn(r)
		}
		for _, r := range rapid.Permutation(all).Draw(t, "learned") {
			winding.Learn(r)
		}
		for _, r := range rapid.Permutation(all[held:]).Draw(t, "forgotten") {
			winding.Forget(r)
		}
		query := report.Report{Text: rapid.SampledFrom(all).Draw(t, "query").Text}
		if got, want := winding.Suggest(query, Options{}), direct.Suggest(query, Options{}); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got.Suggestions, want.Suggestions)
		}
	})
}
