package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"icdesk/classifier"
	"icdesk/internal/safefile"
	"icdesk/internal/workspace"
)

type evaluateOptions struct {
	workspace.EvaluationPlan
	method  classifier.Options
	against []classifier.Method
	format  string
	outputs []string
}

func evaluateCommand() *cobra.Command {
	o := evaluateOptions{method: classifier.Options{Method: classifier.Methods[0]}, format: "table"}
	cmd := &cobra.Command{
		Use:   "evaluate -w DIR (--test FILE | --folds N | --leave-one-out | --by-date)",
		Short: "Measure methods on your own coded reports, and change nothing",
		Example: "  icdesk-cli evaluate -w radiology --folds 5 --against bodegom,svm -o evaluation.html\n" +
			"  icdesk-cli evaluate -w radiology --test march.csv --format json",
		Args: o.complete,
	}
	flags := cmd.Flags()
	methodFlags(cmd, &o.method)
	choicesFlag(cmd, "against", classifier.Methods, "other methods to set beside it, each with a paired test",
		func(method classifier.Method) { o.against = append(o.against, method) })
	flags.StringVar(&o.TestFile, "test", "", "score what suggest returns for this file of coded reports")
	countFlag(cmd, "folds", "code each of N folds of the history by the others", &o.Folds)
	flags.Bool(string(workspace.LeaveOneOut), false, "code each report of the history by the others")
	flags.Bool(string(workspace.ByDate), false, "code the later reports of the history by the earlier ones")
	dateFlag(cmd, &o.From, "from", "with --by-date, the first day to score (default: that of the latest fifth)")
	countFlag(cmd, "sample", fmt.Sprintf("the most reports of the history to score (default %d)", workspace.DefaultSample), &o.Sample)
	amountFlag(cmd, "beta", "how much more recall weighs than precision in F-beta (default 1; 4 for triage)", &o.Beta)
	choiceFlag(cmd, &o.format, "format", []string{"table", "json", "csv"}, "the format on standard output")
	pageFlag(cmd, &o.outputs)
	readFlags(cmd, &o.Read)
	cmd.MarkFlagsMutuallyExclusive("test", "sample")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error { return runEvaluate(cmd, w, o) })
}

func (o *evaluateOptions) complete(cmd *cobra.Command, args []string) error {
	chosen := 0
	for flag, split := range map[string]workspace.Split{
		"test": workspace.OnTestFile, "folds": workspace.InFolds, "leave-one-out": workspace.LeaveOneOut, "by-date": workspace.ByDate,
	} {
		if cmd.Flags().Changed(flag) {
			o.Split, chosen = split, chosen+1
		}
	}
	switch {
	case len(args) > 0:
		return fmt.Errorf("to test on a file, write --test %s", args[0])
	case chosen != 1:
		return errors.New("give one of --test FILE, --folds N, --leave-one-out and --by-date")
	case o.From != "" && o.Split != workspace.ByDate:
		return errors.New("--from needs --by-date")
	}
	for _, path := range o.outputs {
		if safefile.Same(path, o.TestFile) {
			return fmt.Errorf("%s is the test file; save the results under another name", path)
		}
	}
	o.Methods = []classifier.Options{o.method}
	for _, method := range o.against {
		other := o.method
		other.Method = method
		o.Methods = append(o.Methods, other)
	}
	return errors.Join(checkMethodFlags(cmd, o.method, o.against...), o.Check())
}

func runEvaluate(cmd *cobra.Command, w *workspace.Workspace, o evaluateOptions) error {
	progress, finish := progressBar("Evaluating")
	evaluation, err := w.Evaluate(cmd.Context(), o.EvaluationPlan, progress)
	finish()
	for _, refusal := range evaluation.Refused {
		tell(cmd, "%s", refusal)
	}
	if err != nil {
		return err
	}
	page := evaluation.Page()
	switch o.format {
	case "json":
		err = printEvaluationJSON(cmd.OutOrStdout(), evaluation)
	case "csv":
		err = page.WriteCSV(cmd.OutOrStdout())
	default:
		err = printPage(cmd.OutOrStdout(), page)
	}
	err = errors.Join(err, savePage(page, o.outputs))
	if refused := len(evaluation.Refused); refused > 0 {
		err = errors.Join(err, fmt.Errorf("%d refused, and not scored", refused))
	}
	return err
}
