package classifier

import (
	"context"
	"iter"
	"slices"

	"icdesk/classifier/mortality"
	"icdesk/internal/report"
)

// study is what a research method knows of the history. A model has none until Study makes
// one, and saves none, so a workspace that only uses the everyday methods pays nothing for them.
type study interface {
	// learn and forget are given precedents, and follow every Learn and Forget of the model.
	learn(report.Report)
	forget(report.Report)
	suggest(*Knowledge, report.Report, Options) Result
}

// studyPlan is the settings that shape a study. It is comparable: options with equal plans share a study.
type studyPlan interface {
	// build may range over the precedents more than once.
	build(ctx context.Context, k *Knowledge, precedents iter.Seq2[report.Report, error]) (study, error)
}

// plan returns nil for a method that the everyday model serves.
func (m *Model) plan(o Options) studyPlan {
	switch o.Method {
	case KNN, Phrases, SVM, Bayes:
		if m.selects() || o.Method == Bayes && m.only == "" {
			return alonePlan(o.Method)
		}
	case Bodegom:
		return bodegomPlan(o.Bodegom.WithDefaults().Reading)
	case Kleverwal, Hybrid:
		return kleverwalPlan(o.Kleverwal.WithDefaults().Gram)
	case Koopman:
		return koopmanPlan{}
	case Keyword:
		return keywordStudy{}
	}
	return nil
}

// isEveryday reports whether the model that Fit makes serves these options, with no Study.
func (m *Model) isEveryday(o Options) bool { return m.plan(o) == nil }

// precedent narrows a report to the codes that a coder stands behind, and tells whether that is anything to go by.
func precedent(r report.Report) (report.Report, bool) {
	r.Codes = vouchedFor(r)
	return r, r.Status == report.Final || len(r.Codes) > 0
}

// Ready reports whether Suggest can serve these options. If not, Study must come first.
func (m *Model) Ready(o Options) bool { return m.isEveryday(o) || m.studies[m.plan(o)] != nil }

// Study makes the model Ready, given all the reports that it has learned. Like Learn, it changes the model.
func (m *Model) Study(ctx context.Context, o Options, reports iter.Seq2[report.Report, error]) error {
	if err := m.Check(o); err != nil || m.Ready(o) {
		return err
	}
	s, err := m.plan(o).build(ctx, m.Knowledge, func(yield func(report.Report, error) bool) {
		for r, err := range reports {
			if err == nil {
				err = ctx.Err()
			}
			if r, counts := precedent(r); (counts || err != nil) && !yield(r, err) {
				return
			}
		}
	})
	if err != nil {
		return err
	}
	if m.studies == nil {
		m.studies = map[studyPlan]study{}
	}
	m.studies[m.plan(o)] = s
	return nil
}

// FitFor returns a model that serves the given options, and does no more work than they need.
// Unless one of them is an everyday one, it skips Fit, and the model serves no other options and cannot be saved.
func FitFor(ctx context.Context, k *Knowledge, history History, progress func(done float64), options ...Options) (m *Model, err error) {
	if m = (&Model{Knowledge: k, practice: mortality.NewPractice()}); slices.ContainsFunc(options, m.isEveryday) {
		if m, err = Fit(ctx, k, history, progress); err != nil {
			return nil, err
		}
	}
	for _, o := range options {
		if err := m.Study(ctx, o, history.Reports); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (m *Model) studiesOnly() bool { return m.index == nil }

// tellStudies passes a report on to one method of each study.
func (m *Model) tellStudies(r report.Report, method func(study, report.Report)) {
	for _, s := range m.studies {
		if r, counts := precedent(r); counts {
			method(s, r)
		}
	}
}

// learnAll builds a study that needs no fitting.
func learnAll(s study, precedents iter.Seq2[report.Report, error]) (study, error) {
	for r, err := range precedents {
		if err != nil {
			return nil, err
		}
		s.learn(r)
	}
	return s, nil
}
