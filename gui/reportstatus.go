package gui

import (
	"errors"
	"slices"
	"strings"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func (d *desk) newReport() {
	var form string
	if d.workspace.HoldsCertificates() {
		form = workspace.BlankCertificate
	}
	d.goTo("No report was added", func() (report.Report, error) { return d.workspace.NewReport(form) }, func() {
		firstLine, _, _ := strings.Cut(form, "\n")
		d.text.editor.Select(report.Span{Start: len(firstLine), End: len(firstLine)})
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
		case d.report.Key != key || !d.editable():
		case len(d.dialogs) > 0: // perhaps to say that one of those decisions failed
			d.status.fail(errors.New("the report was not finalised, because a dialog opened first"))
		case d.workspace.SelectsCauses() && d.report.Underlying == "" && len(d.report.Codes) != 1:
			d.related.open(&d.certificate.tab)
			d.status.fail(errors.New("not finalised: confirm the underlying cause first, with Enter"))
		case len(d.report.Codes) == 0 && len(d.report.Tumours) == 0:
			d.confirm("Finalise without codes?", "ICDesk will learn that reports like this one get no code.", "Finalise", finalise)
		case len(changed) > 0:
			d.confirm("Do the codes still hold?", "The words behind "+joinCodes(changed, "")+" were edited after they were coded.", "Finalise", finalise)
		case d.workspace.CareSetting(d.report) == report.CancerRegistry && slices.ContainsFunc(d.advice.Tumours, func(t workspace.Tumour) bool {
			return slices.Contains(d.report.Codes, t.Suggested) && !slices.ContainsFunc(d.report.Tumours, func(c report.Tumour) bool { return c.Code == t.Suggested })
		}):
			d.confirm("Finalise with a tumour unconfirmed?", "Its code is on the report, but its site and morphology are exported only once confirmed.", "Finalise", finalise)
		default:
			finalise()
		}
	}, func(err error) { d.tellFailure("The report was not finalised", err) })
}

func (d *desk) finaliseWith(key report.Key, override string) {
	d.goTo("The report was not finalised", func() (report.Report, error) { return d.workspace.Finalise(key, override) }, func() {
		d.status.tell("Finalised " + d.report.ID + " with " + count(len(d.report.Codes), "code"))
		if d.queue.advance(); d.workspace.SelectsCauses() {
			d.workList().takeFocus()
		}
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
