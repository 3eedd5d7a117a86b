package gui

import (
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func canErase(s *shell) bool { return atDesk(s) && s.desk.report.Key != 0 && s.desk.draft.holds == 0 }

func (d *desk) askErase() {
	var why workspace.ErasureReason
	r := d.report
	m := d.newModal("Erase this report for good?", "Cancel")
	erase := m.leadsTo("Erase", func() { d.erase(r, why) })
	erase.Importance = widget.DangerImportance
	erase.Disable()
	reasons := newDropdown(spelledAll(workspace.ErasureReasons), func(i int) {
		why = workspace.ErasureReasons[i]
		erase.Enable()
	})
	reasons.Selected, reasons.PlaceHolder = "", "Choose one"
	m.show(column(0,
		inset(0, gap, notice(column(2, body(r.ID).growing(3), body("This cannot be undone.").bold()))),
		paragraph("Its text, codes and history are destroyed, also in the search, the model and the automatic backups, which one new backup replaces. "+
			"Exports and backups that you made yourself still hold it."),
		inset(gap, gap, labelled("Reason, for the audit trail", reasons))), reasons)
}

func (d *desk) erase(r report.Report, why workspace.ErasureReason) {
	var erasure workspace.Erasure
	d.withProgress("Erasing", func(ctx context.Context, progress workspace.Progress) (err error) {
		erasure, err = d.workspace.EraseFor(ctx, why, []report.Key{r.Key}, progress)
		return err
	}, func(err error) {
		switch {
		case errors.Is(err, context.Canceled):
			d.status.tell("Nothing was erased")
		case err != nil:
			d.showError("Nothing was erased", err)
		default:
			d.forget(r)
			if d.status.tell("The report was erased"); erasure.Unfinished != nil {
				d.showError("The report is erased, but traces are left for now", erasure.Unfinished)
			}
		}
	})
}

// forget takes an erased report off the desk, and drops the subscreens, whose lists may hold it.
func (d *desk) forget(r report.Report) {
	d.panes = slices.DeleteFunc(d.panes, func(p pane) bool {
		_, isSubscreen := p.(interface{ toDesk(report.Key) })
		return isSubscreen
	})
	d.takeBackCopy()
	view := d.queue.showing
	if view.Patient == r.Patient {
		view.Patient = ""
	}
	d.display(report.Report{})
	d.queue.setView(view)
}
