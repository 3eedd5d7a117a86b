// Package classifier ranks codes for a report, and learns from coded reports one at a time.
package classifier

import (
	"slices"

	"icdesk/classifier/bayes"
	"icdesk/classifier/fusion"
	"icdesk/classifier/knn"
	"icdesk/classifier/linear"
	"icdesk/classifier/mortality"
	"icdesk/classifier/phrase"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Model is what a workspace has learned. Calls to Suggest may run together, but not during Learn or Forget.
type Model struct {
	*Knowledge

	// These follow every Learn and Forget, and depend only on the reports that they hold.
	index    *knn.Index
	lines    *knn.Lines
	memory   *phrase.Memory
	counts   *bayes.Counts
	calendar source.Calendar
	practice *mortality.Practice // stands in for the first four where the reports are death certificates

	fitted fitted

	only    Method              // set in a model that is an aloneStudy
	studies map[studyPlan]study // see Study
}

// fitted is the part of a model that only Fit makes.
type fitted struct {
	Machines *linear.Machines
	Ranker   fusion.Ranker
}

// New returns a model with no history.
func New(k *Knowledge) *Model {
	return &Model{Knowledge: k, index: knn.New(), lines: knn.NewLines(), memory: phrase.NewMemory(), counts: bayes.New(), practice: mortality.NewPractice()}
}

// Teaches reports whether a report has anything to learn from. Codes that merely came
// with an open report do not count until it is finalised.
func Teaches(r report.Report) bool { return r.Status == report.Final || len(r.Decisions) > 0 }

// vouchedFor returns the codes that a coder stands behind.
func vouchedFor(r report.Report) []report.Code {
	return slices.DeleteFunc(slices.Clone(r.Codes), func(code report.Code) bool {
		return r.Status != report.Final && !slices.ContainsFunc(r.Decisions, func(d report.Decision) bool { return d.Code == code })
	})
}

// lesson is a report, analysed for learning.
type lesson struct {
	source.Lesson
	bag   knn.Bag
	death *mortality.Lesson // a death certificate has this, and no Document or bag
}

func (m *Model) lesson(r report.Report) lesson {
	l := lesson{Lesson: source.Lesson{
		Key: r.Key, Date: r.Date, Codes: vouchedFor(r), Rejected: r.Rejected(), Evidence: r.Evidence, Complete: r.Status == report.Final,
	}}
	if m.selects() {
		l.death = m.coder(r.Date).Lesson(r, l.Codes)
	} else {
		l.Document = m.read(r.Text)
		l.bag = knn.BagOf(l.Tokens)
	}
	return l
}

// isCounted reports whether naive Bayes deals with a text.
func (m *Model) isCounted(d *source.Document) bool {
	return m.only == Bayes || m.only == "" && d.IsShort()
}

func (l lesson) isPrecedent() bool { return l.Complete || len(l.Codes) > 0 }

// learner is a part of the model that follows every lesson.
type learner struct{ learn, forget func(lesson) }

// learners are independent of each other, so they can take a batch of lessons side by side.
func (m *Model) learners() []learner {
	calendar := learner{func(l lesson) { m.calendar.Count(l.Date, l.Codes, 1) }, func(l lesson) { m.calendar.Count(l.Date, l.Codes, -1) }}
	if m.selects() {
		return []learner{{func(l lesson) { m.practice.Learn(l.death) }, func(l lesson) { m.practice.Forget(l.death) }}, calendar}
	}
	return []learner{
		{func(l lesson) { m.memory.Learn(l.Lesson) }, func(l lesson) { m.memory.Forget(l.Lesson) }},
		{func(l lesson) { m.lines.Learn(l.Lesson) }, func(l lesson) { m.lines.Forget(l.Lesson) }},
		learner{func(l lesson) { m.index.Learn(l.Key, l.bag, l.Codes) }, func(l lesson) { m.index.Forget(l.Key, l.bag) }}.when(lesson.isPrecedent),
		learner{func(l lesson) { m.counts.Learn(l.bag, l.Codes) }, func(l lesson) { m.counts.Forget(l.bag, l.Codes) }}.
			when(func(l lesson) bool { return m.isCounted(l.Document) }),
		calendar,
	}
}

// when narrows a learner to some lessons.
func (part learner) when(takes func(lesson) bool) learner {
	guarded := func(change func(lesson)) func(lesson) {
		return func(l lesson) {
			if takes(l) {
				change(l)
			}
		}
	}
	return learner{guarded(part.learn), guarded(part.forget)}
}

func (m *Model) learn(l lesson) {
	for _, part := range m.learners() {
		part.learn(l)
	}
}

func (m *Model) forget(l lesson) {
	for _, part := range m.learners() {
		part.forget(l)
	}
}

// Learn takes in a report that the model does not hold.
func (m *Model) Learn(r report.Report) {
	if m.tellStudies(r, study.learn); Teaches(r) && !m.studiesOnly() {
		m.learn(m.lesson(r))
	}
}

// Forget removes the influence of a report, given as it was learned. What was fitted on it stays until the next Fit.
func (m *Model) Forget(r report.Report) {
	if m.tellStudies(r, study.forget); Teaches(r) && !m.studiesOnly() {
		m.forget(m.lesson(r))
	}
}

// Without runs use on the model as it would be had it not learned a report. It changes the model meanwhile.
func (m *Model) Without(r report.Report, use func()) {
	m.tellStudies(r, study.forget)
	defer m.tellStudies(r, study.learn)
	if !m.studiesOnly() {
		l := m.lesson(r)
		m.forget(l)
		defer m.learn(l)
	}
	use()
}
