package gui

import (
	"time"

	"icdesk/internal/report"
)

const (
	autosavePause = time.Second
	retryPause    = 3 * time.Second // after a save that failed
)

// draft tracks how far the store is behind the editor.
type draft struct {
	edits, saved int
	failure      error // why the last save failed
	holds        int   // while above 0, the report is about to be replaced, and takes no changes
	autosave     latest
}

func (d draft) unsaved() bool { return d.edits != d.saved }

func (d *desk) edited() {
	d.draft.edits++
	d.suggestions.list.pointed = false // a pointer at rest while the coder types aims at nothing
	d.advise(typingPause)
	after(d.tasks, &d.draft.autosave, autosavePause, d.save)
	d.text.refreshState()
	d.refreshTitle()
}

func (d *desk) save() { d.afterSaving(func(error) func() { return func() {} }) }

// draftSaver takes the text as it is now, and returns the job that stores it.
func (d *desk) draftSaver() func() error {
	if !d.draft.unsaved() {
		return func() error { return nil }
	}
	key, text, edits := d.report.Key, d.text.editor.Content(), d.draft.edits
	return func() error {
		saved, err := d.workspace.SaveText(key, text)
		d.post(func() {
			if edits <= d.draft.saved { // given up meanwhile
				return
			}
			if d.draft.failure = err; err == nil {
				d.draft.saved, d.report = edits, saved
			} else {
				after(d.tasks, &d.draft.autosave, retryPause, d.save)
			}
			d.refresh()
		})
		return err
	}
}

// afterSaving is the way to the worker: it saves the draft, runs job with the outcome,
// and runs what job returns on the UI goroutine.
func (d *desk) afterSaving(job func(notSaved error) func()) {
	save := d.draftSaver()
	d.worker.add(func() {
		finish := job(save())
		d.post(func() {
			if d.desk == d {
				finish()
			}
		})
	})
}

// whenSaved calls saved at a moment when nothing on screen is unsaved, and all earlier decisions are stored.
func (d *desk) whenSaved(saved func(), failed func(error)) {
	d.afterSaving(func(notSaved error) func() {
		return func() {
			switch {
			case notSaved != nil:
				failed(notSaved)
			case d.draft.unsaved():
				d.whenSaved(saved, failed)
			default:
				saved()
			}
		}
	})
}

// write changes the workspace, but only if the draft could be saved first.
func (d *desk) write(failure string, work func() (report.Report, error), done func(report.Report, error)) {
	d.afterSaving(func(err error) func() {
		var r report.Report
		if err == nil {
			r, err = work()
		}
		return func() {
			if done(r, err); err != nil {
				d.tellFailure(failure, err)
			}
		}
	})
}

// goTo is write for work that ends on some report. Until then the present one takes no changes,
// which would have nowhere to go.
func (d *desk) goTo(failure string, work func() (report.Report, error), then func()) {
	d.draft.holds++
	d.text.editor.SetReadOnly(true)
	d.write(failure, work, func(r report.Report, err error) {
		if d.draft.holds--; err != nil {
			d.refresh()
			return
		}
		d.display(r)
		if then != nil {
			then()
		}
	})
}

func (d *desk) discardDraft() {
	d.confirm("Discard the unsaved text?", "The report goes back to its text as it was last saved.", "Discard", func() {
		d.draft.saved, d.draft.failure = d.draft.edits, nil
		d.display(d.report)
	})
}
