package main

import (
	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func reopenCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "reopen -w DIR REPORT_ID --reason TEXT",
		Short:   "Put a final report back in the queue, to amend it",
		Example: `  icdesk-cli reopen -w radiology R-1041 --reason "histology came in"`,
		Args:    cobra.ExactArgs(1),
	}
	reason := requiredFlag(cmd, "reason", "why, for the audit trail")
	return onReport(cmd, func(w *workspace.Workspace, key report.Key, _ []string) (report.Report, error) {
		return w.Reopen(key, *reason)
	})
}
