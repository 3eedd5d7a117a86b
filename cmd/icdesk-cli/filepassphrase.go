package main

// filePassphraseVariable is not the workspace's, because a file's passphrase is shared with others.
const filePassphraseVariable = "ICDESK_FILE_PASSPHRASE"

func filePassphrase(prompt string) (string, error) { return secret(filePassphraseVariable, prompt) }

func newFilePassphrase() (string, error) {
	return newSecret(filePassphraseVariable, "Passphrase for the file")
}
