package main

import (
	"github.com/spf13/cobra"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

type initOptions struct {
	settings   workspace.Settings
	protection workspace.Protection
	setting    report.CareSetting
}

func initCommand() *cobra.Command {
	o := initOptions{setting: report.CareSettings[0], settings: workspace.Settings{
		Language: analysis.Languages[0], Profile: workspace.Profiles[0], Classification: codebook.Classifications[0],
	}}
	cmd := &cobra.Command{
		Use:     "init DIR",
		Short:   "Create a workspace",
		Example: "  icdesk-cli init radiology\n  icdesk-cli init deaths --language es --profile death-certificate --codebook icd10",
		Args:    cobra.ExactArgs(1),
		RunE:    run(func(cmd *cobra.Command, args []string) error { return runInit(cmd, args[0], o) }),
	}
	choiceFlag(cmd, &o.settings.Language, "language", analysis.Languages, "the reports' language")
	choiceFlag(cmd, &o.settings.Profile, "profile", workspace.Profiles, "the kind of text")
	choiceFlag(cmd, &o.settings.Classification, "codebook", codebook.Classifications, "the classification")
	choiceFlag(cmd, &o.setting, "setting", report.CareSettings, "the care setting, which decides how an uncertain diagnosis is coded")
	cmd.Flags().BoolVar(&o.protection.NoEncryption, "no-encryption", false, "store the reports readable, without a passphrase")
	return cmd
}

func runInit(cmd *cobra.Command, dir string, o initOptions) (err error) {
	if !o.protection.NoEncryption {
		if o.protection.Passphrase, err = newPassphrase(passphraseVariable); err != nil {
			return err
		}
	}
	w, err := workspace.CreateFor(o.setting, dir, o.settings, o.protection, coder(cmd))
	if err != nil {
		return err
	}
	if w.Encrypted() {
		showRecoveryKey(cmd, w.FirstRecoveryKey())
	}
	tell(cmd, "Created %s. Code book: %s.", dir, w.Shelf().Default().Name)
	if o.settings.TakesComplaints() {
		tell(cmd, "Load your list of presenting complaints, as CSV or Excel, with 'codebook import'.")
	} else if o.settings.Profile == workspace.TriageProfile {
		tell(cmd, "For your own list of presenting complaints in place of ICD codes, create it with --codebook none.")
	}
	if page := o.settings.Classification.PublisherPage(); page != "" {
		tell(cmd, "That has titles only. Get your edition from %s and load it with 'codebook import'.", page)
	}
	return w.Close()
}
