package main

import (
	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// onReport is inWorkspace for a command whose first argument is a report's id. It tells how the report stands afterwards.
func onReport(cmd *cobra.Command, work func(*workspace.Workspace, report.Key, []string) (report.Report, error)) *cobra.Command {
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, args []string) error {
		key, err := w.Find(args[0])
		if err != nil {
			return err
		}
		r, err := work(w, key, args[1:])
		if err == nil {
			tell(cmd, "%s (%s): %v", r.ID, r.Status, r.Codes)
		}
		return err
	})
}

// onCode is onReport for a command whose second argument is a code.
func onCode(cmd *cobra.Command, decide func(*workspace.Workspace, report.Key, report.Code) (report.Report, error)) *cobra.Command {
	cmd.Args = cobra.ExactArgs(2)
	return onReport(cmd, func(w *workspace.Workspace, key report.Key, args []string) (report.Report, error) {
		code, err := w.ParseCode(args[0])
		if err != nil {
			return report.Report{}, err
		}
		return decide(w, key, code)
	})
}

func acceptCommand() *cobra.Command {
	return onCode(&cobra.Command{
		Use:     "accept -w DIR REPORT_ID CODE",
		Short:   "Put a code on a report, and learn from it",
		Example: "  icdesk-cli accept -w radiology R-1041 K35.80",
	}, (*workspace.Workspace).Accept)
}

func rejectCommand() *cobra.Command {
	return onCode(&cobra.Command{
		Use:     "reject -w DIR REPORT_ID CODE",
		Short:   "Turn a code down for a report, and learn from it",
		Example: "  icdesk-cli reject -w radiology R-1041 I88.0",
	}, (*workspace.Workspace).Reject)
}
