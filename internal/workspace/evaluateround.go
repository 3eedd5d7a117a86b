package workspace

import (
	"context"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/evaluate"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// round is one model, and the reports that it codes. Keys ascend.
type round struct {
	methods []int
	hidden  []report.Key // from the fit
	asked   []report.Key
	// singly has the model learn the hidden reports after the fit, and forget each asked one, with its duplicates, in turn.
	singly bool
}

// play fills in the cases of the reports that have a place.
func (e *evaluation) play(ctx context.Context, rounds []round, places map[report.Key]int, progress Progress) error {
	const fitShare = 0.7
	for n, r := range rounds {
		step := evenShare(progress, n, len(rounds))
		step(0)
		var options []classifier.Options
		for _, method := range r.methods {
			options = append(options, e.Methods[method])
		}
		history := classifier.History{Reports: e.history(ctx, r.hidden), Count: len(e.finals) - len(r.hidden)}
		model, err := classifier.FitFor(ctx, e.knowledge, history, stretch(step, 0, fitShare), options...)
		if err != nil {
			return err
		}
		groups, err := e.readAsked(ctx, r, places, model)
		if err != nil {
			return err
		}
		batchSize := 100
		if r.singly {
			batchSize = 1
		}
		done := 0
		for batch := range slices.Chunk(groups, batchSize) {
			reports := slices.Concat(batch...)
			score := func() { err = e.score(ctx, model, r.methods, reports, places) }
			if r.singly {
				withoutAll(model, reports, score)
			} else {
				score()
			}
			if err != nil {
				return err
			}
			if done += len(batch); done%20 == 0 {
				step(fitShare + (1-fitShare)*float64(done)/float64(len(groups)))
			}
		}
	}
	return nil
}

// readAsked returns the asked reports that have a place, each group with all its duplicates, and teaches the model if the round says so.
func (e *evaluation) readAsked(ctx context.Context, r round, places map[report.Key]int, model *classifier.Model) ([][]report.Report, error) {
	among := func(keys []report.Key, key report.Key) bool {
		_, found := slices.BinarySearch(keys, key)
		return found
	}
	groupOf := map[evaluate.Fingerprint]int{}
	for _, f := range e.finals {
		_, placed := places[f.key]
		if _, seen := groupOf[f.text]; placed && !seen && among(r.asked, f.key) {
			groupOf[f.text] = len(groupOf)
		}
	}
	groups, at := make([][]report.Report, len(groupOf)), 0
	for stored, err := range e.history(ctx, nil) {
		if err != nil {
			return nil, err
		}
		if group, wanted := groupOf[e.finals[at].text]; wanted && among(r.asked, stored.Key) {
			groups[group] = append(groups[group], stored)
		}
		if at++; r.singly && among(r.hidden, stored.Key) {
			model.Learn(stored)
		}
	}
	return groups, nil
}

func withoutAll(model *classifier.Model, reports []report.Report, use func()) {
	if len(reports) == 0 {
		use()
		return
	}
	model.Without(reports[0], func() { withoutAll(model, reports[1:], use) })
}

func (e *evaluation) score(ctx context.Context, model *classifier.Model, methods []int, reports []report.Report, places map[report.Key]int) error {
	return source.Each(ctx, len(reports)*len(methods), func(job int) {
		r, method := reports[job/len(methods)], methods[job%len(methods)]
		if place, placed := places[r.Key]; placed {
			var advice Advice
			for _, s := range model.Suggest(uncoded(r), e.Methods[method]).Suggestions {
				advice.Suggestions = append(advice.Suggestions, Suggestion{Suggestion: s})
			}
			e.cases[method][place] = e.caseOf(r, e.Methods[method], advice)
		}
	})
}
