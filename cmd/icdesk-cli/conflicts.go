package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func conflictsCommand() *cobra.Command {
	return inWorkspace(&cobra.Command{
		Use:     "conflicts -w DIR [REPORT_ID]",
		Short:   "List the reports where an import differs from a coder's work, or set one's versions side by side",
		Example: "  icdesk-cli conflicts -w radiology R-1041",
		Args:    cobra.MaximumNArgs(1),
	}, func(cmd *cobra.Command, w *workspace.Workspace, ids []string) error {
		out := newTable(cmd.OutOrStdout())
		err := eachConflict(w, ids, func(c workspace.Conflict) error {
			printRow(out, c.Here.ID, c.File, strings.Join(c.Differences(), ", "))
			if len(ids) == 0 {
				return nil
			}
			if err := w.RecordView(report.Report{}, c.Here.Key); err != nil {
				return err
			}
			a, b := c.Here, c.InFile
			fmt.Fprint(out, "\n\there\tin the file\n")
			printRow(out, "status", string(a.Status), string(b.Status))
			printRow(out, "coder", a.Coder, b.Coder)
			printRow(out, "patient", a.Patient, b.Patient)
			printRow(out, "date", string(a.Date), string(b.Date))
			printRow(out, "codes", fmt.Sprint(a.Codes), fmt.Sprint(b.Codes))
			printRow(out, "rejected", fmt.Sprint(a.Rejected()), fmt.Sprint(b.Rejected()))
			if a.Underlying != b.Underlying {
				fmt.Fprintf(out, "underlying\t%s\t%s\n", a.Underlying, b.Underlying)
			}
			for _, piece := range report.Diff(a.Text, b.Text).Pieces() {
				fmt.Fprintf(out, "text\t%q\t%q\n", piece.Removed, piece.Inserted)
			}
			return nil
		})
		return errors.Join(err, out.Flush())
	})
}

// eachConflict visits the oldest conflict of each report, and with no ids, of all that have one.
func eachConflict(w *workspace.Workspace, ids []string, visit func(workspace.Conflict) error) (err error) {
	keys := make([]report.Key, len(ids))
	for i := 0; i < len(ids) && err == nil; i++ {
		keys[i], err = w.Find(ids[i])
	}
	if len(ids) == 0 {
		keys, err = w.Conflicts()
	}
	for i := 0; i < len(keys) && err == nil; i++ {
		var c workspace.Conflict
		if c, err = w.Conflict(keys[i]); err == nil {
			err = visit(c)
		}
	}
	return err
}

func resolveCommand() *cobra.Command {
	var keep string
	var all bool
	cmd := &cobra.Command{
		Use:     "resolve -w DIR --keep here|file (REPORT_ID... | --all)",
		Short:   "Choose between a coder's work and an imported file's version",
		Example: "  icdesk-cli resolve -w radiology --keep file R-1041",
		Args: func(cmd *cobra.Command, ids []string) error {
			if all {
				return cobra.NoArgs(cmd, ids)
			}
			return cobra.MinimumNArgs(1)(cmd, ids)
		},
	}
	choiceFlag(cmd, &keep, "keep", []string{"here", "file"}, "the version that stays")
	_ = cmd.MarkFlagRequired("keep")
	cmd.Flags().BoolVar(&all, "all", false, "every report that has a conflict")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, ids []string) error {
		err := eachConflict(w, ids, func(c workspace.Conflict) error {
			r, err := w.Resolve(c, keep == "file")
			if err == nil {
				tell(cmd, "%s is %s, with %v. Conflicts left on it: %d.", r.ID, r.Status, r.Codes, len(r.Rivals))
			}
			return err
		})
		if err != nil {
			return err
		}
		return w.Settle(cmd.Context(), func(float64) {})
	})
}
