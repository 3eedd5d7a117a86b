package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

type exportOptions struct {
	workspace.ExportOptions
	output string
}

func exportCommand() *cobra.Command {
	var o exportOptions
	cmd := &cobra.Command{
		Use:     "export -w DIR",
		Short:   "Write reports with their codes",
		Example: "  icdesk-cli export -w radiology --status final --from 2026-03-01 -o march.xlsx\n  icdesk-cli export -w radiology --status new -o batch.jsonl.age",
		Args:    cobra.NoArgs,
	}
	choiceFlag(cmd, &o.Format, "format", exchange.Formats, "the format, else the one that the file's name ends in, else jsonl")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "the file to write (default: standard output)")
	cmd.Flags().BoolVar(&o.WithoutText, "without-text", false, "leave out the reports' text")
	cmd.Flags().BoolVar(&o.Encrypt, "encrypt", false, "encrypt with a passphrase from "+filePassphraseVariable+" or a prompt; implied by a name that ends in .age")
	filterFlags(cmd, &o.Filter)
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error { return runExport(cmd, w, o) })
}

func runExport(cmd *cobra.Command, w *workspace.Workspace, o exportOptions) (err error) {
	name, sealed := strings.CutSuffix(strings.ToLower(o.output), workspace.EncryptedEnding)
	if o.Encrypt = o.Encrypt || sealed; o.Encrypt {
		if o.Passphrase, err = newFilePassphrase(); err != nil {
			return err
		}
	}
	if o.Format == "" {
		ending := strings.TrimPrefix(filepath.Ext(name), ".")
		if o.Format, err = choose(ending, exchange.Formats); err != nil {
			o.Format = exchange.Formats[0]
		}
	}
	if o.output == "" {
		progress, finish := barBesideResults("Exporting")
		defer finish()
		_, err := w.Export(cmd.Context(), cmd.OutOrStdout(), o.ExportOptions, progress)
		return err
	}
	progress, finish := progressBar("Exporting")
	written, err := w.ExportFile(cmd.Context(), o.output, o.ExportOptions, progress)
	finish()
	if err == nil {
		tell(cmd, "Wrote %s as %s. Reports: %d.", o.output, o.Format, written)
	}
	return err
}
