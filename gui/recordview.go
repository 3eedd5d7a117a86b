package gui

import "icdesk/internal/report"

// recordView tells the audit trail that the coder is shown reports besides the desk's.
func (d *desk) recordView(shown ...report.Key) {
	if len(shown) == 0 || d.tasks.ctx.Err() != nil {
		return
	}
	atHand := d.report
	d.worker.add(func() { // in order, so that it goes under this coder's name
		if err := d.workspace.RecordView(atHand, shown...); err != nil {
			d.post(func() { d.status.fail(err) })
		}
	})
}

func keysOf(rows []relative) []report.Key {
	keys := make([]report.Key, len(rows))
	for i, r := range rows {
		keys[i] = r.Key
	}
	return keys
}
