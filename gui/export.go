package gui

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

// showExport has a path field of its own, because Fyne's save dialog empties the chosen file at once.
func (d *desk) showExport() {
	var o workspace.ExportOptions
	var which queueFilter
	filters := slices.Clone(d.filters())
	slices.Reverse(filters[:len(queueFilters)-1]) // all reports first
	m, path := d.newModal("Export reports", "Cancel"), newField("")
	format := newChoice(exchange.Formats, func(f exchange.Format) string { return strings.ToUpper(string(f)) }, &o.Format)
	path.SetText(expandPath("reports." + string(o.Format)))
	chooseFormat := format.OnChanged
	format.OnChanged = func(name string) {
		chooseFormat(name)
		if ending := filepath.Ext(path.Text); !strings.EqualFold(ending, "."+name) {
			path.SetText(strings.TrimSuffix(path.Text, ending) + "." + string(o.Format))
		}
	}
	path.OnChanged = func(typed string) { format.SetSelected(strings.ToUpper(strings.TrimPrefix(filepath.Ext(typed), "."))) }
	export := m.offer("Export", func() {
		m.close()
		o.Statuses = which.statuses
		d.exportUnlessTaken(expandPath(path.Text), o)
	})
	path.OnSubmitted = func(string) { export.Tapped(nil) }
	browse := func() {
		d.browseFolder(func(folder string) { path.SetText(filepath.Join(folder, filepath.Base(path.Text))) })
	}
	m.show(inset(gap, gap, column(12,
		labelled("File", withBrowse(path, browse)),
		container.NewGridWithColumns(2,
			labelled("Reports", newChoice(filters, func(f queueFilter) string { return f.name }, &which)),
			labelled("Format", format)),
		widget.NewCheck("Leave out the reports' text", func(on bool) { o.WithoutText = on }),
		small("The exported file is not encrypted."),
	)), path)
}

func (d *desk) exportUnlessTaken(path string, o workspace.ExportOptions) {
	d.afterSaving(func(error) func() {
		if _, err := os.Stat(path); err != nil {
			return func() { d.export(path, o) }
		}
		return func() {
			d.confirm("Replace the file?", path+" exists already.", "Replace", func() { d.export(path, o) })
		}
	})
}

func (d *desk) export(path string, o workspace.ExportOptions) {
	written := 0
	d.withProgress("Exporting reports", func(ctx context.Context, progress workspace.Progress) (err error) {
		written, err = d.workspace.ExportFile(ctx, path, o, progress)
		return err
	}, func(err error) {
		switch {
		case errors.Is(err, context.Canceled):
			d.status.tell("The export was cancelled; no file was written.")
		case err != nil:
			d.showError("Nothing was exported", err)
		default:
			d.status.tell("Exported " + count(written, "report") + " to " + path)
		}
	})
}
