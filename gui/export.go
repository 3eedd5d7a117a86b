package gui

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/widget"

	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

func (d *desk) showExport() {
	var o workspace.ExportOptions
	var which queueFilter
	filters := slices.Clone(d.filters())
	slices.Reverse(filters[:len(queueFilters)-1]) // all reports first
	m, path, problem := d.newModal("Export reports", "Cancel"), newField(""), newProblemLabel(nil)
	format := newChoice(exchange.Formats, func(f exchange.Format) string { return strings.ToUpper(string(f)) }, &o.Format)
	period := newPeriodPicker(func() {})
	passphrase, again := newPassphraseField("None: not encrypted"), newPassphraseField("")
	path.setPath(expandPath("reports." + string(o.Format)))
	inner := func() string { return strings.TrimSuffix(path.Text, workspace.EncryptedEnding) }
	chooseFormat := format.OnChanged
	format.OnChanged = func(name string) {
		chooseFormat(name)
		if ending := filepath.Ext(inner()); !strings.EqualFold(ending, "."+name) {
			path.SetText(strings.TrimSuffix(inner(), ending) + "." + string(o.Format) + strings.TrimPrefix(path.Text, inner()))
		}
	}
	path.OnChanged = func(string) { format.SetSelected(strings.ToUpper(strings.TrimPrefix(filepath.Ext(inner()), "."))) }
	passphrase.OnChanged = func(typed string) {
		if typed != "" {
			path.SetText(inner() + workspace.EncryptedEnding)
		}
	}
	export := m.offer("Export", func() {
		days, err := period.period()
		o.Statuses, o.From, o.To = which.statuses, days.From, days.To
		o.Passphrase, o.Encrypt = passphrase.Text, path.Text != inner()
		if err = cmp.Or(err, o.Check()); err == nil && passphrase.Text != again.Text {
			err = errors.New("the two passphrases differ")
		}
		if err != nil {
			problem.tell(err)
			return
		}
		m.close()
		target := expandPath(path.Text)
		d.unlessTaken(target, func() { d.export(target, o) })
	})
	path.OnSubmitted = func(string) { export.Tapped(nil) }
	again.OnSubmitted = path.OnSubmitted
	m.show(inset(gap, gap, column(12,
		labelled("File", d.withFolderBrowse(path)),
		abreast(
			labelled("Reports", newChoice(filters, func(f queueFilter) string { return f.name }, &which)),
			labelled("Format", format)),
		labelled("Dated", period.view),
		widget.NewCheck("Leave out the reports' text", func(on bool) { o.WithoutText = on }),
		abreast(labelled("Passphrase for the file", passphrase), labelled("The same again", again)),
		small("For another workstation, choose JSONL and a passphrase: nothing is lost.").growing(2),
		problem.text,
	)), path)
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
