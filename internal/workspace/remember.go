package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/zalando/go-keyring"

	"icdesk/internal/safefile"
	"icdesk/store"
)

const (
	keyringService = "ICDesk"
	// accountFile holds the random name of the workspace's keyring entry. Without it the keyring is never asked.
	accountFile = "keyring"
	// Long enough for a person to unlock the keyring, should it ask.
	keyringWait = 30 * time.Second
)

func keyringAccount(dir string) string {
	account, _ := os.ReadFile(filepath.Join(dir, accountFile))
	return string(account)
}

// askKeyring gives up on a keyring that does not answer.
func askKeyring(ask func() error) error {
	answer := make(chan error, 1)
	go func() { answer <- ask() }()
	select {
	case err := <-answer:
		return err
	case <-time.After(keyringWait):
		return errors.New("it does not answer")
	}
}

// OpenRemembered is Open with the passphrase in the system keyring. It calls ask if there is none, or an outdated one.
func OpenRemembered(dir, coder string, ask func() (string, error)) (*Workspace, error) {
	if account := keyringAccount(dir); account != "" {
		var remembered string
		if askKeyring(func() (err error) { remembered, err = keyring.Get(keyringService, account); return err }) == nil {
			w, err := Open(dir, coder, func() (string, error) { return remembered, nil })
			if !errors.Is(err, ErrWrongPassphrase) {
				return w, err
			}
		}
	}
	return Open(dir, coder, ask)
}

// Remembered reports whether the passphrase was put in a system keyring.
func (w *Workspace) Remembered() bool { return keyringAccount(w.dir) != "" }

// Remember puts the passphrase in this user's system keyring.
func (w *Workspace) Remember(passphrase string) error {
	if !w.Encrypted() {
		return store.ErrNotEncrypted
	}
	if err := w.CheckPassphrase(passphrase); err != nil {
		return err
	}
	account := keyringAccount(w.dir)
	if account == "" {
		account = rand.Text()
	}
	if err := askKeyring(func() error { return keyring.Set(keyringService, account, passphrase) }); err != nil {
		return fmt.Errorf("the passphrase was not remembered, because the system keyring is not available: %w", err)
	}
	return safefile.Write(filepath.Join(w.dir, accountFile), func(out io.Writer) error {
		_, err := io.WriteString(out, account)
		return err
	})
}

// StopRemembering takes the passphrase out of the system keyring.
func (w *Workspace) StopRemembering() error {
	account := keyringAccount(w.dir)
	if account == "" {
		return nil
	}
	err := askKeyring(func() error { return keyring.Delete(keyringService, account) })
	if err != nil && !errors.Is(err, keyring.ErrNotFound) {
		return fmt.Errorf("the passphrase is still remembered, because the system keyring is not available: %w", err)
	}
	return os.Remove(filepath.Join(w.dir, accountFile))
}
