package classifier

import (
	"context"
	"slices"

	"icdesk/classifier/evaluate"
	"icdesk/classifier/fusion"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// fitCauses fits the ranker on underlying causes.
func (f *fitting) fitCauses(ctx context.Context) error {
	trials := slices.DeleteFunc(f.trials, func(t trial) bool { return t.report.Underlying == "" })
	if len(trials) < leastCauses {
		return nil
	}
	cases := make([]*fusion.Case, len(trials))
	for _, fold := range evaluate.Folds(keysOf(trials), 2*foldCount) {
		for _, i := range fold {
			f.practice.Forget(trials[i].lesson.death)
		}
		err := source.Each(ctx, len(fold), func(job int) {
			r := trials[fold[job]].report
			r.Coding = report.Coding{Codes: []report.Code{r.Underlying}}
			cases[fold[job]] = f.nominateCauses(r, f.coder(r.Date).Read(r.Text))
		})
		if err != nil {
			return err
		}
		for _, i := range fold {
			f.practice.Learn(trials[i].lesson.death)
		}
	}
	ranker, err := fusion.Fit(ctx, cases)
	f.fitted.Ranker = *ranker
	return err
}

// leastCauses is the smallest history that says more about the odds than the rules and the counts do.
const leastCauses = 200
