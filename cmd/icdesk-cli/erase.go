package main

import (
	"errors"

	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func eraseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "erase -w DIR --yes REPORT_ID...",
		Short:   "Destroy reports for good, also in the model and the automatic backups",
		Example: "  icdesk-cli erase -w radiology --yes R-1041 --reason 'it is a duplicate'",
		Args:    cobra.MinimumNArgs(1),
	}
	sure := cmd.Flags().Bool("yes", false, "confirm that this cannot be undone")
	why := workspace.ErasureReasons[len(workspace.ErasureReasons)-1]
	choiceFlag(cmd, &why, "reason", workspace.ErasureReasons, "why, for the audit trail")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if !*sure {
			return errors.New("erasing cannot be undone; add --yes to go ahead")
		}
		return nil
	}
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, ids []string) (err error) {
		keys := make([]report.Key, len(ids))
		for i, id := range ids {
			if keys[i], err = w.Find(id); err != nil {
				return err
			}
		}
		progress, finish := progressBar("Erasing")
		erasure, err := w.EraseFor(cmd.Context(), why, keys, progress)
		if finish(); err != nil {
			return err
		}
		tell(cmd, "Erased from the workspace. Exports and backups that you made yourself are not touched.")
		return erasure.Unfinished
	})
}
