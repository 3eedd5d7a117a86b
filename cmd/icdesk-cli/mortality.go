package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"icdesk/internal/workspace"
)

type mortalityOptions struct {
	figureOptions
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
