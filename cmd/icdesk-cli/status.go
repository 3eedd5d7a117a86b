package main

import (
	"errors"
	"fmt"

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
				tell(cmd, "%s", finding)
			}
			for _, skipped := range review.NotRun {
				tell(cmd, "not run: %s", skipped)
			}
		}
		return r, err
	})
}
