package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func checkCommand() *cobra.Command {
	var r report.Report
	cmd := &cobra.Command{
		Use:     "check [-w DIR] CODE...",
		Short:   "Run the coding checks on one report's codes, in their order",
		Example: "  icdesk-cli check -w radiology --date 2026-03-14 --sex female --age 54 E10.9 E11.9",
		Args:    cobra.MinimumNArgs(1),
	}
	dateFlag(cmd, &r.Date, "date", "the report's date, which picks the edition")
	choiceFlag(cmd, &r.Sex, "sex", []report.Sex{report.Female, report.Male}, "the patient's sex")
	age := cmd.Flags().Uint8("age", 0, "the patient's age in whole years")
	return inOptionalWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, typed []string) error {
		if cmd.Flags().Changed("age") {
			r.Age = new(int(*age))
		}
		return runCheck(cmd, w, r, typed)
	})
}

func runCheck(cmd *cobra.Command, w *workspace.Workspace, r report.Report, typed []string) error {
	out, failed := cmd.OutOrStdout(), 0
	book, covered := w.Shelf().For(r.Date)
	fmt.Fprintln(out, "Checked against", printable(book.Name))
	if !covered {
		fmt.Fprintln(out, "advice:", book.Uncovered(r.Date), "Editions are at", book.Classification.PublisherPage())
	}
	for _, text := range typed {
		if code, err := w.ParseCode(text); err != nil {
			failed++
			fmt.Fprintln(out, "error:", err)
		} else if !slices.Contains(r.Codes, code) {
			r.Codes = append(r.Codes, code)
		}
	}
	if len(r.Codes) > 0 && w.HoldsCertificates() {
		r.Underlying = r.Codes[0]
	}
	review := w.Check(r)
	for _, finding := range review.Findings {
		fmt.Fprintln(out, printable(finding.String()))
	}
	for _, skipped := range review.NotRun {
		fmt.Fprintln(out, "not run:", printable(skipped))
	}
	if failed += len(review.Errors()); failed > 0 {
		return fmt.Errorf("coding errors: %d", failed)
	}
	return nil
}
