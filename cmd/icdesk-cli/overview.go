package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

type figureOptions struct {
	period         workspace.Period
	format, output string
}

func overviewCommand() *cobra.Command {
	var o figureOptions
	cmd := &cobra.Command{
		Use:     "overview -w DIR",
		Short:   "Count the backlog, and the work by day, coder, code and chapter",
		Example: "  icdesk-cli overview -w radiology --from 2026-03-01 --to 2026-03-31 -o march.xlsx",
		Args:    cobra.NoArgs,
	}
	periodFlags(cmd, &o.period)
	o.outputFlags(cmd)
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error { return runOverview(cmd, w, o) })
}

func runOverview(cmd *cobra.Command, w *workspace.Workspace, o figureOptions) error {
	progress, finish := progressBar("Counting")
	overview, err := w.Overview(cmd.Context(), o.period, progress)
	if finish(); err != nil {
		return err
	}
	return o.write(cmd, overview.Tables())
}

func printFigures(out io.Writer, tables []exchange.Figures) error {
	table := newTable(out)
	for _, t := range tables {
		fmt.Fprintf(table, "%s\t%s\t\n", strings.ToUpper(t.Name), strings.Join(t.Measures, "\t"))
		for _, row := range t.Rows {
			fmt.Fprint(table, printable(row.Name))
			for _, n := range row.Counts {
				fmt.Fprintf(table, "\t%d", n)
			}
			fmt.Fprintf(table, "\t%s\n", printable(row.Title))
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

func (o *figureOptions) outputFlags(cmd *cobra.Command) {
	o.format = "table"
	choiceFlag(cmd, &o.format, "format", []string{"table", "csv"}, "the format on standard output")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "write an .xlsx or .csv file instead")
	cmd.MarkFlagsMutuallyExclusive("format", "output")
}

func (o figureOptions) write(cmd *cobra.Command, tables []exchange.Figures) error {
	switch {
	case o.output != "":
		return workspace.ExportFigures(o.output, tables)
	case o.format == "csv":
		return exchange.WriteFiguresCSV(cmd.OutOrStdout(), tables)
	}
	return printFigures(cmd.OutOrStdout(), tables)
}
