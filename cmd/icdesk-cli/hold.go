package main

import (
	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func holdCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "hold -w DIR REPORT_ID --note TEXT",
		Short:   "Set a report aside, with a note of what it waits for",
		Example: `  icdesk-cli hold -w radiology R-1041 --note "histology awaited"`,
		Args:    cobra.ExactArgs(1),
	}
	note := requiredFlag(cmd, "note", "what the report waits for")
	return onReport(cmd, func(w *workspace.Workspace, key report.Key, _ []string) (report.Report, error) {
		return w.Hold(key, *note)
	})
}

func releaseCommand() *cobra.Command {
	return onReport(&cobra.Command{
		Use:     "release -w DIR REPORT_ID",
		Short:   "Put a held report back among those to do",
		Example: "  icdesk-cli release -w radiology R-1041",
		Args:    cobra.ExactArgs(1),
	}, func(w *workspace.Workspace, key report.Key, _ []string) (report.Report, error) { return w.Release(key) })
}
