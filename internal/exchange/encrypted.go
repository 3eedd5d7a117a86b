package exchange

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"filippo.io/age"

	"icdesk/internal/table"
)

// ErrPassphrase says that an encrypted file needs Options.Passphrase, or another one.
var ErrPassphrase = table.ErrPassphrase

// EncryptedEnding follows the format's own in the name of an encrypted export.
const EncryptedEnding = ".age"

// FirstEncrypted returns the first of the files that needs a passphrase, if any does.
// In a folder it opens only those named as encrypted, and it leaves a pipe unread.
func FirstEncrypted(paths []string) string {
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
		case info.Mode().IsRegular() && isEncrypted(path):
			return path
		case info.IsDir():
			for _, entry := range listFolder(path, "", 0) {
				if entry.unread == nil && strings.EqualFold(filepath.Ext(entry.path), EncryptedEnding) && isEncrypted(entry.path) {
					return entry.path
				}
			}
		}
	}
	return ""
}

func isEncrypted(path string) bool {
	file, err := table.Open(path, table.Encoding{})
	if err != nil {
		return false
	}
	defer file.Close()
	return file.IsEncrypted()
}

// encrypted passes on whatever write writes, as an age file.
func encrypted(w io.Writer, passphrase string, write func(io.Writer) error) error {
	recipient, err := age.NewScryptRecipient(passphrase)
	if err != nil {
		return err
	}
	sealed, err := age.Encrypt(w, recipient)
	if err != nil {
		return err
	}
	if err := write(sealed); err != nil {
		return err // left unclosed, the stream cannot pass for a whole file
	}
	return sealed.Close()
}
