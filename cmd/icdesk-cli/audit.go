package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"icdesk/internal/workspace"
)

type auditOptions struct {
	workspace.AuditFilter
	report, output string
	format         workspace.AuditFormat
	top            int
}

const auditTable workspace.AuditFormat = "table"

func auditCommand() *cobra.Command {
	o := auditOptions{format: auditTable}
	cmd := &cobra.Command{
		Use:     "audit -w DIR",
		Short:   "List or export who did what and when",
		Example: "  icdesk-cli audit -w radiology --report R-1041\n  icdesk-cli audit -w radiology --from 2026-03-01 -o march.csv",
		Args:    cobra.NoArgs,
	}
	dateFlag(cmd, &o.From, "from", "only entries of this day or later")
	dateFlag(cmd, &o.To, "to", "only entries of this day or earlier")
	cmd.Flags().StringVar(&o.Coder, "by", "", "only this coder's entries")
	cmd.Flags().StringVar((*string)(&o.Action), "action", "", "only this action, such as accept, view or export")
	cmd.Flags().StringVar(&o.report, "report", "", "only entries about the report with this id")
	cmd.Flags().IntVar(&o.top, "top", 50, "how many of the latest entries the table lists; csv and jsonl have all")
	choiceFlag(cmd, &o.format, "format", []workspace.AuditFormat{auditTable, workspace.AuditCSV, workspace.AuditJSONL}, "the format")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "write a .csv or .jsonl file")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error { return runAudit(cmd, w, o) })
}

func runAudit(cmd *cobra.Command, w *workspace.Workspace, o auditOptions) (err error) {
	if o.report != "" {
		if o.Report, err = w.Find(o.report); err != nil {
			return err
		}
	}
	switch {
	case o.output != "":
		written, err := w.ExportAuditFile(cmd.Context(), o.output, o.AuditFilter)
		if err == nil {
			tell(cmd, "Wrote %s. Entries: %d.", o.output, written)
		}
		return err
	case o.format != auditTable:
		_, err := w.ExportAudit(cmd.Context(), cmd.OutOrStdout(), o.format, o.AuditFilter)
		return err
	}
	lines, err := w.Audit(cmd.Context(), o.AuditFilter, o.top)
	if err != nil {
		return err
	}
	table := newTable(cmd.OutOrStdout())
	for _, l := range lines {
		printRow(table, fmt.Sprint(l.Number), l.Time.Format(time.RFC3339), l.Coder, string(l.Action), l.Subject(), l.Effect, l.Note)
	}
	return table.Flush()
}
