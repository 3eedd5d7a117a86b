package gui

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"icdesk/internal/workspace"
)

// askBatch codes the waiting certificates, from the desk or from the statistics.
func (d *desk) askBatch() {
	m, confidence, problem := d.newModal("Code the waiting certificates", "Cancel"), newField(""), newProblemLabel(nil)
	confidence.SetText(strconv.Itoa(workspace.UsualConfidence))
	confidence.CursorColumn = len(confidence.Text)
	start := m.offer("Code them", func() {
		percent, err := strconv.Atoi(strings.Trim(confidence.Text, " %"))
		if err != nil || percent < 1 || percent > 100 {
			problem.tell(errors.New("give a whole percentage from 1 to 100"))
			return
		}
		m.close()
		d.codeWaiting(percent)
	})
	confidence.OnSubmitted = func(string) { start.Tapped(nil) }
	m.show(column(0, paragraph("A cause that is this likely is kept as machine-only: it is counted apart, never exported as confirmed, and teaches ICDesk nothing. "+
		"The other certificates stay in the queue. At 100, all machine-only ones return to it."),
		inset(gap, gap, column(4, labelled("Least confidence, in percent", confidence), problem.text))), confidence)
}

func (d *desk) codeWaiting(percent int) {
	var result workspace.BatchResult
	d.withProgress("Coding the waiting certificates", func(ctx context.Context, progress workspace.Progress) (err error) {
		result, err = d.workspace.CodeWaiting(ctx, percent, progress)
		return err
	}, func(err error) {
		title, summary := "Batch coding finished", result.String()+"."
		if errors.Is(err, context.Canceled) {
			title, summary = "Batch coding cancelled", summary+" The rest are as they were."
		} else if err != nil {
			title, summary = "Batch coding stopped", sentence(err)+"\n"+summary
		}
		if d.reloadReports(); !atDesk(d.shell) {
			d.showMortality()
		}
		d.tellDone(title, summary)
	})
}
