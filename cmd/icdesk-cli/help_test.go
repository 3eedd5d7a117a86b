package main

import (
	"errors"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, sub := range cmd.Commands() {
		eachCommand(sub, visit)
	}
}

func TestEveryCommandHasAnExampleThatItAccepts(t *testing.T) {
	eachCommand(rootCommand(), func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()+" ") {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Example) {
			if _, args, found := strings.Cut(line, "icdesk-cli "); found {
				if err := parseOnly(args); err != nil {
					t.Errorf("%s: %v", strings.TrimSpace(line), err)
				}
			}
		}
	})
}

var shellWord = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)

// parseOnly checks a command line's usage, and does none of its work.
func parseOnly(line string) error {
	var args []string
	for _, word := range shellWord.FindAllString(line, -1) {
		if word == "|" || word == ">" || word == "#" {
			break
		}
		args = append(args, strings.Trim(word, `"'`))
	}
	root, reached := rootCommand(), errors.New("reached the work")
	eachCommand(root, func(cmd *cobra.Command) {
		if !cmd.HasSubCommands() {
			cmd.RunE = func(*cobra.Command, []string) error { return reached }
		}
	})
	root.SetArgs(args)
	root.SetOut(io.Discard)
	if err := root.Execute(); !errors.Is(err, reached) {
		return err
	}
	return nil
}

func TestEveryCommandIsUnderAHeadingAndInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range rootCommand().Commands() {
		if !strings.Contains(string(manual), "`"+cmd.Name()+"`") {
			t.Errorf("docs/cli.md does not list %s", cmd.Name())
		}
		if cmd.GroupID == "" {
			t.Errorf("%s is in no group", cmd.Name())
		}
	}
}
