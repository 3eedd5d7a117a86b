package main

import (
	"fmt"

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
