package workspace

import (
	"errors"
	"sync"
	"testing"

	"icdesk/classifier"
	"icdesk/internal/report"
)

func TestLongWorkStopsWhenAReportIsErasedUnderIt(t *testing.T) {
	f := newFixture(t, Settings{})
	f.importLines(soundHistory()...)
	erasing := func(key report.Key) Progress {
		erase := sync.OnceFunc(func() {
			_, err := f.Erase(t.Context(), []report.Key{key}, unwatched)
			f.ok(err)
		})
		return func(float64) { erase() }
	}
	if look, err := f.SecondLook(t.Context(), Period{}, erasing(1)); !errors.Is(err, errRemovedMeanwhile) {
		t.Errorf("the second look claims %d examined, with %v", look.Examined, err)
	}
	plan := EvaluationPlan{Methods: []classifier.Options{{Method: classifier.Bodegom}}}
	if done, err := f.Evaluate(t.Context(), plan, erasing(2)); !errors.Is(err, errRemovedMeanwhile) {
		t.Errorf("the evaluation claims %d scored, with %v", done.Reports, err)
	}
	if examined, _ := f.secondLook(Period{}); examined != len(soundHistory())-2 {
		t.Errorf("%d examined afterwards", examined)
	}
}
