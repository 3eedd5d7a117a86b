package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/evaluate"
	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

// Split says which reports an evaluation scores, and what it may learn from.
type Split string

// The splits.
const (
	InFolds     Split = "folds"
	LeaveOneOut Split = "leave-one-out"
	ByDate      Split = "by-date"
	OnTestFile  Split = "test-file"
)

const (
	// RankingDepth is how many codes of a ranking are scored, and how many suggest prints as JSON.
	RankingDepth = 100
	// DefaultFolds is also the number of fits behind a leave-one-out.
	DefaultFolds = 5
	// DefaultSample bounds time and memory. With so many reports an interval is about 0.01 wide.
	DefaultSample = 30_000
	mostFolds     = 100
)

// EvaluationPlan is what to measure. A zero field means its default.
type EvaluationPlan struct {
	Methods  []classifier.Options // the others are tested against the first
	Split    Split
	Folds    int
	From     report.Date // ByDate scores the reports from this day; by default the latest fifth
	TestFile string
	Read     exchange.Options
	Beta     float64 // 1 by default, and 4 for triage
	Sample   int     // the most reports of the history to score
}

// Evaluation is how well some methods code a workspace's own reports.
type Evaluation struct {
	Split    Split
	Reports  int      // that were scored
	Notes    []string // how it was measured
	Warnings []string // why the figures may mislead
	Beta     float64
	Methods  []MethodResult
	Refused  []Refusal // rows of the test file
}

// MethodResult is one method's part of an evaluation.
type MethodResult struct {
	Name string `json:"method"`
	evaluate.Analysis
	// Differences are this method's values less the first's. That has none, nor has one with another target.
	Differences []evaluate.Difference `json:"differences,omitempty"`
	title       func(report.Code) string
}

// evaluation is the state of one Evaluate.
type evaluation struct {
	EvaluationPlan
	moment
	finals          []final
	cases           [][]evaluate.Case // for each method, with the same reports in the same order
	notes, warnings []string
	refused         []Refusal
}

// Check refuses a plan that no workspace could carry out.
func (p EvaluationPlan) Check() error {
	switch {
	case len(p.Methods) == 0:
		return errors.New("choose a method")
	case p.Folds != 0 && (p.Folds < 2 || p.Folds > mostFolds):
		return fmt.Errorf("use 2 to %d folds, or leave one out", mostFolds)
	case !(p.Beta >= 0 && p.Beta <= 100):
		return errors.New("beta is a number above 0, and at most 100")
	case p.Sample < 0:
		return errors.New("the sample cannot be negative")
	case p.Split == OnTestFile && p.TestFile == "":
		return errors.New("name a file of coded reports to test on")
	}
	return nil
}

// Evaluate changes nothing in the workspace, and coding can go on meanwhile.
func (w *Workspace) Evaluate(ctx context.Context, plan EvaluationPlan, progress Progress) (Evaluation, error) {
	e, err := w.newEvaluation(ctx, plan)
	if err != nil {
		return Evaluation{}, err
	}
	switch e.Split {
	case OnTestFile:
		err = e.scoreTestFile(ctx, progress)
	case ByDate:
		err = e.scoreByDate(ctx, progress)
	case LeaveOneOut:
		err = e.scoreEachLeftOut(ctx, progress)
	default:
		err = e.scoreInFolds(ctx, progress)
	}
	if err != nil {
		return Evaluation{Refused: e.refused}, err
	}
	return e.conclude(), nil
}

func (w *Workspace) newEvaluation(ctx context.Context, plan EvaluationPlan) (*evaluation, error) {
	now, err := w.now()
	if err := cmp.Or(err, plan.Check()); err != nil {
		return nil, err
	}
	e := &evaluation{EvaluationPlan: plan, moment: now, cases: make([][]evaluate.Case, len(plan.Methods))}
	if e.Beta == 0 && w.settings.Profile == TriageProfile {
		e.Beta = 4
	}
	e.Split, e.Folds, e.Sample, e.Beta = cmp.Or(e.Split, InFolds), cmp.Or(e.Folds, DefaultFolds), cmp.Or(e.Sample, DefaultSample), cmp.Or(e.Beta, 1)
	e.Methods = slices.Clone(e.Methods)
	for i := range e.Methods {
		o := &e.Methods[i]
		o.Method, o.Top, o.Target = cmp.Or(o.Method, classifier.Auto), RankingDepth, cmp.Or(o.Target, codebook.CodeLevel)
		if err := e.knowledge.Check(*o); err != nil {
			return nil, err
		}
	}
	for r, err := range e.history(ctx, nil) {
		if err != nil {
			return nil, err
		}
		e.finals = append(e.finals, finalOf(r))
	}
	return e, nil
}

func (e *evaluation) note(format string, args ...any) {
	e.notes = append(e.notes, fmt.Sprintf(format, args...))
}

func (e *evaluation) warn(format string, args ...any) {
	e.warnings = append(e.warnings, fmt.Sprintf(format, args...))
}

// caseOf sets a method's advice beside a report's codes. Probabilities are rounded as suggest prints them.
func (e *evaluation) caseOf(r report.Report, o classifier.Options, advice Advice) evaluate.Case {
	c := evaluate.Case{
		Codes: e.knowledge.Labels(o.Target, r.Codes), Group: evaluate.FingerprintOf(r.Text), Confidence: float64(advice.confidence()) / 100,
		Ranking: make([]evaluate.Ranked, len(advice.Suggestions)),
	}
	if len(r.Codes) > 0 {
		c.Lead = e.knowledge.Labels(o.Target, []report.Code{cmp.Or(r.Underlying, r.Codes[0])})[0]
	}
	for i, s := range advice.Suggestions {
		c.Ranking[i] = evaluate.Ranked{Code: s.Code, Probability: math.Round(s.Probability*1e4) / 1e4, Proposed: s.Proposed}
	}
	return c
}

func (e *evaluation) conclude() Evaluation {
	done := Evaluation{Split: e.Split, Reports: len(e.cases[0]), Beta: e.Beta, Refused: e.refused}
	book := e.knowledge.Shelf.Default()
	for i, o := range e.Methods {
		uses := map[report.Code]int{}
		for _, f := range e.finals {
			for _, label := range e.knowledge.Labels(o.Target, f.codes) {
				uses[label]++
			}
		}
		result := MethodResult{Name: MethodName(o), title: book.Title}
		result.Analysis = evaluate.Analyse(e.cases[i], evaluate.Background{Uses: uses, Kin: e.siblings, Beta: e.Beta})
		if grouping := e.knowledge.Grouping(o.Target); grouping != nil {
			result.title = grouping.Title
		}
		if o.Target != e.Methods[0].Target {
			e.warn("“%s” suggests another kind of label than “%s”, so their figures cannot be compared.", result.Name, done.Methods[0].Name)
		} else if i > 0 {
			result.Differences = evaluate.Compare(e.cases[i], e.cases[0])
		}
		if !slices.ContainsFunc(e.cases[i], func(c evaluate.Case) bool { return len(c.Ranking) > 0 }) {
			e.warn("“%s” suggested nothing at all: it lacks history, or its list.", result.Name)
		}
		done.Methods = append(done.Methods, result)
	}
	done.Notes, done.Warnings = e.notes, e.warnings
	return done
}
