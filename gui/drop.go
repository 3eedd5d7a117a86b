package gui

import (
	"context"
	"errors"
	"slices"

	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

// takeFiles imports dropped files as what they hold.
func (d *desk) takeFiles(paths []string) {
	var sorted workspace.SortedFiles
	d.withProgress("Reading the files", func(ctx context.Context, _ workspace.Progress) (err error) {
		sorted, err = d.workspace.SortFiles(ctx, paths)
		return err
	}, func(err error) {
		switch {
		case errors.Is(err, context.Canceled):
			d.status.tell("Nothing was imported")
		case err != nil:
			d.showError("Nothing was imported", err)
		case len(sorted.Either) > 0:
			d.askWhatFilesHold(sorted)
		default:
			d.importSorted(sorted.CodeBooks, sorted.Reports)
		}
	})
}

func (d *desk) askWhatFilesHold(sorted workspace.SortedFiles) {
	m := d.newModal("Reports, or a list of codes?", "Cancel")
	answer := func(label string, books, reports []string) {
		m.leadsTo(label, func() { d.importSorted(books, reports) })
	}
	answer("A list of codes", slices.Concat(sorted.CodeBooks, sorted.Either), sorted.Reports)
	answer("Reports", sorted.CodeBooks, slices.Concat(sorted.Reports, sorted.Either))
	m.show(paragraph(namedFiles(sorted.Either)+" could be either. Reports join the history or the queue; a list adds its codes and names to the code book."), nil)
}

func (d *desk) importSorted(books, reports []string) {
	importReports := func() {
		if len(reports) > 0 {
			d.book.close()
			d.previewImport(reports, exchange.Options{})
		}
	}
	if len(books) == 0 {
		importReports()
		return
	}
	d.importEdition(books, workspace.EditionOptions{}, importReports)
}
