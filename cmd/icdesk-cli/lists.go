package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"icdesk/classifier"
	"icdesk/internal/workspace"
)

func listsCommand() *cobra.Command {
	var kind workspace.ListKind
	var encoding string
	action := func(name, more, short string, work workspaceWork) *cobra.Command {
		return inWorkspace(&cobra.Command{
			Use: fmt.Sprintf("%s -w DIR %s%s", name, strings.Join(names(workspace.ListKinds), "|"), more), Short: short,
			Example: fmt.Sprintf("  icdesk-cli lists %s -w triage %s%s", name, workspace.KeywordList, strings.Replace(more, "FILE", "keywords.csv", 1)),
			Args: cobra.MatchAll(cobra.ExactArgs(1+len(strings.Fields(more))), func(_ *cobra.Command, args []string) (err error) {
				kind, err = choose(args[0], workspace.ListKinds)
				return err
			}),
		}, work)
	}
	load := action("load", " FILE", "Replace a list by the one in a CSV or Excel file", func(cmd *cobra.Command, w *workspace.Workspace, args []string) error {
		err := w.LoadList(kind, args[1], encoding)
		if err == nil {
			tell(cmd, "The %s list now has %d entries.", kind, w.ListLength(kind))
		}
		return err
	})
	load.Flags().StringVar(&encoding, "encoding", "", "the file's encoding, such as windows-1252")
	cmd := &cobra.Command{Use: "lists", Short: "Load, show or clear your keywords, term rules and body regions", Args: cobra.NoArgs}
	cmd.RunE = func(*cobra.Command, []string) error { return errors.New("name one of load, show and clear") }
	cmd.AddCommand(load,
		action("show", "", "Print a list as CSV", func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error {
			return w.WriteList(cmd.OutOrStdout(), kind)
		}),
		action("clear", "", "Empty a list", func(_ *cobra.Command, w *workspace.Workspace, _ []string) error { return w.ClearList(kind) }))
	return cmd
}

// tellOfEmptyLists explains ahead why a method will suggest nothing, or why the rules will change nothing.
func tellOfEmptyLists(cmd *cobra.Command, w *workspace.Workspace, o classifier.Options) {
	note := func(kind workspace.ListKind, needed bool) {
		if needed && w.ListLength(kind) == 0 {
			tell(cmd, "The %s list is empty. Fill it with 'lists load -w DIR %s FILE'.", kind, kind)
		}
	}
	note(workspace.KeywordList, o.Method == classifier.Keyword || o.Method == classifier.Hybrid)
	note(workspace.TermRuleList, o.TermRules)
}
