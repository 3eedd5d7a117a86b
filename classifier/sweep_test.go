package classifier_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"icdesk/classifier"
	"icdesk/classifier/analysis"
	"icdesk/classifier/evaluate"
	"icdesk/classifier/knn"
	"icdesk/classifier/sweep"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// noisy has words that only lean towards their codes, so that settings differ in their scores, and some duplicates.
func noisy() sweep.Data {
	random, d := rand.New(rand.NewPCG(3, 3)), sweep.Data{Language: analysis.English}
	for i := range 60 {
		code, words := random.IntN(6), []string(nil)
		for range 3 + random.IntN(12) {
			words = append(words, "x"+string(rune('a'+2*code+random.IntN(12)))+"k")
		}
		r := report.Report{Text: strings.Join(words, " "), Coding: report.Coding{Status: report.Final}}
		if r.Codes = []report.Code{report.Code(fmt.Sprint(code)), report.Code(fmt.Sprint(6 + random.IntN(9)))}; i%10 == 9 {
			r = d.Reports[i-5]
		}
		r.Key = report.Key(i + 1)
		d.Reports = append(d.Reports, r)
	}
	return d
}

var knowledge = classifier.NewKnowledge(classifier.Setup{Language: analysis.English, Shelf: codebook.NewShelf(codebook.None, nil, "", nil)})

// suggested is what Suggest makes of some reports, after learning those others that pass a test.
func suggested(t *testing.T, d sweep.Data, o classifier.Options, scored []int, learns func(at int) bool) (cases []evaluate.Case) {
	model, err := classifier.FitFor(t.Context(), knowledge, classifier.History{Reports: func(yield func(report.Report, error) bool) {
		for at, r := range d.Reports {
			if learns(at) && !yield(r, nil) {
				return
			}
		}
	}}, nil, o)
	if err != nil {
		t.Fatal(err)
	}
	for _, at := range scored {
		c := evaluate.Case{Codes: d.Reports[at].Codes}
		for _, s := range model.Suggest(d.Reports[at], o).Suggestions {
			c.Ranking = append(c.Ranking, evaluate.Ranked{Code: s.Code, Proposed: s.Proposed})
		}
		cases = append(cases, c)
	}
	return cases
}

func TestVanBodegomsCellsAreWhatSuggestScores(t *testing.T) {
	d := noisy()
	codes := sweep.Target{Labels: func(codes []report.Code) []report.Code { return codes }}
	tables, err := sweep.Bodegom(t.Context(), d, knn.Bodegom{}, []sweep.Target{codes}, func(float64) {})
	if err != nil || len(tables) != 2 || len(tables[0].Rows)*len(knn.Distances) != 105 {
		t.Fatal(err, tables)
	}
	for i, row := range tables[0].Rows {
		k, _ := strconv.Atoi(row[0])
		column := i % len(knn.Distances)
		o := classifier.Options{Method: classifier.Bodegom, Bodegom: knn.Bodegom{K: k, Vote: knn.Weighting(row[1]), Distance: knn.Distances[column]}}
		var cases []evaluate.Case
		for at, r := range d.Reports {
			cases = append(cases, suggested(t, d, o, []int{at}, func(other int) bool { return d.Reports[other].Text != r.Text })...)
		}
		scores := evaluate.Score(cases)
		if got, want := row[2+column]+" "+tables[1].Rows[i][2+column], fmt.Sprintf("%.3f %.3f", scores.Top1, scores.Top3); got != want {
			t.Errorf("%+v: %s, want %s", o.Bodegom, got, want)
		}
	}
}

func TestKleverwalsRowsAreWhatSuggestScores(t *testing.T) {
	d := noisy()
	tables, err := sweep.Kleverwal(t.Context(), d, func(float64) {})
	if err != nil || len(tables) != 6 {
		t.Fatal(err, tables)
	}
	var groups []evaluate.Fingerprint
	for _, r := range d.Reports {
		groups = append(groups, evaluate.FingerprintOf(r.Text))
	}
	folds := evaluate.Folds(groups, 5)
	// check takes a row that ends in k, scoring, top, coverage, precision, recall and F4.
	check := func(query knn.Query, row []string, scored [][]int) {
		row = row[len(row)-7:]
		o := knn.Kleverwal{Query: query, Scoring: knn.Scoring(row[1]), Top: knn.Off, Coverage: knn.Off}
		o.K, _ = strconv.Atoi(row[0])
		if top, err := strconv.Atoi(row[2]); err == nil {
			o.Top = top
		}
		if part, err := strconv.Atoi(strings.TrimPrefix(row[3], "1/")); err == nil {
			o.Coverage = 1 / float64(part)
		}
		var cases []evaluate.Case
		for _, fold := range scored {
			learns := func(at int) bool { return !slices.Contains(fold, at) && !slices.Contains(folds[0], at) }
			cases = append(cases, suggested(t, d, classifier.Options{Method: classifier.Kleverwal, Kleverwal: o}, fold, learns)...)
		}
		if want := fmt.Sprintf("%.3f", evaluate.Score(cases).F4); row[6] != want {
			t.Errorf("%+v: F4 %s, want %s", o, row[6], want)
		}
	}
	for _, row := range tables[0].Rows {
		check(knn.Or, slices.Concat(row[:1], []string{"score", "all", "none"}, row[2:5]), folds[1:])
	}
	for i, query := range []knn.Query{knn.Unigram, knn.Or, knn.Unigram, knn.Or} {
		for _, row := range tables[i+1].Rows {
			check(query, row, folds[1:])
		}
	}
	check(knn.Query(tables[5].Rows[1][2]), tables[5].Rows[1], folds[:1])
}
