package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"filippo.io/age"
)

const (
	ageSignature = "age-encryption.org/"
	// maxWorkFactor is four times age's own, and keeps a file from asking for more than 1 GB of memory.
	maxWorkFactor = 20
)

// ErrPassphrase says that an encrypted file came without its passphrase, or with another.
var ErrPassphrase = errors.New("it needs the passphrase that it was exported with")

// IsEncrypted reports whether the file is encrypted with age.
func (f *File) IsEncrypted() bool {
	start, _ := io.ReadAll(io.LimitReader(f.Bytes(), int64(len(ageSignature))))
	return bytes.Equal(start, []byte(ageSignature))
}

// Decrypt makes an encrypted file read as its content. None of that reaches the disk.
func (f *File) Decrypt(passphrase string) error {
	identity, err := age.NewScryptIdentity(passphrase)
	if err != nil {
		return fmt.Errorf("%s is encrypted; %w", f.Name, ErrPassphrase)
	}
	identity.SetMaxWorkFactor(maxWorkFactor)
	content, size, err := age.DecryptReaderAt(f.content, f.size, identity)
	if _, wrong := errors.AsType[*age.NoIdentityMatchError](err); wrong {
		return fmt.Errorf("%s does not open with this passphrase; %w", f.Name, ErrPassphrase)
	}
	if err == nil { // so that damage further on is met before any of the content is used
		_, err = io.Copy(io.Discard, io.NewSectionReader(content, 0, size))
	}
	if err != nil {
		return fmt.Errorf("%s is damaged or incomplete; copy or export it again (%w)", f.Name, err)
	}
	f.content, f.size = content, size
	return nil
}
