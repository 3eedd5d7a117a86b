package gui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

const shownRefusals = 200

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
	m := d.newModal("Import reports", "Cancel")
	preview := func(path string) { d.previewImport([]string{path}, exchange.Options{}) }
	m.takesFiles = true
	m.offer("A folder…", func() {
		d.browseFolder(func(folder string) {
			m.close()
			preview(folder)
		})
	}).Importance = widget.MediumImportance
	m.askPath(paragraph("Choose or drop a table, JSON Lines, documents, messages or a folder. Reports with codes become history that ICDesk learns from; the others join the queue."),
		"Preview", d.browseFile, preview)
}

func (d *desk) importFiles(paths []string, o exchange.Options) {
	var result workspace.ImportResult
	d.withProgress("Importing reports", func(ctx context.Context, progress workspace.Progress) (err error) {
		result, err = d.workspace.Import(ctx, paths, o, progress)
		return err
	}, func(err error) {
		d.reloadReports()
		title, summary := "Import finished", result.String()+"."
		switch {
		case errors.Is(err, context.Canceled):
			title, summary = "Import cancelled", summary+" Import the file again to add the rest."
		case err != nil:
			title, summary = "Import stopped", sentence(err)+"\n"+summary
		case len(result.Refused)+result.Conflicts > 0:
			title = "Not everything was imported"
		}
		m := d.newModal(title, "Close")
		if result.Number != 0 {
			m.leadsTo("Undo the import", func() { d.undoImport(result.Number) })
		}
		if firstAmbiguity(result) != nil {
			m.leadsTo("Back to the options", func() { d.previewImport(paths, o) })
		}
		if result.Conflicts > 0 {
			summary += " Where a row differs from a coder's work, that work stays until someone chooses."
			m.leadsTo("Compare and choose", d.showConflicts).primary()
		}
		d.showImportResult(m, summary, result)
	})
}

func (d *desk) tryImport(paths []string, o exchange.Options) {
	var result workspace.ImportResult
	d.withProgress("Trying the import", func(ctx context.Context, progress workspace.Progress) (err error) {
		result, err = d.workspace.TryImport(ctx, paths, o, 0, progress)
		return err
	}, func(err error) {
		back := func() { d.previewImport(paths, o) }
		switch {
		case errors.Is(err, context.Canceled):
			back()
		case err != nil:
			d.showError("The dry run stopped", err)
		default:
			m := d.newModal("Dry run: nothing has changed", "Back").whenClosed(back)
			m.leadsTo("Import", func() { d.importFiles(paths, o) }).primary()
			d.showImportResult(m, "Would be: "+result.String()+".", result)
		}
	})
}

func (d *desk) showImportResult(m *modal, summary string, result workspace.ImportResult) {
	content := column(0, paragraph(summary))
	var reasons []string
	for _, refusal := range slices.Concat(result.Refused, result.Remarks) {
		reasons = append(reasons, refusal.String())
	}
	var tools []fyne.CanvasObject
	if len(result.Refused) > 0 {
		tools = append(tools, newButton("Save the refused rows…", nil, func() { d.saveRefused(result) }))
	}
	if len(reasons) > 0 {
		content.Add(d.reasons(reasons, tools...))
	}
	m.show(content, nil)
}

func (d *desk) reasons(reasons []string, tools ...fyne.CanvasObject) fyne.CanvasObject {
	shown := newPage()
	for _, reason := range reasons[:min(len(reasons), shownRefusals)] {
		shown.passages = append(shown.passages, passage{phrases: []phrase{plain(reason)}, size: sizeBody, above: 6})
	}
	if more := len(reasons) - shownRefusals; more > 0 {
		shown.passages = append(shown.passages, passage{phrases: []phrase{muted(fmt.Sprintf("… and %d more", more))}, size: sizeBody, above: 6})
	}
	copyAll := newButton("Copy all", nil, func() { d.copy(strings.Join(reasons, "\n")) })
	return inset(0, gap, column(gap, atLeast(700, min(260, float32(20+60*len(reasons))), card(shown)), across(append(tools, copyAll)...)))
}

func (d *desk) saveRefused(result workspace.ImportResult) {
	d.askWhereToSave(saveQuestion{
		title: "Save the refused rows", action: "Save", label: "File", name: "refused" + result.RefusedEnding(),
		holds: "Correct the rows there, and import that file. It holds report text, and is not encrypted.",
	}, func(path string) {
		d.afterSaving(func(error) func() {
			written, err := result.SaveRefused(path)
			if err != nil {
				return func() { d.showError("The refused rows were not all saved", err) }
			}
			return func() { d.tellDone("The refused rows were saved", strings.Join(written, "\n")) }
		})
	})
}
