package gui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

const shownRefusals = 200

// withProgress runs long work behind a progress bar with Cancel, once the draft is saved.
func (d *desk) withProgress(title string, work func(context.Context, workspace.Progress) error, done func(error)) {
	ctx, cancel := context.WithCancel(d.tasks.ctx)
	m, bar := d.newModal(title, "Cancel"), widget.NewProgressBar()
	m.buttons[0].OnTapped = cancel
	m.show(inset(gap, gap, bar), nil)
	d.afterSaving(func(err error) func() {
		defer cancel()
		if err == nil {
			err = work(ctx, d.progressTo(ctx, bar.SetValue))
		}
		return func() {
			m.close()
			done(err)
		}
	})
	d.cancelWork = cancel
}

// refusesImport explains, in the sample, why it takes no files.
func (d *desk) refusesImport() bool {
	sample := d.workspace.Settings().Sample
	if sample {
		d.confirm("Real reports need a workspace of their own",
			"The sample is not encrypted, and its fictitious reports would colour the suggestions for yours. Create a workspace, and import your reports there.",
			"New workspace", d.newWorkspace)
	}
	return sample
}

func (d *desk) chooseImport() {
	if d.refusesImport() {
		return
	}
	d.newModal("Import reports", "Cancel").askPath(
		paragraph("Choose a JSON Lines, CSV or text file, or drop files on the window. Reports with codes become history that ICDesk learns from; the others join the queue."),
		"Import", d.browseFile, func(path string) { d.importFiles([]string{path}, exchange.Options{}) })
}

func (d *desk) importFiles(paths []string, o exchange.Options) {
	if d.refusesImport() {
		return
	}
	var result workspace.ImportResult
	d.withProgress("Importing reports", func(ctx context.Context, progress workspace.Progress) (err error) {
		result, err = d.workspace.Import(ctx, paths, o, progress)
		return err
	}, func(err error) {
		if d.report.Key != 0 && !d.draft.unsaved() {
			d.open(d.report.Key) // the file may have updated it
		}
		d.queue.reload(0)
		d.patient.load()
		report := func() { d.showImportResult(result, err) }
		if doubt := firstAmbiguity(result); doubt != nil && err == nil && len(paths) == 1 {
			d.askToSettle(doubt, "Import", func(answer string) { d.importFiles(paths, settled(o, doubt.Option, answer)) }, report)
			return
		}
		report()
	})
}

func (d *desk) showImportResult(result workspace.ImportResult, err error) {
	title, summary := "Import finished", result.String()+"."
	switch {
	case errors.Is(err, context.Canceled):
		title, summary = "Import cancelled", summary+" Import the file again to add the rest."
	case err != nil:
		title, summary = "Import stopped", sentence(err)+"\n"+summary
	case len(result.Refused) > 0:
		title = "Not everything was imported"
	}
	if firstAmbiguity(result) != nil {
		summary += " Import an ambiguous file on its own, and ICDesk asks how to read it."
	}
	content := column(0, paragraph(summary))
	if named := slices.Concat(result.Refused, result.Remarks); len(named) > 0 {
		content.Add(d.refusals(named))
	}
	d.newModal(title, "Close").show(content, nil)
}

func (d *desk) refusals(refused []workspace.Refusal) fyne.CanvasObject {
	reasons := make([]string, len(refused))
	for i, refusal := range refused {
		reasons[i] = refusal.String()
	}
	shown := strings.Join(reasons[:min(len(reasons), shownRefusals)], "\n")
	if len(reasons) > shownRefusals {
		shown += fmt.Sprintf("\n… and %d more", len(reasons)-shownRefusals)
	}
	copyAll := newButton("Copy all reasons", nil, func() { d.app.Clipboard().SetContent(strings.Join(reasons, "\n")) })
	return inset(0, gap, column(gap, atLeast(700, 220, card(container.NewVScroll(paragraph(shown)))), across(copyAll)))
}
