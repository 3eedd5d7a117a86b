package exchange

import (
	"io"
	"iter"
	"os"

	"filippo.io/age"

	"icdesk/internal/table"
)

// ErrPassphrase says that an encrypted file needs Options.Passphrase, or another one.
var ErrPassphrase = table.ErrPassphrase

// IsEncrypted reports whether path is a file encrypted with age. It leaves a pipe unread.
func IsEncrypted(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := table.Open(path, "")
	if err != nil {
		return false
	}
	defer file.Close()
	return file.IsEncrypted()
}

// ReadEncrypted is Read for a file that IsEncrypted.
func ReadEncrypted(path string, o Options) iter.Seq2[Row, error] {
	return rowsOf(o, func(emit func(Row) bool) error {
		file, err := table.Open(path, o.codePage())
		if err != nil {
			return err
		}
		defer file.Close()
		if err := file.Decrypt(o.Passphrase); err != nil {
			return err
		}
		return readFile(file, o, emit)
	})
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
