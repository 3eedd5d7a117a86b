package main

import (
	"strings"

	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// onCodes is onReport for a command whose other arguments are codes.
func onCodes(cmd *cobra.Command, work func(*workspace.Workspace, report.Key, []report.Code) (report.Report, error)) *cobra.Command {
	return onReport(cmd, func(w *workspace.Workspace, key report.Key, typed []string) (report.Report, error) {
		codes, err := parseCodes(w, typed)
		if err != nil {
			return report.Report{}, err
		}
		return work(w, key, codes)
	})
}

func orderCommand() *cobra.Command {
	return onCodes(&cobra.Command{
		Use:     "order -w DIR REPORT_ID CODE...",
		Short:   "Put these of a report's codes first, the principal or first-listed one leading",
		Example: "  icdesk-cli order -w radiology R-1041 N18.9 D63.1",
		Args:    cobra.MinimumNArgs(2),
	}, (*workspace.Workspace).Order)
}

func replaceCommand() *cobra.Command {
	return onCodes(&cobra.Command{
		Use:     "replace -w DIR REPORT_ID OLD_CODE NEW_CODE",
		Short:   "Put a code in another's place, with its evidence",
		Example: "  icdesk-cli replace -w radiology R-1041 K35.80 K35.30",
		Args:    cobra.ExactArgs(3),
	}, func(w *workspace.Workspace, key report.Key, codes []report.Code) (report.Report, error) {
		return w.Replace(key, codes[0], codes[1])
	})
}

func correctCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "correct -w DIR REPORT_ID OLD_CODE [NEW_CODE] --reason TEXT",
		Short:   "Replace or remove a wrong code of a final report, which stays final",
		Example: `  icdesk-cli correct -w radiology R-0877 K35.80 K35.32 --reason "it had perforated"`,
		Args:    cobra.RangeArgs(2, 3),
	}
	reason := requiredFlag(cmd, "reason", "why, for the audit trail")
	return onCodes(cmd, func(w *workspace.Workspace, key report.Key, codes []report.Code) (report.Report, error) {
		return w.Correct(key, codes[0], append(codes, "")[1], *reason)
	})
}

func careSettingCommand() *cobra.Command {
	const inherited report.CareSetting = "workspace"
	choices := append([]report.CareSetting{inherited}, report.CareSettings...)
	var setting report.CareSetting
	return onReport(&cobra.Command{
		Use:     "care-setting -w DIR REPORT_ID " + strings.Join(names(choices), "|"),
		Short:   "Give one report a care setting of its own, or the workspace's again",
		Example: "  icdesk-cli care-setting -w radiology R-1041 inpatient",
		Args: cobra.MatchAll(cobra.ExactArgs(2), func(_ *cobra.Command, args []string) (err error) {
			if setting, err = choose(args[1], choices); setting == inherited {
				setting = ""
			}
			return err
		}),
	}, func(w *workspace.Workspace, key report.Key, _ []string) (report.Report, error) {
		return w.SetCareSetting(key, setting)
	})
}
