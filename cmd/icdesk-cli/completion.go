package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// addCompletions has the shell complete a command's arguments, and its subcommands', as their usage lines name them.
func addCompletions(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		addCompletions(sub)
	}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if kind := f.Value.Type(); kind != "string" && kind != "FILE" {
			_ = cmd.RegisterFlagCompletionFunc(f.Name, cobra.NoFileCompletions) // refused where the flag has its own
		}
	})
	places := placeholders(cmd)
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		place := ""
		if last := len(places) - 1; len(args) <= last || last >= 0 && strings.HasSuffix(places[last], "...") {
			place = places[min(len(args), last)]
		}
		switch {
		case strings.Contains(place, "FILE"):
			return nil, cobra.ShellCompDirectiveDefault
		case strings.Contains(place, "DIR"):
			return nil, cobra.ShellCompDirectiveFilterDirs
		case strings.Contains(place, "|"):
			return strings.Split(place, "|"), cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
}

// placeholders are the words of a usage line that stand for arguments: not flags, nor flags' values.
func placeholders(cmd *cobra.Command) (places []string) {
	words := strings.FieldsFunc(cmd.Use, func(r rune) bool { return strings.ContainsRune(" []()", r) })
	for i := 1; i < len(words); i++ {
		if name, isFlag := strings.CutPrefix(words[i], "-"); isFlag {
			if f := cmd.Flags().Lookup(strings.TrimPrefix(name, "-")); f == nil || f.NoOptDefVal == "" {
				i++
			}
		} else if words[i] != "|" {
			places = append(places, words[i])
		}
	}
	return places
}

// completeList completes a flag that takes several choices with commas between.
func completeList(cmd *cobra.Command, flag string, choices []string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) (more []string, _ cobra.ShellCompDirective) {
		chosen := typed[:strings.LastIndex(typed, ",")+1]
		for _, choice := range choices {
			if !slices.Contains(strings.Split(chosen, ","), choice) {
				more = append(more, chosen+choice)
			}
		}
		return more, cobra.ShellCompDirectiveNoFileComp
	})
}
