package gui

import "os"

// askExport saves a screen's figures in the usual format or the other, as the file's name says.
func (d *desk) askExport(what, usual, other, holds string, save func(path string) error) {
	path := newField("")
	path.SetText(expandPath(what + usual))
	m := d.newModal("Export the "+what, "Cancel")
	export := m.offer("Export", func() {
		m.close()
		d.exportFigures(what, expandPath(path.Text), save)
	})
	path.OnSubmitted = func(string) { export.Tapped(nil) }
	m.show(inset(gap, gap, column(12, labelled("File, ending in "+usual+" or "+other, d.withFolderBrowse(path)),
		small("It holds "+holds+", and no report's text or id."))), path)
}

func (d *desk) exportFigures(what, path string, save func(path string) error) {
	export := func() {
		d.afterSaving(func(error) func() {
			if err := save(path); err != nil {
				return func() { d.showError("Nothing was exported", err) }
			}
			return func() { d.newModal("The "+what+" was exported", "Close").show(paragraph(path), nil) }
		})
	}
	d.unlessTaken(path, export)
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
