package main

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// parsed is a flag whose text is checked as it is read, so that a bad value is a usage error.
type parsed struct {
	kind, text string
	parse      func(string) error
}

func (p *parsed) String() string { return p.text }
func (p *parsed) Type() string   { return p.kind }
func (p *parsed) Set(text string) error {
	p.text = text
	return p.parse(text)
}

func names[T ~string](choices []T) []string {
	return convert(choices, func(choice T) string { return string(choice) })
}

func choose[T ~string](text string, choices []T) (T, error) {
	if !slices.Contains(choices, T(text)) {
		return "", fmt.Errorf("choose one of %s", strings.Join(names(choices), ", "))
	}
	return T(text), nil
}

// choiceFlag adds a flag that takes one of choices, with the target's present value as its default.
func choiceFlag[T ~string](cmd *cobra.Command, target *T, name string, choices []T, usage string) {
	cmd.Flags().Var(&parsed{kind: "name", text: string(*target), parse: func(text string) (err error) {
		*target, err = choose(text, choices)
		return err
	}}, name, usage+": "+strings.Join(names(choices), ", "))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names(choices), cobra.ShellCompDirectiveNoFileComp))
}

// choicesFlag adds a flag that takes several of choices, with commas between.
func choicesFlag[T ~string](cmd *cobra.Command, name string, choices []T, usage string, chosen func(T)) {
	cmd.Flags().Var(&parsed{kind: "names", parse: func(text string) error {
		for part := range strings.SplitSeq(text, ",") {
			choice, err := choose(part, choices)
			if err != nil {
				return err
			}
			chosen(choice)
		}
		return nil
	}}, name, usage)
	completeList(cmd, name, names(choices))
}

func dateFlag(cmd *cobra.Command, target *report.Date, name, usage string) {
	cmd.Flags().Var(&parsed{kind: "date", parse: func(text string) error {
		if _, err := time.Parse(time.DateOnly, text); err != nil {
			return errors.New("use a form like 2026-03-14")
		}
		*target = report.Date(text)
		return nil
	}}, name, usage)
}

func filterFlags(cmd *cobra.Command, f *workspace.Filter) {
	choicesFlag(cmd, "status", report.Statuses, "only reports with these statuses: "+strings.Join(names(report.Statuses), ","),
		func(status report.Status) { f.Statuses = append(f.Statuses, status) })
	dateFlag(cmd, &f.From, "from", "only reports of this day or later")
	dateFlag(cmd, &f.To, "to", "only reports of this day or earlier")
}

func periodFlags(cmd *cobra.Command, p *workspace.Period) {
	dateFlag(cmd, &p.From, "from", "only what was coded on this day or later")
	dateFlag(cmd, &p.To, "to", "only what was coded on this day or earlier")
}

func requiredFlag(cmd *cobra.Command, name, usage string) *string {
	text := cmd.Flags().String(name, "", usage)
	_ = cmd.MarkFlagRequired(name) // fails only for a flag that does not exist
	return text
}

func countFlag(cmd *cobra.Command, name, usage string, targets ...*int) {
	cmd.Flags().Var(&parsed{kind: "N", parse: func(text string) error {
		count, err := strconv.ParseInt(text, 10, 32)
		if err != nil || count < 1 {
			return errors.New("use a whole number from 1")
		}
		for _, target := range targets {
			*target = int(count)
		}
		return nil
	}}, name, usage)
}

func amountFlag(cmd *cobra.Command, name, usage string, target *float64) {
	cmd.Flags().Var(&parsed{kind: "X", parse: func(text string) error {
		if amount, ok := new(big.Rat).SetString(text); ok {
			if *target, _ = amount.Float64(); *target > 0 {
				return nil
			}
		}
		return errors.New("use a number above 0, such as 0.2 or 1/5")
	}}, name, usage)
}
