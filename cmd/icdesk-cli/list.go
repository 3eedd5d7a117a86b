package main

import (
	"bufio"
	"fmt"
	"strings"
	"time"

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
		fmt.Fprintln(out, strings.Join(convert([]string{r.ID, string(r.Status), string(r.Date), r.Patient, r.Coder, confidence}, printable), "\t"))
	}
	return out.Flush()
}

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
			fmt.Fprintln(table, strings.Join(convert([]string{c.Time.Format(time.RFC3339), c.Coder, string(c.Action), c.Effect, c.Note}, printable), "\t"))
		}
		return table.Flush()
	})
}
