package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"icdesk/classifier"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

type mortalityOptions struct {
	overviewOptions
	by    workspace.Grouping
	cause string
}

func mortalityCommand() *cobra.Command {
	var o mortalityOptions
	cmd := &cobra.Command{
		Use:   "mortality -w DIR",
		Short: "Count deaths by cause, site group and period, confirmed and machine-only apart",
		Example: "  icdesk-cli mortality -w deaths --by chapter --from 2026-01-01\n" +
			"  icdesk-cli mortality -w deaths --cause C34 --by month -o lung.xlsx",
		Args: cobra.NoArgs,
	}
	dateFlag(cmd, &o.period.From, "from", "only certificates of this day or later")
	dateFlag(cmd, &o.period.To, "to", "only certificates of this day or earlier")
	choiceFlag(cmd, &o.by, "by", workspace.Groupings, "only this table")
	cmd.Flags().StringVar(&o.cause, "cause", "", "only this category, chapter or site group, as the tables name it: C34, I00-I99, C15-C26")
	o.outputFlags(cmd)
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error { return runMortality(cmd, w, o) })
}

func runMortality(cmd *cobra.Command, w *workspace.Workspace, o mortalityOptions) error {
	progress, finish := progressBar("Counting")
	m, err := w.Mortality(cmd.Context(), o.period, progress)
	if finish(); err != nil {
		return err
	}
	if o.cause != "" {
		if m = m.Of(o.cause); len(m.By(workspace.ByCategory)) == 0 {
			return fmt.Errorf("no category, chapter or site group with deaths in this period is named %q; leave out --cause to see those that are", o.cause)
		}
	}
	groupings := workspace.Groupings
	if o.by != "" {
		groupings = []workspace.Grouping{o.by}
	}
	return o.write(cmd, m.Tables(groupings...))
}

func (o *overviewOptions) outputFlags(cmd *cobra.Command) {
	o.format = "table"
	choiceFlag(cmd, &o.format, "format", []string{"table", "csv"}, "the format on standard output")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "write an .xlsx or .csv file instead")
	cmd.MarkFlagsMutuallyExclusive("format", "output")
}

func (o overviewOptions) write(cmd *cobra.Command, tables []exchange.Figures) error {
	switch {
	case o.output != "":
		return workspace.ExportFigures(o.output, tables)
	case o.format == "csv":
		return exchange.WriteFiguresCSV(cmd.OutOrStdout(), tables)
	}
	return printFigures(cmd.OutOrStdout(), tables)
}

func batchCommand() *cobra.Command {
	var percent int
	cmd := &cobra.Command{
		Use:     "batch -w DIR",
		Short:   "Code the waiting death certificates, and leave the uncertain ones in the queue",
		Example: "  icdesk-cli batch -w deaths --confidence 95",
		Args: func(cmd *cobra.Command, args []string) error {
			if percent < 1 || percent > 100 {
				return errors.New("--confidence is a percentage from 1 to 100")
			}
			return cobra.NoArgs(cmd, args)
		},
	}
	cmd.Flags().IntVar(&percent, "confidence", workspace.UsualConfidence, "the percentage from which a cause is kept as machine-only; 100 returns all to the queue")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error {
		progress, finish := progressBar("Coding")
		result, err := w.CodeWaiting(cmd.Context(), percent, progress)
		if finish(); err == nil || result != (workspace.BatchResult{}) {
			tell(cmd, "%s", result)
		}
		return err
	})
}

func confirmCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "confirm -w DIR REPORT_ID",
		Short:   "Accept a death certificate's line codes and its selected underlying cause",
		Example: "  icdesk-cli confirm -w deaths D-2207",
		Args:    cobra.ExactArgs(1),
	}
	return onReport(cmd, func(w *workspace.Workspace, key report.Key, _ []string) (report.Report, error) {
		r, err := w.Report(key)
		if err == nil {
			err = settle(cmd.Context(), w)
		}
		if err != nil {
			return r, err
		}
		advice, err := w.Suggest(r, classifier.Options{})
		if err != nil {
			return r, err
		}
		return w.ConfirmSheet(key, workspace.SheetOf(r, advice.Certificate))
	})
}
