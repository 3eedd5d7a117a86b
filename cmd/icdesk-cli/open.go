package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"icdesk/internal/workspace"
)

const passphraseVariable = "ICDESK_PASSPHRASE"

// workspaceWork is a command's work on an open workspace.
type workspaceWork func(cmd *cobra.Command, w *workspace.Workspace, args []string) error

// inWorkspace gives a command its -w flag, and runs work with that workspace open.
func inWorkspace(cmd *cobra.Command, work workspaceWork) *cobra.Command {
	inOptionalWorkspace(cmd, work)
	_ = cmd.MarkFlagRequired("workspace")
	return cmd
}

// inOptionalWorkspace is inWorkspace for a command that can make do with the built-in code book.
func inOptionalWorkspace(cmd *cobra.Command, work workspaceWork) *cobra.Command {
	dir := cmd.Flags().StringP("workspace", "w", "", "the workspace's folder")
	_ = cmd.MarkFlagDirname("workspace")
	cmd.RunE = run(func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("workspace") {
			return work(cmd, workspace.WithoutHistory(), args)
		}
		w, err := workspace.Open(*dir, coder(cmd), func() (string, error) { return passphrase("Passphrase") })
		if err != nil {
			return err
		}
		return errors.Join(work(cmd, w, args), w.Close())
	})
	return cmd
}

func coder(cmd *cobra.Command) string { return cmd.Flag("coder").Value.String() }

func passphrase(prompt string) (string, error) { return secret(passphraseVariable, prompt) }

func newPassphrase() (string, error) { return newSecret(passphraseVariable, "New passphrase") }

// secret comes from an environment variable, else from a prompt.
func secret(variable, prompt string) (string, error) {
	if given := os.Getenv(variable); given != "" {
		return given, nil
	}
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return "", fmt.Errorf("a passphrase is needed: set %s, or run this in a terminal", variable)
	}
	fmt.Fprint(os.Stderr, prompt+": ")
	defer fmt.Fprintln(os.Stderr)
	typed, err := term.ReadPassword(int(os.Stdin.Fd()))
	return string(typed), err
}

func newSecret(variable, prompt string) (string, error) {
	first, err := secret(variable, prompt)
	if err != nil {
		return "", err
	}
	second, err := secret(variable, "The same again")
	if err == nil && first != second {
		err = errors.New("the two passphrases differ")
	}
	return first, err
}
