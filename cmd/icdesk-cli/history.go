package main

import (
	"time"

	"github.com/spf13/cobra"

	"icdesk/internal/workspace"
)

func historyCommand() *cobra.Command {
	return inWorkspace(&cobra.Command{
		Use:     "history -w DIR REPORT_ID",
		Short:   "Show all that was done to a report, newest first",
		Example: "  icdesk-cli history -w radiology R-1041",
		Args:    cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, w *workspace.Workspace, args []string) error {
		key, err := w.Find(args[0])
		if err != nil {
			return err
		}
		changes, err := w.History(key)
		if err != nil {
			return err
		}
		table := newTable(cmd.OutOrStdout())
		for _, c := range changes {
			printRow(table, c.Time.Format(time.RFC3339), c.Coder, string(c.Action), c.Effect, c.Note)
		}
		return table.Flush()
	})
}
