package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"icdesk/classifier"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

func methodsNamed(methods ...classifier.Method) (all []classifier.Options) {
	for _, method := range methods {
		all = append(all, classifier.Options{Method: method})
	}
	return all
}

func (f *fixture) evaluate(plan EvaluationPlan) Evaluation {
	f.t.Helper()
	e, err := f.Evaluate(f.t.Context(), plan, func(float64) {})
	f.ok(err)
	return e
}

// pairs has two reports for each of 40 labels, with words that no other label has. The second is a month later.
func pairs(prefix string, second func(first string) string) (lines []string) {
	for i := range 40 {
		word := string([]byte{'b' + byte(i%20), 'o', 'k' + byte(i/20)})
		text := fmt.Sprintf("%sarum %selix %sonta", word, word, word)
		for month, text := range []string{text, second(text)} {
			lines = append(lines, fmt.Sprintf(`{"id":"%s%d-%d","text":%q,"codes":["L%d"],"date":"2026-0%d-01"}`, prefix, i, month, text, i, month+1))
		}
	}
	return lines
}

func TestNoMethodSeesAHeldOutReportOrItsCopy(t *testing.T) {
	f := newFixture(t, Settings{Classification: codebook.None})
	resent := func(text string) string { return strings.ToUpper(text) + "  12:30." }
	f.importLines(append(pairs("h", resent), pairs("i", resent)...)...)
	for _, split := range []Split{InFolds, LeaveOneOut} {
		for _, m := range f.evaluate(EvaluationPlan{Methods: methodsNamed(classifier.Methods...), Split: split}).Methods {
			if m.MAP != 0 {
				t.Errorf("%s, %s: MAP %.3f on labels that only the report and its copy have", split, m.Name, m.MAP)
			}
		}
	}
	// The same reports are easy once the model has seen them, and then the evaluation says so.
	plan := EvaluationPlan{Methods: methodsNamed(classifier.Auto, classifier.SVM, classifier.Bodegom), Split: OnTestFile}
	plan.TestFile = f.file("again.jsonl", strings.Join(pairs("t", resent), "\n"))
	e := f.evaluate(plan)
	for _, m := range e.Methods {
		if m.Top1 < 0.9 || !strings.Contains(strings.Join(e.Warnings, " "), "80 of the 80 scored reports have a duplicate") {
			t.Errorf("%s: top 1 %.3f; %q", m.Name, m.Top1, e.Warnings)
		}
	}
}

func TestEachSplitLearnsFromAllThatItMay(t *testing.T) {
	f := newFixture(t, Settings{Classification: codebook.None})
	f.importLines(append(pairs("h", func(text string) string { return text + " again" }), `{"text":"undated","codes":["L0"]}`)...)
	plan := EvaluationPlan{Methods: methodsNamed(classifier.KNN, classifier.Bodegom), Folds: 2}
	for split, want := range map[Split]struct {
		reports     int
		least, most float64
	}{LeaveOneOut: {81, 80.0 / 81, 1}, ByDate: {40, 1, 1}, InFolds: {81, 0.2, 0.8}} {
		plan.Split = split
		e := f.evaluate(plan)
		for _, m := range e.Methods {
			if e.Reports != want.reports || m.Top3 < want.least || m.Top3 > want.most {
				t.Errorf("%s, %s: top 3 %.3f on %d reports", split, m.Name, m.Top3, e.Reports)
			}
		}
	}
	plan.Split, plan.Sample = LeaveOneOut, 10
	if e := f.evaluate(plan); e.Reports != 10 || e.Methods[0].Top3 < 0.9 {
		t.Errorf("a sample of %d scored %.3f", e.Reports, e.Methods[0].Top3)
	}
}

func TestAnEvaluationLeavesEveryFileAsItWas(t *testing.T) {
	f := sampleFixture(t)
	test := f.file("test.jsonl", `{"text":"Acute appendicitis.","codes":["K35.80"]}`)
	f.ok(f.Settle(t.Context(), func(float64) {}))
	f.restart("first coder")
	files := func() map[string]string {
		all := map[string]string{}
		f.ok(filepath.WalkDir(f.dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := os.ReadFile(path)
			all[path] = string(content)
			return err
		}))
		return all
	}
	probe := report.Report{Text: "Right lower lobe pneumonia."}
	before, advice := files(), fmt.Sprint(f.advice(probe))
	for _, split := range []Split{InFolds, LeaveOneOut, ByDate, OnTestFile} {
		f.evaluate(EvaluationPlan{Methods: methodsNamed(classifier.Auto, classifier.Kleverwal), Split: split, Folds: 2, TestFile: test, Sample: 10})
	}
	if fmt.Sprint(f.advice(probe)) != advice {
		t.Error("the suggestions changed")
	}
	if f.restart("another coder"); len(before) == 0 || !maps.Equal(before, files()) {
		t.Error("the workspace's files changed")
	}
}

func TestAnEvaluationStopsWhenCancelledAndLetsCodingGoOn(t *testing.T) {
	f := newFixture(t, Settings{Classification: codebook.None})
	f.importLines(pairs("h", func(text string) string { return text + " again" })...)
	plan, added := EvaluationPlan{Methods: methodsNamed(classifier.KNN), Split: LeaveOneOut}, 0
	e, err := f.Evaluate(t.Context(), plan, func(float64) {
		if added++; added < 3 {
			f.importLines(fmt.Sprintf(`{"id":"new%d","text":"meanwhile","codes":["L0"]}`, added))
		}
	})
	if f.ok(err); e.Reports != 80 || e.Methods[0].Top1 != 1 {
		t.Errorf("%d reports, top 1 %.3f", e.Reports, e.Methods[0].Top1)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := f.Evaluate(ctx, plan, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel: %v", err)
	}
}
