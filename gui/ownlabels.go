package gui

import (
	"cmp"

	"fyne.io/fyne/v2"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// labelWording replaces the talk of editions where the labels are the site's own.
var labelWording = map[string]string{
	"Editions":           "Lists of labels",
	"Editions…":          "Lists of labels…",
	"Import an edition":  "Import a list of labels",
	"Import an edition…": "Import a list of labels…",
}

func (s *shell) ownLabels() bool {
	return s.desk != nil && s.desk.workspace.Settings().Classification == codebook.None
}

func (s *shell) worded(words string) string {
	if s.ownLabels() {
		return cmp.Or(labelWording[words], words)
	}
	return words
}

// showCode fills a row's narrow place for a code and its wide one for a title. A label that is its own title takes the wide one.
func (d *desk) showCode(r report.Report, code report.Code, narrow, wide *text) {
	title := d.workspace.Title(r, code)
	whole := d.ownLabels() && (title == "" || title == string(code))
	if wide.style.Bold = whole; whole {
		narrow.set("")
		wide.set(string(code))
		return
	}
	narrow.set(string(code))
	wide.set(d.titleIn(r, code))
}

// codeLine is a code with its title, and at the far end a remark, which may be nil.
func (d *desk) codeLine(r report.Report, code report.Code, remark fyne.CanvasObject) fyne.CanvasObject {
	narrow, wide := body("").bold().uncut(), body("")
	place := atLeast(72, 0, narrow)
	d.showCode(r, code, narrow, wide)
	setVisible(place, narrow.content != "")
	return line(place, wide, remark)
}
