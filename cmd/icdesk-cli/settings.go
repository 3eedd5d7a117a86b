package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"icdesk/classifier"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

type settingsOptions struct {
	workspace.Customs              // to set
	dropAbbreviations, dropPhrases []string
}

func settingsCommand() *cobra.Command {
	var o settingsOptions
	cmd := &cobra.Command{
		Use:   "settings -w DIR",
		Short: "Show or change the care setting, and your own abbreviations and phrases",
		Example: "  icdesk-cli settings -w ward --care-setting inpatient --abbreviation 'CAP=community-acquired pneumonia'\n" +
			"  icdesk-cli settings -w ward --phrase 'hot appendix=K35.80' --remove-abbreviation CAP",
		Args: cobra.NoArgs,
	}
	choiceFlag(cmd, &o.Setting, "care-setting", report.CareSettings, "which guidelines apply")
	cmd.Flags().Var(&parsed{kind: "SHORT=LONG", parse: func(text string) error {
		short, long, found := strings.Cut(text, "=")
		if !found {
			return errors.New("use a form like 'CAP=community-acquired pneumonia'")
		}
		o.Abbreviations = append(o.Abbreviations, classifier.Abbreviation{Short: strings.TrimSpace(short), Long: strings.TrimSpace(long)})
		return nil
	}}, "abbreviation", "add or change an abbreviation; can be repeated")
	cmd.Flags().Var(&parsed{kind: "WORDS=CODE", parse: func(text string) error {
		at := strings.LastIndex(text, "=")
		if at < 0 {
			return errors.New("use a form like 'hot appendix=K35.80'")
		}
		o.Phrases = append(o.Phrases, classifier.Phrase{Text: strings.TrimSpace(text[:at]), Code: report.Code(text[at+1:])})
		return nil
	}}, "phrase", "add or change a phrase; can be repeated")
	cmd.Flags().StringArrayVar(&o.dropAbbreviations, "remove-abbreviation", nil, "remove the abbreviation with this `SHORT` form")
	cmd.Flags().StringArrayVar(&o.dropPhrases, "remove-phrase", nil, "remove the phrase with these `WORDS`")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error { return runSettings(cmd, w, o) })
}

func runSettings(cmd *cobra.Command, w *workspace.Workspace, o settingsOptions) error {
	c := w.Customs()
	if o.Setting != "" {
		c.Setting = o.Setting
	}
	var errs [2]error
	c.Abbreviations, errs[0] = revised(c.Abbreviations, o.Abbreviations, o.dropAbbreviations, func(a classifier.Abbreviation) string { return a.Short })
	c.Phrases, errs[1] = revised(c.Phrases, o.Phrases, o.dropPhrases, func(p classifier.Phrase) string { return p.Text })
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	if err := w.SetCustoms(c); err != nil {
		return err
	}
	c = w.Customs()
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "care setting\t%s\n", c.Setting)
	for _, a := range c.Abbreviations {
		fmt.Fprintf(table, "abbreviation\t%s\t%s\n", printable(a.Short), printable(a.Long))
	}
	for _, p := range c.Phrases {
		fmt.Fprintf(table, "phrase\t%s\t%s\n", printable(p.Text), printable(string(p.Code)))
	}
	return table.Flush()
}

// revised drops the items with the given names, and adds the new ones in place of their namesakes.
func revised[T any](items, added []T, dropped []string, name func(T) string) ([]T, error) {
	without := func(unwanted string) []T {
		return slices.DeleteFunc(items, func(item T) bool { return strings.EqualFold(name(item), unwanted) })
	}
	for _, unwanted := range dropped {
		before := len(items)
		if items = without(unwanted); len(items) == before {
			return nil, fmt.Errorf("there is no %q to remove; 'settings' alone lists what there is", unwanted)
		}
	}
	for _, item := range added {
		items = append(without(name(item)), item)
	}
	return items, nil
}
