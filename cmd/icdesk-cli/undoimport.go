package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"icdesk/internal/workspace"
)

func undoImportCommand() *cobra.Command {
	const listed = 50
	cmd := &cobra.Command{
		Use:     "undo-import -w DIR [NUMBER]",
		Short:   "Take back the last import, or another; reports that have changed since stay",
		Example: "  icdesk-cli undo-import -w radiology\n  icdesk-cli undo-import -w radiology --list",
		Args:    cobra.MaximumNArgs(1),
	}
	list := cmd.Flags().Bool("list", false, "only list the latest imports, with their numbers")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, args []string) error {
		imports, err := w.Imports(listed)
		switch {
		case err != nil:
			return err
		case *list:
			for _, past := range imports {
				printRow(cmd.OutOrStdout(), strconv.Itoa(past.Number), past.String())
			}
			return nil
		case len(imports) == 0:
			return workspace.ErrNoImport
		case len(args) == 0:
			return undoImport(cmd, w, imports[0].Number)
		}
		number, err := strconv.Atoi(args[0])
		if err != nil {
			return fmt.Errorf("%q is not an import's number; --list shows them", args[0])
		}
		return undoImport(cmd, w, number)
	})
}

func undoImport(cmd *cobra.Command, w *workspace.Workspace, number int) error {
	progress, finish := progressBar("Undoing")
	undo, err := w.UndoImport(cmd.Context(), number, progress)
	if finish(); err != nil {
		return err
	}
	for _, id := range undo.Kept {
		tell(cmd, "Kept %s.", id)
	}
	tell(cmd, "Undid import %d: %s.", number, undo)
	return nil
}
