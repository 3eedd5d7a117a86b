package workspace

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"icdesk/store"
)

// The actions on a workspace's keys.
const (
	PassphraseChanged Action = "change passphrase"
	Recovered         Action = "recover"
	KeyRenewed        Action = "replace recovery key"
	KeyConfirmed      Action = "confirm recovery key"
)

const keySavedDocument store.Document[bool] = "recovery key saved"

func checkNewPassphrase(passphrase string) error {
	if utf8.RuneCountInString(passphrase) < MinPassphrase {
		return fmt.Errorf("a passphrase needs at least %d characters", MinPassphrase)
	}
	return nil
}

// CheckPassphrase returns ErrWrongPassphrase for any but the workspace's. It unlocks an idle window.
func (w *Workspace) CheckPassphrase(passphrase string) error {
	return w.store.Check(store.Passphrase(func() (string, error) { return passphrase, nil }))
}

// ChangePassphrase replaces the passphrase, also in the automatic backups and where it is remembered.
// The caller has made sure of the present one, by opening the workspace just now or by CheckPassphrase.
func (w *Workspace) ChangePassphrase(passphrase string) error {
	return w.setPassphrase(PassphraseChanged, passphrase)
}

// Recover opens a workspace with its recovery key, and gives it a new passphrase. The key stays valid.
func Recover(dir, coder, recoveryKey, passphrase string) (*Workspace, error) {
	if err := checkNewPassphrase(passphrase); err != nil {
		return nil, err
	}
	w, err := open(dir, coder, store.RecoveryKey(recoveryKey))
	if err != nil {
		return nil, err
	}
	if err := w.setPassphrase(Recovered, passphrase); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

func (w *Workspace) setPassphrase(action Action, passphrase string) error {
	if err := checkNewPassphrase(passphrase); err != nil {
		return err
	}
	if err := w.changeKeys(action, func(tx *store.Tx) error { return tx.SetPassphrase(passphrase) }); err != nil {
		return err
	}
	if w.Remembered() {
		_ = w.Remember(passphrase) // an outdated one only leads to the prompt
	}
	return nil
}

// changeKeys leaves no copy of the old key behind. What it cannot clear now, the next opening or backup does.
func (w *Workspace) changeKeys(action Action, change func(*store.Tx) error) error {
	err := w.store.Update(func(tx *store.Tx) error {
		return errors.Join(change(tx), outdateBackups(tx), tx.Record(w.entry(action)))
	})
	if err == nil {
		_ = w.clearLeftovers(w.open)
	}
	return err
}

// FirstRecoveryKey is the key of a workspace that Create has just made; else it is empty. It is kept nowhere.
func (w *Workspace) FirstRecoveryKey() string { return string(w.firstKey) }

// RenewRecoveryKey returns a new recovery key, to be shown once. The old one stops working.
func (w *Workspace) RenewRecoveryKey() (string, error) {
	var key store.RecoveryKey
	err := w.changeKeys(KeyRenewed, func(tx *store.Tx) (err error) {
		key, err = tx.RenewRecoveryKey()
		return errors.Join(err, keySavedDocument.Save(tx, false))
	})
	return string(key), err
}

// ConfirmRecoveryKey notes that the user has saved the key, if it is the right one.
func (w *Workspace) ConfirmRecoveryKey(key string) error {
	if err := w.store.Check(store.RecoveryKey(key)); err != nil {
		return err
	}
	return w.store.Update(func(tx *store.Tx) error {
		return errors.Join(keySavedDocument.Save(tx, true), tx.Record(w.entry(KeyConfirmed)))
	})
}

// RecoveryKeyUnsaved reports whether there is a recovery key that nobody has confirmed as saved.
func (w *Workspace) RecoveryKeyUnsaved() (unsaved bool, err error) {
	err = w.store.View(func(tx *store.Tx) error {
		saved, err := keySavedDocument.Load(tx)
		unsaved = w.Encrypted() && !saved
		return err
	})
	return unsaved, err
}
