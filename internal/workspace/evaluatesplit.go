package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/evaluate"
	"icdesk/internal/report"
)

// unfitted are the methods that keep nothing of a report once they forget it. Any other is taken to be fitted.
var unfitted = []classifier.Method{classifier.Keyword, classifier.Bodegom, classifier.Kleverwal, classifier.Hybrid}

var errTooFew = errors.New("the history needs at least two different coded reports; import or finalise some, or use a test file")

func (e *evaluation) keysWhere(wanted func(final) bool) (keys []report.Key) {
	for _, f := range e.finals {
		if wanted(f) {
			keys = append(keys, f.key)
		}
	}
	return keys
}

func (e *evaluation) allKeys() []report.Key { return e.keysWhere(func(final) bool { return true }) }

// folds returns each fold's keys, ascending.
func (e *evaluation) folds(count int) ([][]report.Key, error) {
	folds := dealFolds(e.finals, count)
	if len(folds) < 2 || !slices.ContainsFunc(e.finals, func(f final) bool { return len(f.codes) > 0 }) {
		return nil, errTooFew
	}
	return folds, nil
}

// draw chooses the reports to score, the same way every time, and gives each its place among the cases.
func (e *evaluation) draw(keys []report.Key) map[report.Key]int {
	if keys = slices.Clone(keys); len(keys) > e.Sample {
		e.note("A random %d of the %d held-out reports were scored.", e.Sample, len(keys))
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
		keys = keys[:e.Sample]
	}
	places := map[report.Key]int{}
	for place, key := range keys {
		places[key] = place
	}
	for i := range e.cases {
		e.cases[i] = make([]evaluate.Case, len(keys))
	}
	return places
}

// methodsWhere returns the numbers of some of the methods.
func (e *evaluation) methodsWhere(wanted func(classifier.Method) bool) (methods []int) {
	for i, o := range e.Methods {
		if wanted(o.Method) {
			methods = append(methods, i)
		}
	}
	return methods
}

func anyMethod(classifier.Method) bool { return true }

func (e *evaluation) scoreInFolds(ctx context.Context, progress Progress) error {
	folds, err := e.folds(e.Folds)
	if err != nil {
		return err
	}
	e.note("The %d reports of the history were dealt into %d folds, and each fold was coded by a model made of the others alone. "+
		"A report and its duplicates share a fold.", len(e.finals), len(folds))
	var rounds []round
	for _, fold := range folds {
		rounds = append(rounds, round{methods: e.methodsWhere(anyMethod), hidden: fold, asked: fold})
	}
	return e.play(ctx, rounds, e.draw(e.allKeys()), progress)
}

// scoreEachLeftOut cannot afford a fit for each report, and to merely forget one would leave its trace in the fit.
// So a fit lacks a whole fold, which the model then learns as it does a coder's decisions between two fits.
func (e *evaluation) scoreEachLeftOut(ctx context.Context, progress Progress) error {
	folds, err := e.folds(DefaultFolds)
	if err != nil {
		return err
	}
	e.note("Each of the %d reports of the history was left out in turn, together with its duplicates.", len(e.finals))
	var rounds []round
	if exact := e.methodsWhere(func(m classifier.Method) bool { return slices.Contains(unfitted, m) }); exact != nil {
		rounds = append(rounds, round{methods: exact, asked: e.allKeys(), singly: true})
	}
	if fitted := e.methodsWhere(func(m classifier.Method) bool { return !slices.Contains(unfitted, m) }); fitted != nil {
		e.note("Neighbours, phrases and counts knew all the other reports. What takes a fit (support vector machines, the ranker and "+
			"its threshold) was fitted %d times, each time without the fold of the report in question. "+
			"So nothing had seen that report, and the figures of fitted methods may be a little low.", len(folds))
		for _, fold := range folds {
			rounds = append(rounds, round{methods: fitted, hidden: fold, asked: fold, singly: true})
		}
	}
	return e.play(ctx, rounds, e.draw(e.allKeys()), progress)
}

func (e *evaluation) scoreByDate(ctx context.Context, progress Progress) error {
	var dates []report.Date
	for _, f := range e.finals {
		if f.date != "" {
			dates = append(dates, f.date)
		}
	}
	if slices.Sort(dates); len(dates) == 0 {
		return errors.New("no report of the history has a date; use folds instead")
	}
	later := slices.IndexFunc(dates, func(d report.Date) bool { return d > dates[0] })
	from := cmp.Or(e.From, dates[max(later, len(dates)*4/5)])
	asked := e.keysWhere(func(f final) bool { return f.date >= from })
	if len(asked) == 0 || len(asked) == len(dates) {
		return fmt.Errorf("a split at %s leaves no reports on one side: the history runs from %s to %s", from, dates[0], dates[len(dates)-1])
	}
	e.note("A model of the %d reports dated before %s coded the %d from that day on, and learned nothing from them.", len(dates)-len(asked), from, len(asked))
	if undated := len(e.finals) - len(dates); undated > 0 {
		e.note("Reports without a date were left out: %d.", undated)
	}
	hidden := e.keysWhere(func(f final) bool { return f.date == "" || f.date >= from })
	err := e.play(ctx, []round{{methods: e.methodsWhere(anyMethod), hidden: hidden, asked: asked}}, e.draw(asked), progress)
	e.finals = slices.DeleteFunc(e.finals, func(f final) bool { return f.date == "" || f.date >= from })
	e.noteCopies()
	return err
}

// noteCopies warns of scored reports whose text the model has learned.
func (e *evaluation) noteCopies() {
	learned, copies := map[evaluate.Fingerprint]bool{}, 0
	for _, f := range e.finals {
		learned[f.text] = true
	}
	for _, c := range e.cases[0] {
		if learned[c.Group] {
			copies++
		}
	}
	if copies > 0 {
		e.warn("%d of the %d scored reports have a duplicate in the history that the model learned from. "+
			"Unless new reports repeat old ones as often, the figures are too high.", copies, len(e.cases[0]))
	}
}
