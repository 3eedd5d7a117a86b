package main

import (
	"strings"

	"github.com/spf13/cobra"
)

// addGroup lists commands under one heading of the help, in the order given.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		if cmd.Example == "" {
			cmd.Example = examplesOf(cmd.Commands())
		}
		addCompletions(cmd)
	}
	root.AddCommand(commands...)
}

func examplesOf(commands []*cobra.Command) string {
	return strings.Join(convert(commands, func(cmd *cobra.Command) string { return cmd.Example }), "\n")
}
