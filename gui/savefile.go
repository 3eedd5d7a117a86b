package gui

import "os"

// saveQuestion is what askWhereToSave asks.
type saveQuestion struct {
	title, action, label string
	name                 string // proposed, in the home folder
	holds                string // what the file will give away
}

// askWhereToSave has a path field of its own, because Fyne's save dialog empties the chosen file at once.
func (d *desk) askWhereToSave(q saveQuestion, save func(path string)) {
	m, path := d.newModal(q.title, "Cancel"), newField("")
	path.setPath(expandPath(q.name))
	proceed := m.leadsTo(q.action, func() {
		target := expandPath(path.Text)
		d.unlessTaken(target, func() { save(target) })
	}).primary()
	path.OnSubmitted = func(string) { proceed.Tapped(nil) }
	m.show(inset(gap, gap, column(12, labelled(q.label, d.withFolderBrowse(path)), small(q.holds).growing(3))), path)
}

// askExport saves a screen's figures in the usual format or the other, as the file's name says.
func (d *desk) askExport(what, usual, other, holds string, save func(path string) error) {
	d.askWhereToSave(saveQuestion{
		title: "Export the " + what, action: "Export", label: "File, ending in " + usual + " or " + other, name: what + usual,
		holds: "It holds " + holds + ", and no report's text or id.",
	}, func(path string) {
		d.afterSaving(func(error) func() {
			if err := save(path); err != nil {
				return func() { d.showError("Nothing was exported", err) }
			}
			return func() { d.tellDone("The "+what+" was exported", path) }
		})
	})
}

// unlessTaken asks before write replaces a file.
func (d *desk) unlessTaken(path string, write func()) {
	d.afterSaving(func(error) func() {
		if _, err := os.Stat(path); err != nil {
			return write
		}
		return func() { d.confirm("Replace the file?", path+" exists already.", "Replace", write) }
	})
}
