package main

import (
	"strings"

	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

type searchOptions struct {
	workspace.Filter
	query workspace.Query
}

func searchCommand() *cobra.Command {
	var o searchOptions
	cmd := &cobra.Command{
		Use:     "search -w DIR [WORDS...]",
		Short:   "Find stored reports by their words, codes, date, coder or status",
		Example: `  icdesk-cli search -w radiology '"fat stranding" apendix~' --code K35-K38`,
	}
	filterFlags(cmd, &o.Filter)
	cmd.Flags().StringSliceVar(&o.query.Codes, "code", nil, "only reports with a code that starts so, or lies in a range like K35-K38")
	cmd.Flags().StringVar(&o.query.Coder, "coded-by", "", "only this coder's reports")
	cmd.Flags().IntVar(&o.query.Limit, "top", 20, "how many reports to list")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, words []string) error {
		o.query.Text = strings.Join(words, " ")
		return runSearch(cmd, w, o)
	})
}

func runSearch(cmd *cobra.Command, w *workspace.Workspace, o searchOptions) error {
	o.query.Statuses, o.query.From, o.query.To = o.Statuses, o.From, o.To
	progress, finish := progressBar("Indexing")
	found, err := w.Search(cmd.Context(), o.query, progress)
	finish()
	if err != nil {
		return err
	}
	if err := w.RecordView(report.Report{}, found.Keys()...); err != nil {
		return err
	}
	table := newTable(cmd.OutOrStdout())
	for _, hit := range found.Hits {
		r := hit.Report
		printRow(table, r.ID, string(r.Date), string(r.Status), strings.Join(names(r.Codes), " "))
	}
	defer tell(cmd, "%d of %d shown.", len(found.Hits), found.Total)
	return table.Flush()
}
