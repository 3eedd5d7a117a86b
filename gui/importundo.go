package gui

import (
	"context"
	"errors"
	"strings"

	"icdesk/internal/workspace"
)

const (
	undoImportCommand = "Undo an import…"
	offeredImports    = 12
)

func (d *desk) chooseImportToUndo() {
	d.afterSaving(func(error) func() {
		imports, err := d.workspace.Imports(offeredImports)
		return func() {
			switch {
			case err != nil:
				d.showError("The imports did not load", err)
			case len(imports) == 0:
				d.status.tell(sentence(workspace.ErrNoImport))
			default:
				d.askUndoImport(imports)
			}
		}
	})
}

func (d *desk) askUndoImport(imports []workspace.PastImport) {
	var chosen workspace.PastImport
	m, which := d.newModal("Undo an import", "Cancel"), newChoice(imports, workspace.PastImport.String, &chosen)
	m.leadsTo("Undo the import", func() { d.undoImport(chosen.Number) }).primary()
	about := paragraph("The reports that it added are removed, and those that it changed are put back. A report that has been worked on since stays as it is.")
	m.show(atLeast(720, 0, column(0, about, inset(gap, gap, which))), which)
}

func (d *desk) undoImport(number int) {
	var undo workspace.ImportUndo
	d.withProgress("Undoing the import", func(ctx context.Context, progress workspace.Progress) (err error) {
		undo, err = d.workspace.UndoImport(ctx, number, progress)
		return err
	}, func(err error) {
		switch d.reloadReports(); {
		case errors.Is(err, context.Canceled):
			d.status.tell("The import was not undone")
		case err != nil:
			d.showError("The import was not undone", err)
		default:
			content := column(0, paragraph(undo.String()+"."))
			if len(undo.Kept) > 0 {
				content.Add(d.reasons(strings.Split("Kept "+strings.Join(undo.Kept, "\nKept "), "\n")))
			}
			d.newModal("The import was undone", "Close").show(content, nil)
		}
	})
}
