package gui

import (
	"errors"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func (d *desk) tellFailure(title string, err error) {
	if faults, is := errors.AsType[*workspace.CheckError](err); is {
		if key := d.report.Key; d.idle() && d.report.ID == faults.ID {
			d.askOverride(faults.Errors, func(reason string) { d.finaliseWith(key, reason) })
		}
	} else if errors.Is(err, workspace.ErrNothingToUndo) {
		d.status.tell(sentence(err))
	} else if len(d.dialogs) == 0 || d.dialogs[len(d.dialogs)-1].title != title {
		d.showError(title, err)
	}
}

func (d *desk) accept(code report.Code) { d.decide(code, "Accepted", d.workspace.Accept) }
func (d *desk) reject(code report.Code) { d.decide(code, "Rejected", d.workspace.Reject) }
func (d *desk) remove(code report.Code) { d.decide(code, "Removed", d.workspace.Reject) }

func (d *desk) replace(old, code report.Code) {
	d.decide(code, "Replaced "+string(old)+" by", func(key report.Key, code report.Code) (report.Report, error) {
		return d.workspace.Replace(key, old, code)
	})
}

// decide shows a verdict only once it is on disk.
func (d *desk) decide(code report.Code, verb string, record func(report.Key, report.Code) (report.Report, error)) {
	if !d.editable() {
		return
	}
	key := d.report.Key
	d.write("The decision was not saved", func() (report.Report, error) { return record(key, code) }, func(r report.Report, err error) {
		if err != nil {
			return
		}
		d.report = r
		d.status.tell(verb + " " + string(code) + " on " + r.ID)
		d.advise(0)
		d.checks.check()
		d.refresh()
	})
}

func (d *desk) newReport() {
	d.goTo("No report was added", func() (report.Report, error) { return d.workspace.NewReport("") }, func() {
		d.queue.showOpen()
		d.window.Canvas().Focus(d.text.editor)
	})
}

// finalise closes the report and opens the next. It asks first if that would leave the report without codes.
func (d *desk) finalise() {
	key := d.report.Key
	finalise := func() { d.finaliseWith(key, "") }
	d.whenSaved(func() { // by now, decisions that were under way count
		switch {
		case d.report.Key != key || !d.editable():
		case len(d.report.Codes) > 0:
			finalise()
		case d.idle():
			d.confirm("Finalise without codes?", "ICDesk will learn that reports like this one get no code.", "Finalise", finalise)
		}
	}, func(err error) { d.tellFailure("The report was not finalised", err) })
}

func (d *desk) finaliseWith(key report.Key, override string) {
	d.goTo("The report was not finalised", func() (report.Report, error) { return d.workspace.Finalise(key, override) }, func() {
		d.status.tell("Finalised " + d.report.ID + " with " + count(len(d.report.Codes), "code"))
		if next := d.queue.nextOpen(); next != 0 {
			d.open(next)
		}
		d.queue.reload(0)
	})
}

func (d *desk) askReopen() {
	key := d.report.Key
	d.newModal("Reopen "+d.report.ID, "Cancel").askReason("Reopen", "Why does it need to change?", column(0), func(why string) {
		d.goTo("The report was not reopened", func() (report.Report, error) { return d.workspace.Reopen(key, why) }, func() {
			d.status.tell("Reopened " + d.report.ID)
			d.queue.reload(0)
		})
	})
}

// undo takes back the coder's last decision, and shows the report that it was on.
func (d *desk) undo() {
	var undone workspace.Undo
	d.goTo("Nothing was undone", func() (_ report.Report, err error) {
		undone, err = d.workspace.Undo()
		return undone.Report, err
	}, func() {
		d.status.tell(undone.String())
		if undone.Code == "" {
			d.queue.reload(0)
		}
	})
}
