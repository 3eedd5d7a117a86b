package main

import (
	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func finaliseCommand() *cobra.Command {
	return onReport(&cobra.Command{
		Use:     "finalise -w DIR REPORT_ID",
		Short:   "Close a report with the codes it has, and make it history",
		Example: "  icdesk-cli finalise -w radiology R-1041",
		Args:    cobra.ExactArgs(1),
	}, func(w *workspace.Workspace, key report.Key, _ []string) (report.Report, error) { return w.Finalise(key) })
}
