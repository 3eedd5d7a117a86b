package main

import (
	"errors"

	"github.com/spf13/cobra"

	"icdesk/internal/workspace"
)

func batchCommand() *cobra.Command {
	var percent int
	cmd := &cobra.Command{
		Use:     "batch -w DIR",
		Short:   "Code the waiting death certificates, and leave the uncertain ones in the queue",
		Example: "  icdesk-cli batch -w deaths --confidence 95",
		Args: func(cmd *cobra.Command, args []string) error {
			if percent < 1 || percent > 100 {
				return errors.New("--confidence is a percentage from 1 to 100")
			}
			return cobra.NoArgs(cmd, args)
		},
	}
	cmd.Flags().IntVar(&percent, "confidence", workspace.UsualConfidence, "the percentage from which a cause is kept as machine-only; 100 returns all to the queue")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error {
		progress, finish := progressBar("Coding")
		result, err := w.CodeWaiting(cmd.Context(), percent, progress)
		if finish(); err == nil || result != (workspace.BatchResult{}) {
			tell(cmd, "%s", result)
		}
		return err
	})
}
