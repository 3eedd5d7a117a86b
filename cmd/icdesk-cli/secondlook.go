package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

type secondLookOptions struct {
	period workspace.Period
	format string
}

// doubtLine is a doubt in JSON.
type doubtLine struct {
	ID       string        `json:"id"`
	Codes    []report.Code `json:"codes"`
	Unlikely []report.Code `json:"unlikely,omitempty"`
	Missing  []report.Code `json:"missing,omitempty"`
	Twin     string        `json:"twin,omitempty"`
	Reasons  []string      `json:"reasons"`
}

func secondLookCommand() *cobra.Command {
	o := secondLookOptions{format: "table"}
	cmd := &cobra.Command{
		Use:     "second-look -w DIR",
		Short:   "List final reports whose codes deserve another reading",
		Example: "  icdesk-cli second-look -w radiology --from 2026-03-01",
		Args:    cobra.NoArgs,
	}
	periodFlags(cmd, &o.period)
	choiceFlag(cmd, &o.format, "format", []string{"table", "jsonl"}, "the format")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error { return runSecondLook(cmd, w, o) })
}

func runSecondLook(cmd *cobra.Command, w *workspace.Workspace, o secondLookOptions) error {
	progress, finish := progressBar("Examining")
	look, err := w.SecondLook(cmd.Context(), o.period, progress)
	finish()
	if err != nil {
		return err
	}
	shown := convert(look.Doubts, func(d workspace.Doubt) report.Key { return d.Report.Key })
	if err := w.RecordView(report.Report{}, shown...); err != nil {
		return err
	}
	write := printDoubt
	if o.format == "jsonl" {
		write = encodeDoubt
	}
	for _, d := range look.Doubts {
		if err := write(cmd.OutOrStdout(), d); err != nil {
			return err
		}
	}
	tell(cmd, "Examined: %d. Worth a second look: %d.", look.Examined, len(look.Doubts))
	return nil
}

func printDoubt(out io.Writer, d workspace.Doubt) error {
	lines := []string{printable(d.Report.ID + "  " + strings.Join(names(d.Report.Codes), " "))}
	for i, reason := range d.Reasons() {
		if i < len(d.Disputes) && len(d.Disputes[i].Evidence) > 0 {
			reason += " Words: " + d.Disputes[i].Evidence[0].Words(d.Report.Text)
		}
		lines = append(lines, printable(reason))
	}
	_, err := fmt.Fprintln(out, strings.Join(lines, "\n  "))
	return err
}

func encodeDoubt(out io.Writer, d workspace.Doubt) error {
	line := doubtLine{ID: d.Report.ID, Codes: append([]report.Code{}, d.Report.Codes...), Reasons: d.Reasons()}
	for _, dispute := range d.Disputes {
		if dispute.Missing {
			line.Missing = append(line.Missing, dispute.Code)
		} else {
			line.Unlikely = append(line.Unlikely, dispute.Code)
		}
	}
	if d.Twin != nil {
		line.Twin = d.Twin.Report.ID
	}
	return json.NewEncoder(out).Encode(line)
}
