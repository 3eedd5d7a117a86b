package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/spf13/cobra"

	"icdesk/classifier"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

type suggestOptions struct {
	classifier.Options
	read    exchange.Options
	format  adviceFormat
	text    string
	setting report.CareSetting
}

func suggestCommand() *cobra.Command {
	o := suggestOptions{Options: classifier.Options{Method: classifier.Methods[0]}, format: adviceFormats[0]}
	cmd := &cobra.Command{
		Use:   "suggest [-w DIR] (--text TEXT | FILE...)",
		Short: "Rank codes for reports, and store nothing",
		Example: `  icdesk-cli suggest --text "Acute appendicitis. No abscess."` + "\n" +
			"  icdesk-cli suggest -w radiology --format jsonl new-reports.csv",
		Args: o.complete,
	}
	methodFlags(cmd, &o.Options)
	choiceFlag(cmd, &o.format, "format", adviceFormats, "the output")
	choiceFlag(cmd, &o.setting, "setting", report.CareSettings, "the care setting of reports that name none, else the workspace's")
	cmd.Flags().IntVar(&o.Top, "top", 0, "how many codes per report (default: 100 for jsonl, else 10)")
	cmd.Flags().StringVar(&o.text, "text", "", "the text of one report")
	readFlags(cmd, &o.read)
	return inOptionalWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, paths []string) error {
		return runSuggest(cmd, w, paths, o)
	})
}

func (o *suggestOptions) complete(cmd *cobra.Command, paths []string) error {
	switch {
	case cmd.Flags().Changed("text") == (len(paths) > 0):
		return errors.New("give either --text or files")
	case len(paths) == 0 && strings.TrimSpace(o.text) == "":
		return errors.New("--text is empty")
	case cmd.Flags().Changed("top"):
		if o.Top < 1 {
			return errors.New("--top must be at least 1")
		}
	case o.format == jsonlAdvice:
		o.Top = 100
	default:
		o.Top = 10
	}
	return checkMethodFlags(cmd, o.Options)
}

func runSuggest(cmd *cobra.Command, w *workspace.Workspace, paths []string, o suggestOptions) (err error) {
	if o.read.Passphrase, err = filePassphrase(paths); err != nil {
		return err
	}
	tellOfEmptyLists(cmd, w, o.Options)
	if err := settle(cmd.Context(), w); err != nil {
		return err
	}
	counter := startCounter("Suggesting")
	o.read.IgnoreCodes = true
	refused := 0
	reports := func(yield func(report.Report) bool) {
		if len(paths) == 0 {
			yield(report.Report{ID: "text", Text: o.text, Coding: report.Coding{Setting: o.setting}})
		}
		for row := range readRows(paths, w.ReadOptions(o.read)) {
			if row.Refused != nil || row.Remark != "" {
				counter.clear()
				tell(cmd, "%s", workspace.Refusal{Where: row.Where, Reason: cmp.Or(row.Refused, errors.New(row.Remark))})
			}
			if row.Report.Setting = cmp.Or(row.Report.Setting, o.setting); row.Refused == nil && !yield(row.Report) {
				return
			}
			if row.Refused != nil && !errors.Is(row.Refused, exchange.ErrSkipped) {
				refused++
			}
		}
	}
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 1<<16)
	printer := o.format.printer(out)
	err = w.SuggestAll(cmd.Context(), reports, o.Options, func(r report.Report, a workspace.Advice) error {
		counter.count()
		return printer(r, a)
	})
	counter.finish()
	if refused > 0 {
		err = errors.Join(err, fmt.Errorf("%d refused, and left without suggestions", refused))
	}
	return errors.Join(err, out.Flush())
}

// readRows gives a file that cannot be read as a refused row.
func readRows(paths []string, o exchange.Options) iter.Seq[exchange.Row] {
	return func(yield func(exchange.Row) bool) {
		for _, path := range paths {
			for row, err := range exchange.Read(path, o) {
				if row.Refused = errors.Join(err, row.Refused); !yield(row) {
					return
				}
			}
		}
	}
}
