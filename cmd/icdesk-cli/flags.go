package main

import (
	"errors"
	"fmt"
	"slices"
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
	cmd.Flags().Var(&parsed{kind: "names", parse: func(text string) error {
		for name := range strings.SplitSeq(text, ",") {
			status, err := choose(name, report.Statuses)
			if err != nil {
				return err
			}
			f.Statuses = append(f.Statuses, status)
		}
		return nil
	}}, "status", "only reports with these statuses: "+strings.Join(names(report.Statuses), ","))
	completeList(cmd, "status", names(report.Statuses))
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
