package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func finaliseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "finalise -w DIR REPORT_ID",
		Short:   "Check a report's codes, close it, and make it history",
		Example: "  icdesk-cli finalise -w radiology R-1041",
		Args:    cobra.ExactArgs(1),
	}
	override := cmd.Flags().String("override", "", "the reason for finalising despite coding errors, for the audit trail")
	return onReport(cmd, func(w *workspace.Workspace, key report.Key, _ []string) (report.Report, error) {
		r, err := w.Finalise(key, *override)
		if errors.As(err, new(*workspace.CheckError)) {
			return r, fmt.Errorf("%w\nCorrect the codes, or give a reason with --override", err)
		}
		if err == nil {
			review := w.Check(r)
			for _, finding := range review.Findings {
				tell(cmd, "%s", printable(finding.String()))
			}
			for _, skipped := range review.NotRun {
				tell(cmd, "not run: %s", printable(skipped))
			}
		}
		return r, err
	})
}
