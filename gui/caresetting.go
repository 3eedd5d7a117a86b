package gui

import (
	"slices"

	"fyne.io/fyne/v2"

	"icdesk/internal/report"
)

// askCareSetting gives the report a care setting. The workspace's own is stored as none, so that the report keeps following it.
func (d *desk) askCareSetting() {
	m, usual := d.newModal("Care setting of "+d.report.ID, "Cancel"), d.workspace.Customs().Setting
	settings := newList(func() int { return len(report.CareSettings) }, func() (fyne.CanvasObject, func(int)) {
		name, remark, hint := body("").bold().uncut(), small(""), small("")
		return column(2, line(name, remark, nil), hint), func(i int) {
			name.set(spelled(report.CareSettings[i]))
			hint.set(careSettingHints[report.CareSettings[i]])
			if remark.set(""); report.CareSettings[i] == usual {
				remark.set("as in the rest of the workspace")
			}
		}
	})
	choose := func(i int) {
		m.close()
		setting := report.CareSettings[i]
		told := "Chose the " + string(setting) + " setting"
		if setting == usual {
			setting = ""
		}
		d.decide(told, "", func(key report.Key) (report.Report, error) { return d.workspace.SetCareSetting(key, setting) })
	}
	settings.openWith(choose)
	settings.current = slices.Index(report.CareSettings, d.workspace.CareSetting(d.report))
	m.offer("Choose", func() { choose(settings.current) })
	m.show(atLeast(570, settings.fullHeight(), settings), settings)
}
