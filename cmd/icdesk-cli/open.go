package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"icdesk/internal/workspace"
)

const (
	passphraseVariable    = "ICDESK_PASSPHRASE"
	newPassphraseVariable = "ICDESK_NEW_PASSPHRASE"
	recoveryKeyVariable   = "ICDESK_RECOVERY_KEY"
)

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
		w, err := openWorkspace(cmd, *dir)
		if err == nil {
			err = work(cmd, w, args)
			backUpIfDue(cmd, w)
			err = errors.Join(err, w.Close())
		}
		return withWayBack(err, *dir)
	})
	return cmd
}

// openWorkspace takes the passphrase from the environment, else the system keyring, else a prompt.
func openWorkspace(cmd *cobra.Command, dir string) (*workspace.Workspace, error) {
	if os.Getenv(passphraseVariable) != "" {
		return workspace.Open(dir, coder(cmd), passphrase)
	}
	return workspace.OpenRemembered(dir, coder(cmd), passphrase)
}

func coder(cmd *cobra.Command) string { return cmd.Flag("coder").Value.String() }

func passphrase() (string, error) { return secret(passphraseVariable, "Passphrase") }

func newPassphrase(variable string) (string, error) { return newSecret(variable, "New passphrase") }

// secret comes from an environment variable, else from a prompt.
func secret(variable, prompt string) (string, error) {
	if given := os.Getenv(variable); given != "" {
		return given, nil
	}
	input := int(os.Stdin.Fd())
	if !term.IsTerminal(input) {
		return "", fmt.Errorf("a passphrase or key is needed: set %s, or run this in a terminal", variable)
	}
	// In raw mode Ctrl+C is a key, so it ends the prompt and the echo comes back.
	before, err := term.MakeRaw(input)
	if err != nil {
		return "", err
	}
	typed, err := term.NewTerminal(keyboard{os.Stderr}, "").ReadPassword(prompt + ": ")
	if errors.Is(err, io.EOF) {
		err = context.Canceled
	}
	return typed, errors.Join(err, term.Restore(input, before))
}

// keyboard reads a byte at a time, so that what is typed ahead is left for the next prompt.
type keyboard struct{ io.Writer }

func (keyboard) Read(p []byte) (int, error) { return os.Stdin.Read(p[:1]) }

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
