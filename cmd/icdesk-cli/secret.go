package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"icdesk/internal/exchange"
)

// filePassphraseVariable is not the workspace's, because a file's passphrase is shared with others.
const filePassphraseVariable = "ICDESK_FILE_PASSPHRASE"

// filePassphrase is asked for only if one of the files, or a file in one of the folders, is encrypted.
func filePassphrase(paths []string) (string, error) {
	path := exchange.FirstEncrypted(paths)
	if path == "" {
		return "", nil
	}
	passphrase, err := secret(filePassphraseVariable, "Passphrase of "+printable(path))
	if err != nil {
		return "", fmt.Errorf("%s is encrypted; %w", path, err)
	}
	return passphrase, nil
}

func newFilePassphrase() (string, error) {
	return newSecret(filePassphraseVariable, "Passphrase for the file")
}

const (
	passphraseVariable    = "ICDESK_PASSPHRASE"
	newPassphraseVariable = "ICDESK_NEW_PASSPHRASE"
	recoveryKeyVariable   = "ICDESK_RECOVERY_KEY"
)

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
