package gui

import (
	"slices"

	"icdesk/internal/report"
)

func (d *desk) newReport() {
	d.goTo("No report was added", func() (report.Report, error) { return d.workspace.NewReport("") }, func() {
		d.queue.showToDo()
		d.window.Canvas().Focus(d.text.editor)
	})
}

// finalise closes the report and opens the next. It asks first if the report has no codes, or one whose words were edited.
func (d *desk) finalise() {
	key := d.report.Key
	finalise := func() { d.finaliseWith(key, "") }
	d.whenSaved(func() { // by now, decisions that were under way count
		changed := slices.DeleteFunc(slices.Clone(d.report.Codes), func(code report.Code) bool { return !d.report.WordsChanged(code) })
		switch {
		case d.report.Key != key || !d.editable() || len(d.dialogs) > 0:
		case len(d.report.Codes) == 0:
			d.confirm("Finalise without codes?", "ICDesk will learn that reports like this one get no code.", "Finalise", finalise)
		case len(changed) > 0:
			d.confirm("Do the codes still hold?", "The words behind "+joinCodes(changed, "")+" were edited after they were coded.", "Finalise", finalise)
		default:
			finalise()
		}
	}, func(err error) { d.tellFailure("The report was not finalised", err) })
}

func (d *desk) finaliseWith(key report.Key, override string) {
	d.goTo("The report was not finalised", func() (report.Report, error) { return d.workspace.Finalise(key, override) }, func() {
		d.status.tell("Finalised " + d.report.ID + " with " + count(len(d.report.Codes), "code"))
		d.queue.advance()
	})
}

func (d *desk) askHold() {
	key := d.report.Key
	d.newModal("Hold "+d.report.ID, "Cancel").askReason("Hold", "What does it wait for?", paragraph("It keeps its codes, and waits under Held in the queue."), func(note string) {
		d.goTo("The report was not held", func() (report.Report, error) { return d.workspace.Hold(key, note) }, func() {
			d.status.tell("Held " + d.report.ID)
			d.queue.advance()
		})
	})
}

func (d *desk) release() { d.restate("Released", "The report was not released", d.workspace.Release) }

func (d *desk) askReopen() {
	d.newModal("Reopen "+d.report.ID, "Cancel").askReason("Reopen", "Why does it need to change?", paragraph("It goes back to the queue until it is finalised again."), func(why string) {
		d.restate("Reopened", "The report was not reopened", func(key report.Key) (report.Report, error) { return d.workspace.Reopen(key, why) })
	})
}

// restate changes the report's status, and stays on it.
func (d *desk) restate(verb, failure string, change func(report.Key) (report.Report, error)) {
	key := d.report.Key
	d.goTo(failure, func() (report.Report, error) { return change(key) }, func() {
		d.status.tell(verb + " " + d.report.ID)
		d.queue.follow()
	})
}
