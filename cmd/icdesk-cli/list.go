package main

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"icdesk/internal/workspace"
)

func listCommand() *cobra.Command {
	view := workspace.View{Order: workspace.Orders[0]}
	cmd := &cobra.Command{
		Use:     "list -w DIR",
		Short:   "List reports: id, status, date, patient, coder and confidence, parted by tabs",
		Example: "  icdesk-cli list -w radiology --status new,in-progress --sort least-confident",
		Args:    cobra.NoArgs,
	}
	filterFlags(cmd, &view.Filter)
	cmd.Flags().StringVar(&view.Coder, "coded-by", "", "only this coder's reports")
	cmd.Flags().StringVar(&view.Patient, "patient", "", "only this patient's reports")
	choiceFlag(cmd, &view.Order, "sort", workspace.Orders, "the order")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error { return runList(cmd, w, view) })
}

func runList(cmd *cobra.Command, w *workspace.Workspace, view workspace.View) error {
	if view.Order == workspace.LeastConfident {
		progress, finish := progressBar("Assessing")
		err := settle(cmd.Context(), w)
		if err == nil {
			err = w.Assess(cmd.Context(), progress)
		}
		if finish(); err != nil {
			return err
		}
	}
	rows, err := w.List(view)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	for _, r := range rows {
		confidence := ""
		if r.Confidence != 0 {
			confidence = fmt.Sprintf("%d%%", r.Confidence)
		}
		printRow(out, r.ID, string(r.Status), string(r.Date), r.Patient, r.Coder, confidence)
	}
	return out.Flush()
}
