package classifier

import (
	"context"
	"iter"
	"slices"
	"sync"

	"icdesk/classifier/evaluate"
	"icdesk/classifier/fusion"
	"icdesk/classifier/linear"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Every report is learned. The machines and the ranker are fitted on as many as these budgets
// allow, so a fit's time and memory stop growing with the archive.
const (
	machineTokens = 1_500_000
	rankerTokens  = 500_000
	rankerReports = 5000
	leastPerCode  = 6 // a rare code's reports are kept for the machines up to this many
	foldCount     = 5
	fitBatch      = 1000
)

// History is the final reports to fit on.
type History struct {
	Reports iter.Seq2[report.Report, error]
	Count   int
}

// fitting is the state of one Fit.
type fitting struct {
	*Model
	count, seen, tokens int
	examples            []example
	perCode             map[report.Code]int
	trials              []trial
	machineDebt         float64
	rankerDebt          float64
}

// example is a report that the machines train on.
type example struct {
	key   report.Key
	terms linear.Terms
	codes []report.Code
}

// trial is a report that is set aside in turn, to see what the sources make of one that they do not know.
type trial struct {
	report report.Report
	lesson lesson
}

func keysOf(trials []trial) []report.Key {
	keys := make([]report.Key, len(trials))
	for i, t := range trials {
		keys[i] = t.report.Key
	}
	return keys
}

// Fit returns a new model of a history. The same history gives the same model.
func Fit(ctx context.Context, k *Knowledge, history History, progress func(done float64)) (*Model, error) {
	m := New(k)
	return m, m.fitOn(ctx, history, progress)
}

func (m *Model) fitOn(ctx context.Context, history History, progress func(done float64)) error {
	go m.Prepare()
	f := &fitting{Model: m, count: history.Count, perCode: map[report.Code]int{}}
	var batch []report.Report
	for r, err := range history.Reports {
		if err != nil {
			return err
		}
		if batch = append(batch, r); len(batch) == fitBatch {
			if err := f.take(ctx, batch); err != nil {
				return err
			}
			batch = batch[:0]
			progress(0.5 * float64(f.seen) / float64(f.count))
		}
	}
	if err := f.take(ctx, batch); err != nil {
		return err
	}
	return f.fit(ctx, func(done float64) { progress(0.5 + done/2) })
}

// take learns a batch, and keeps an evenly spread share of it for fitting.
func (f *fitting) take(ctx context.Context, batch []report.Report) error {
	lessons := make([]lesson, len(batch))
	if err := source.Each(ctx, len(batch), func(i int) { lessons[i] = f.lesson(batch[i]) }); err != nil {
		return err
	}
	for _, l := range lessons {
		if f.seen++; l.Document != nil {
			f.tokens += len(l.Tokens)
		}
	}
	allTokens := float64(f.tokens+1) / float64(f.seen+1) * float64(f.count)
	first, kept := len(f.examples), []lesson(nil)
	for i, l := range lessons {
		f.machineDebt += min(1, machineTokens/allTokens)
		f.rankerDebt += min(1, rankerTokens/allTokens, rankerReports/float64(f.count))
		isRare := func(code report.Code) bool { return f.perCode[code] < leastPerCode }
		if f.trainsMachines() && (f.machineDebt >= 1 || slices.ContainsFunc(l.Codes, isRare)) {
			f.machineDebt, kept = max(0, f.machineDebt-1), append(kept, l)
			f.examples = append(f.examples, example{key: l.Key, codes: l.Codes})
			for _, code := range l.Codes {
				f.perCode[code]++
			}
		}
		if f.rankerDebt >= 1 && f.only == "" {
			f.rankerDebt, f.trials = f.rankerDebt-1, append(f.trials, trial{batch[i], l})
		}
	}
	learners := f.learners()
	return source.Each(ctx, len(learners)+len(kept), func(job int) {
		if i := job - len(learners); i >= 0 {
			f.examples[first+i].terms = linear.TermsOf(kept[i].Document)
			return
		}
		for _, l := range lessons {
			learners[job].learn(l)
		}
	})
}

func (f *fitting) trainsMachines() bool { return f.only == SVM || f.only == "" && !f.selects() }

func (f *fitting) fit(ctx context.Context, progress func(float64)) error {
	if f.selects() {
		return f.fitCauses(ctx)
	}
	terms, keys := make([]linear.Terms, len(f.examples)), make([]report.Key, len(f.examples))
	for i, e := range f.examples {
		terms[i], keys[i] = e.terms, e.key
	}
	space, examples := linear.NewSpace(terms), make([]linear.Example, len(terms))
	if err := source.Each(ctx, len(terms), func(i int) { examples[i] = linear.Example{Vector: space.Vector(terms[i]), Codes: f.examples[i].codes} }); err != nil {
		return err
	}
	f.examples = nil
	folds := f.folds()
	trained := make([]func() *linear.Machines, len(folds)+1) // without each fold, and then on all
	for at, fold := range append(slices.Clip(folds), nil) {
		trained[at] = sync.OnceValue(func() *linear.Machines {
			without := map[report.Key]bool{}
			for _, i := range fold {
				without[f.trials[i].report.Key] = true
			}
			var kept []linear.Example
			for i, e := range examples {
				if !without[keys[i]] {
					kept = append(kept, e)
				}
			}
			machines, _ := linear.Train(ctx, space, kept) // it fails only with ctx
			return machines
		})
	}
	// Training ahead keeps a core busy whenever the ranker cannot. A history of one fold is too large for the memory that takes.
	if len(folds) > 1 {
		go func() {
			for _, train := range trained {
				train()
			}
		}()
	}
	if len(folds) > 0 {
		if err := f.fitRanker(ctx, folds, trained, progress); err != nil {
			return err
		}
	}
	f.fitted.Machines = trained[len(folds)]()
	return ctx.Err()
}

// folds parts the trials, so that a fold is at most a fifth of the history. There are none if a ranker would have too few.
func (f *fitting) folds() [][]int {
	if len(f.trials) < fusion.LeastCases {
		return nil
	}
	folds := evaluate.Folds(keysOf(f.trials), (foldCount*len(f.trials)+f.seen-1)/f.seen)
	for _, fold := range folds {
		slices.Sort(fold)
	}
	return folds
}

// fitRanker sets the trials aside a fold at a time, each with the machines that were trained without it.
func (f *fitting) fitRanker(ctx context.Context, folds [][]int, trained []func() *linear.Machines, progress func(float64)) error {
	cases := make([]*fusion.Case, len(f.trials))
	for done, fold := range folds {
		for _, i := range slices.Backward(fold) {
			f.forget(f.trials[i].lesson)
		}
		f.fitted.Machines = trained[done]()
		err := source.Each(ctx, len(fold), func(job int) {
			t := f.trials[fold[job]]
			cases[fold[job]], _ = f.nominate(t.report, t.lesson.Document, t.lesson.bag, Options{Method: Auto})
		})
		if err != nil {
			return err
		}
		for _, i := range fold {
			f.learn(f.trials[i].lesson)
		}
		progress(float64(done+1) / float64(len(folds)+2))
	}
	ranker, err := fusion.Fit(ctx, cases)
	f.fitted.Ranker = *ranker
	return err
}
