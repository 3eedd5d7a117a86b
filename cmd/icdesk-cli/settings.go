package main

import (
	"errors"
	"fmt"
	"strings"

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
		o.Abbreviations = append(o.Abbreviations, classifier.Abbreviation{Short: short, Long: long})
		return nil
	}}, "abbreviation", "add or change an abbreviation; can be repeated")
	cmd.Flags().Var(&parsed{kind: "WORDS=CODE", parse: func(text string) error {
		at := strings.LastIndex(text, "=")
		if at < 0 {
			return errors.New("use a form like 'hot appendix=K35.80'")
		}
		o.Phrases = append(o.Phrases, classifier.Phrase{Text: text[:at], Code: report.Code(text[at+1:])})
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
	const absent = "there is no %q to remove; 'settings' alone lists what there is"
	for _, short := range o.dropAbbreviations {
		if !c.RemoveAbbreviation(short) {
			return fmt.Errorf(absent, short)
		}
	}
	for _, words := range o.dropPhrases {
		if !c.RemovePhrase(words) {
			return fmt.Errorf(absent, words)
		}
	}
	for _, a := range o.Abbreviations {
		c.PutAbbreviation(a)
	}
	for _, p := range o.Phrases {
		c.PutPhrase(p)
	}
	if err := w.SetCustoms(c); err != nil {
		return err
	}
	c = w.Customs()
	table := newTable(cmd.OutOrStdout())
	fmt.Fprintf(table, "care setting\t%s\n", c.Setting)
	for _, a := range c.Abbreviations {
		printRow(table, "abbreviation", a.Short, a.Long)
	}
	for _, p := range c.Phrases {
		printRow(table, "phrase", p.Text, string(p.Code))
	}
	return table.Flush()
}
