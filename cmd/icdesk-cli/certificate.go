package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"icdesk/classifier/mortality"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func underlyingCommand() *cobra.Command {
	return onCodes(&cobra.Command{
		Use:     "underlying -w DIR REPORT_ID CODE",
		Short:   "Choose or change a death certificate's underlying cause",
		Example: "  icdesk-cli underlying -w deaths D-2207 C34.9",
		Args:    cobra.ExactArgs(2),
	}, func(w *workspace.Workspace, key report.Key, codes []report.Code) (report.Report, error) {
		return w.ChooseUnderlying(key, codes[0])
	})
}

type certificateJSON struct {
	Underlying report.Code     `json:"underlying"`
	Conditions []conditionJSON `json:"conditions"`
	Steps      []stepJSON      `json:"steps"`
}

type conditionJSON struct {
	Line string `json:"line"`
	exchange.Mention
	Interval    *exchange.Mention `json:"interval,omitempty"`
	Code        report.Code       `json:"code"`
	Probability float64           `json:"probability"`
	Also        []report.Code     `json:"also,omitempty"`
	Selected    bool              `json:"selected,omitempty"`
}

type stepJSON struct {
	Rule mortality.Rule `json:"rule"`
	Text string         `json:"text"`
}

func newCertificateJSON(c *mortality.Certificate, offsets exchange.Offsets) *certificateJSON {
	if c == nil {
		return nil
	}
	out := &certificateJSON{
		Underlying: c.Underlying, Conditions: []conditionJSON{},
		Steps: convert(c.Steps, func(s mortality.Step) stepJSON { return stepJSON{s.Rule, s.Text} }),
	}
	for i, line := range c.Lines {
		for j, x := range line.Conditions {
			condition := conditionJSON{
				Line: line.Label(), Mention: offsets.Mention([]report.Span{x.Span}), Code: x.Code, Probability: rounded(x.Probability),
				Also: x.Also, Selected: c.Selected == mortality.Place{Line: i, Condition: j},
			}
			if x.Interval.End > 0 {
				condition.Interval = new(offsets.Mention([]report.Span{x.Interval}))
			}
			out.Conditions = append(out.Conditions, condition)
		}
	}
	return out
}

func printCertificate(out io.Writer, text string, c *mortality.Certificate) error {
	table := newTable(out)
	fmt.Fprintln(table, "  Lines:")
	for _, line := range c.Lines {
		for _, x := range line.Conditions {
			codes := string(cmp.Or(x.Code, "no code"))
			for _, code := range x.Also {
				codes += " " + string(code)
			}
			fmt.Fprintf(table, "    %s\t%s\t%q", line.Label(), codes, text[x.Start:x.End])
			if x.Interval.End > 0 {
				fmt.Fprintf(table, " (%s)", printable(text[x.Interval.Start:x.Interval.End]))
			}
			fmt.Fprintln(table)
		}
	}
	fmt.Fprintf(table, "  Underlying cause: %s\n", cmp.Or(c.Underlying, "none"))
	for i, step := range c.Steps {
		fmt.Fprintf(table, "    %d. %s\n", i+1, printable(step.Text))
	}
	return table.Flush()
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
		if err != nil {
			return r, err
		}
		return onAdvice(cmd.Context(), w, r, func(a workspace.Advice) (report.Report, error) {
			return w.ConfirmSheet(key, workspace.SheetOf(r, a.Certificate))
		})
	})
}
