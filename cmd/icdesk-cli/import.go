package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

func importCommand() *cobra.Command {
	var o exchange.Options
	cmd := &cobra.Command{
		Use:     "import -w DIR FILE...",
		Short:   "Add reports: coded ones become history, the others join the queue",
		Example: "  icdesk-cli import -w radiology coded-2025.csv new-reports.jsonl",
		Args:    cobra.MinimumNArgs(1),
	}
	readFlags(cmd, &o)
	cmd.Flags().BoolVar(&o.FinalCodes, "final-codes", false, "take the diagnosis codes in HL7, FHIR and CDA as history, not as provisional")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, paths []string) error {
		return runImport(cmd, w, paths, o)
	})
}

func runImport(cmd *cobra.Command, w *workspace.Workspace, paths []string, o exchange.Options) error {
	progress, finish := progressBar("Importing")
	result, err := w.Import(cmd.Context(), paths, o, progress)
	finish()
	for _, refusal := range slices.Concat(result.Remarks, result.Refused) {
		tell(cmd, "%s", refusal)
	}
	tell(cmd, "%s.", result)
	if err == nil && len(result.Refused) > 0 {
		err = errors.New("not everything was imported")
	}
	return err
}
