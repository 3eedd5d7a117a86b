package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"icdesk/classifier"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// onReport is inWorkspace for a command whose first argument is a report's id. It tells how the report stands afterwards.
func onReport(cmd *cobra.Command, work func(*workspace.Workspace, report.Key, []string) (report.Report, error)) *cobra.Command {
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, args []string) error {
		key, err := w.Find(args[0])
		if err != nil {
			return err
		}
		r, err := work(w, key, args[1:])
		if err == nil && r.Underlying != "" {
			tell(cmd, "%s (%s): %v, underlying cause %s", r.ID, r.Status, r.Codes, r.Underlying)
		} else if err == nil {
			tell(cmd, "%s (%s): %v", r.ID, r.Status, r.Codes)
		}
		return err
	})
}

func parseCodes(w *workspace.Workspace, typed []string) (codes []report.Code, err error) {
	codes = make([]report.Code, len(typed))
	for i := range typed {
		if codes[i], err = w.ParseCode(typed[i]); err != nil {
			return nil, err
		}
	}
	return codes, nil
}

type acceptOptions struct {
	words    string
	proposed bool
}

func acceptCommand() *cobra.Command {
	var o acceptOptions
	cmd := &cobra.Command{
		Use:   "accept -w DIR REPORT_ID (CODE | --proposed)",
		Short: "Put a code on a report, and learn from it",
		Example: "  icdesk-cli accept -w radiology R-1041 K35.80\n" +
			`  icdesk-cli accept -w radiology R-1041 K35.80 --words "hot appendix"`,
		Args: func(cmd *cobra.Command, args []string) error {
			if o.proposed {
				return cobra.ExactArgs(1)(cmd, args)
			}
			return cobra.ExactArgs(2)(cmd, args)
		},
	}
	cmd.Flags().StringVar(&o.words, "words", "", "the report's words that support the code, where they first stand; ICDesk learns the phrase")
	cmd.Flags().BoolVar(&o.proposed, "proposed", false, "accept every proposed code, as one decision")
	cmd.MarkFlagsMutuallyExclusive("words", "proposed")
	return onReport(cmd, func(w *workspace.Workspace, key report.Key, typed []string) (report.Report, error) {
		r, err := w.Report(key)
		if err != nil {
			return r, err
		}
		codes, err := parseCodes(w, typed)
		switch {
		case err != nil:
			return r, err
		case o.proposed:
			return onAdvice(cmd.Context(), w, r, func(a workspace.Advice) (report.Report, error) { return w.AcceptAll(key, a.Proposed()) })
		case !cmd.Flags().Changed("words"):
			return w.Accept(key, codes[0])
		}
		words, found := w.Locate(r.Text, o.words)
		if !found {
			return r, fmt.Errorf("%s does not have the words %q; quote whole words, as they stand there", r.ID, o.words)
		}
		return w.AcceptWords(key, codes[0], words)
	})
}

// onAdvice decides on what a stored report is suggested, once the model is up to date.
func onAdvice(ctx context.Context, w *workspace.Workspace, r report.Report, decide func(workspace.Advice) (report.Report, error)) (report.Report, error) {
	if err := settle(ctx, w); err != nil {
		return r, err
	}
	advice, err := w.Suggest(r, classifier.Options{})
	if err != nil {
		return r, err
	}
	return decide(advice)
}

func rejectCommand() *cobra.Command {
	return onCodes(&cobra.Command{
		Use:     "reject -w DIR REPORT_ID CODE",
		Short:   "Turn a code down for a report, and learn from it",
		Example: "  icdesk-cli reject -w radiology R-1041 I88.0",
		Args:    cobra.ExactArgs(2),
	}, func(w *workspace.Workspace, key report.Key, codes []report.Code) (report.Report, error) {
		return w.Reject(key, codes[0])
	})
}
