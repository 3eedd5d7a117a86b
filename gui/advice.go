package gui

import (
	"context"
	"fmt"
	"time"

	"icdesk/classifier"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const (
	// Every proposal is listed, and runners-up fill the list to this length.
	shownSuggestions = 12
	shownInTriage    = 5
	askedSuggestions = 200
)

// advice is the workspace's advice, with the texts that it refers to.
type advice struct {
	workspace.Advice
	ready   bool
	failure error
	text    string
	similar []relative
}

// advised reports whether the suggestions are for the text on screen.
func (d *desk) advised() bool { return d.advice.ready && d.advice.text == d.text.editor.Content() }

// advise asks for suggestions on the text as it is on screen.
func (d *desk) advise(pause time.Duration) {
	r := d.report
	r.Text = d.text.editor.Content()
	r.Evidence = followed(r.Evidence, d.report.Text, r.Text) // a certificate's selection goes by the codes that its lines were given
	progress := d.progressTo(d.tasks.ctx, func(done float64) {
		d.preparing = done
		d.suggestions.refresh()
	})
	ask(d.tasks, &d.advising, pause, func(context.Context) (advice, error) {
		if err := d.workspace.Prepare(d.tasks.ctx, progress); err != nil { // outlasts this question, which the next keystroke ends
			return advice{}, err
		}
		return adviceOn(d.workspace, r)
	}, func(a advice, err error) {
		if err != nil {
			d.status.fail(fmt.Errorf("no suggestions: %w", err))
			a = advice{text: r.Text, failure: err}
		}
		edited := a.text != d.advice.text
		d.advice, d.preparing = a, 0
		d.suggestions.take(edited)
		d.refresh()
	})
}

func adviceOn(w *workspace.Workspace, r report.Report) (advice, error) {
	all, err := w.Suggest(r, classifier.Options{Top: askedSuggestions})
	if err != nil {
		return advice{}, err
	}
	a := advice{Advice: all, ready: true, text: r.Text}
	a.Suggestions = nil
	shown := shownSuggestions
	if w.Settings().Profile == workspace.TriageProfile {
		shown = shownInTriage
	}
	for rank, s := range all.Suggestions {
		if s.Proposed || rank < shown {
			a.Suggestions = append(a.Suggestions, s)
		}
	}
	for _, n := range all.Neighbours {
		other, err := w.Report(n.Key)
		if err != nil {
			return advice{}, err
		}
		remark := fmt.Sprintf("%.0f%% alike", n.Similarity*100)
		if other.Status != report.Final {
			remark = facts("not final", remark)
		}
		a.similar = append(a.similar, relative{other, remark})
	}
	return a, nil
}
