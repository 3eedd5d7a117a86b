package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func codebookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "codebook",
		Short: "Import, list and search code books",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return errors.New("name a subcommand") },
	}
	cmd.AddCommand(codebookImportCommand(), codebookListCommand(), codebookDefaultCommand(), codebookSearchCommand())
	return cmd
}

func codebookImportCommand() *cobra.Command {
	var o workspace.EditionOptions
	cmd := &cobra.Command{
		Use:     "import -w DIR FILE...",
		Short:   "Load a publisher's files, zipped or not",
		Example: "  icdesk-cli codebook import -w radiology icd10cm-table-and-index-2026.zip",
		Args:    cobra.MinimumNArgs(1),
	}
	cmd.Flags().StringVar(&o.Name, "edition", "", "the edition's name, where the files do not give it")
	dateFlag(cmd, &o.From, "from", "the edition's first day in force")
	dateFlag(cmd, &o.To, "to", "the edition's last day in force")
	cmd.Flags().StringVar(&o.Encoding, string(exchange.EncodingOption), "", "a list's code page, such as windows-1251")
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, paths []string) error {
		spin := startSpinner("Reading the edition")
		result, err := w.ImportEdition(cmd.Context(), paths, o)
		spin.finish()
		for _, loaded := range result.Loaded {
			fmt.Fprintln(cmd.OutOrStdout(), printable(loaded))
		}
		if len(result.Skipped) > 0 {
			tell(cmd, "%s", result.NotNeeded())
		}
		if len(result.Affected) > 0 {
			fmt.Fprintf(cmd.OutOrStdout(), "Open reports that it applies to: %d\n", len(result.Affected))
		}
		for _, a := range result.Affected {
			fmt.Fprintln(cmd.OutOrStdout(), " ", printable(a.ID), a.Date)
			for _, finding := range a.Errors {
				fmt.Fprintln(cmd.OutOrStdout(), "   ", printable(finding.String()))
			}
		}
		return err
	})
}

func codebookListCommand() *cobra.Command {
	return inOptionalWorkspace(&cobra.Command{
		Use:     "list [-w DIR]",
		Short:   "List the loaded editions",
		Example: "  icdesk-cli codebook list -w radiology",
		Args:    cobra.NoArgs,
	}, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error {
		for _, book := range w.Shelf().Books() {
			fmt.Fprintln(cmd.OutOrStdout(), printable(book.Describe()))
		}
		return nil
	})
}

func codebookDefaultCommand() *cobra.Command {
	return inWorkspace(&cobra.Command{
		Use:     "default -w DIR EDITION",
		Short:   "Choose the edition for undated and uncovered reports",
		Example: `  icdesk-cli codebook default -w radiology "ICD-10-CM FY2026"`,
		Args:    cobra.ExactArgs(1),
	}, func(_ *cobra.Command, w *workspace.Workspace, args []string) error {
		return w.SetDefaultEdition(args[0])
	})
}

func codebookSearchCommand() *cobra.Command {
	var on report.Report
	cmd := &cobra.Command{
		Use:     "search [-w DIR] WORDS...",
		Short:   "Find codes by code, title, synonym or misspelling",
		Example: "  icdesk-cli codebook search acute apendicitis",
		Args:    cobra.MinimumNArgs(1),
	}
	dateFlag(cmd, &on.Date, "date", "search the edition in force on this day")
	top := cmd.Flags().Uint("top", 20, "how many codes to list")
	return inOptionalWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, words []string) error {
		entries, err := w.SearchCodes(w.Book(on), strings.Join(words, " "), int(*top))
		for _, entry := range entries {
			if entry.Title != "" {
				fmt.Fprintf(cmd.OutOrStdout(), "%-9s %s\n", printable(string(entry.Code)), printable(entry.Title))
			}
		}
		return err
	})
}
