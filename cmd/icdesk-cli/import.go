package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"icdesk/internal/exchange"
	"icdesk/internal/safefile"
	"icdesk/internal/workspace"
)

type importOptions struct {
	exchange.Options
	dryRun  bool
	refused string
}

func importCommand() *cobra.Command {
	var o importOptions
	cmd := &cobra.Command{
		Use:     "import -w DIR FILE...",
		Short:   "Add reports: coded ones become history, the others join the queue",
		Example: "  icdesk-cli import -w radiology coded-2025.csv new-reports.jsonl\n  icdesk-cli import -w radiology --dry-run --refused to-correct.csv week.xlsx",
		Args:    cobra.MinimumNArgs(1),
	}
	readFlags(cmd, &o.Options)
	cmd.Flags().BoolVar(&o.FinalCodes, "final-codes", false, "take the diagnosis codes in HL7, FHIR and CDA as history, not as provisional")
	cmd.Flags().BoolVar(&o.dryRun, "dry-run", false, "tell what would happen, and change nothing")
	cmd.Flags().StringVar(&o.refused, "refused", "", "save the refused rows with their reasons to this file, to correct and import again")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, paths []string) error {
		return runImport(cmd, w, paths, o)
	})
}

func runImport(cmd *cobra.Command, w *workspace.Workspace, paths []string, o importOptions) (err error) {
	if slices.ContainsFunc(paths, func(path string) bool { return safefile.Same(path, o.refused) }) {
		return fmt.Errorf("the refused rows would replace %s, which is being imported; name another file", o.refused)
	}
	if o.Passphrase, err = filePassphrase(paths); err != nil {
		return err
	}
	var result workspace.ImportResult
	progress, finish := progressBar("Importing")
	if o.dryRun {
		result, err = w.TryImport(cmd.Context(), paths, o.Options, 0, progress)
	} else {
		result, err = w.Import(cmd.Context(), paths, o.Options, progress)
	}
	finish()
	for _, refusal := range slices.Concat(result.Remarks, result.Refused) {
		tell(cmd, "%s", refusal)
	}
	tell(cmd, "%s.", result)
	if o.dryRun {
		tell(cmd, "This was a dry run; nothing has changed.")
	} else if result.Conflicts > 0 {
		tell(cmd, "Where a row differs from a coder's work, that work stays until someone chooses; see 'icdesk-cli conflicts'.")
	}
	if err == nil && len(result.Refused)+result.Conflicts > 0 {
		err = errors.New("not everything was imported")
	}
	if o.refused != "" {
		written, saveErr := result.SaveRefused(o.refused)
		if err = errors.Join(err, saveErr); written != nil {
			tell(cmd, "The refused rows are in %s, not encrypted.", strings.Join(written, ", "))
		}
	}
	return err
}
