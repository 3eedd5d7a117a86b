package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"icdesk/classifier"
	"icdesk/classifier/knn"
	"icdesk/classifier/sweep"
	"icdesk/internal/workspace"
)

func sweepCommand() *cobra.Command {
	o, format, most := classifier.Options{Method: workspace.SweptMethods[0]}, "table", workspace.SweptReports
	cmd := &cobra.Command{
		Use:     "sweep -w DIR [--method bodegom|kleverwal]",
		Short:   "Score a thesis's grid of settings on the history, and print its tables",
		Example: "  icdesk-cli sweep -w radiology --sections clinical,conclusion\n  icdesk-cli sweep -w triage --method kleverwal --format csv",
		Args: cobra.MatchAll(cobra.NoArgs, func(cmd *cobra.Command, _ []string) error {
			// These two serve the positional distances, whatever the others read.
			rest := o
			if rest.Bodegom.Normalise = false; rest.Bodegom.Representation != knn.Intervals {
				rest.Bodegom.WordDistance = 0
			}
			return checkMethodFlags(cmd, rest)
		}),
	}
	choiceFlag(cmd, &o.Method, "method", workspace.SweptMethods, "whose tables")
	choiceFlag(cmd, &format, "format", []string{"table", "csv"}, "the output")
	var outputs []string
	pageFlag(cmd, &outputs)
	countFlag(cmd, "reports", fmt.Sprintf("the most reports to score; all serve as neighbours (default %d)", most), &most)
	flagsFor(cmd, func(cmd *cobra.Command) { readingFlags(cmd, &o) }, classifier.Bodegom)
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error {
		progress, finish := progressBar("Sweeping")
		tables, err := w.Sweep(cmd.Context(), o, most, progress)
		if finish(); err != nil {
			return err
		}
		write := printSweep
		if format == "csv" {
			write = workspace.WriteSweep
		}
		return errors.Join(write(cmd.OutOrStdout(), tables), savePage(workspace.SweepPage(o, tables), outputs))
	})
}

func printSweep(out io.Writer, tables []sweep.Table) error {
	aligned := newTable(out)
	for i, t := range tables {
		if i > 0 {
			fmt.Fprintln(aligned)
		}
		fmt.Fprintf(aligned, "%s: %s\n", t.Name, t.Title)
		for _, row := range append([][]string{t.Columns}, t.Rows...) {
			fmt.Fprintln(aligned, strings.Join(row, "\t"))
		}
	}
	return aligned.Flush()
}
