package main

import (
	"github.com/spf13/cobra"

	"icdesk/internal/workspace"
)

func undoCommand() *cobra.Command {
	return inWorkspace(&cobra.Command{
		Use:     "undo -w DIR",
		Short:   "Take back your last decision; repeat to go further back",
		Example: "  icdesk-cli undo -w radiology",
		Args:    cobra.NoArgs,
	}, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error {
		undo, err := w.Undo()
		if err == nil {
			tell(cmd, "%s.", undo)
		}
		return err
	})
}
