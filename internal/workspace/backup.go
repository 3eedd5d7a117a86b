package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"icdesk/internal/safefile"
	"icdesk/store"
)

// The actions on backups.
const (
	BackedUp Action = "back up"
	Restored Action = "restore"
)

// BackupEnding is the usual ending of a backup's name.
const BackupEnding = ".icdesk-backup"

// Backup writes the whole workspace to one file, sealed like the store. It replaces no file but an earlier backup.
func (w *Workspace) Backup(ctx context.Context, path string, progress Progress) error {
	if safefile.Same(filepath.Dir(path), w.dir) {
		return fmt.Errorf("%s would be lost with the workspace; choose a place outside its folder", path)
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !store.IsBackup(path) {
		return fmt.Errorf("%s exists and is no backup; choose another name", path)
	}
	if err := w.writeBackup(ctx, path, progress); err != nil {
		return err
	}
	// A full disk is when a backup is needed most, so it does not wait on its entry.
	_ = w.store.Update(func(tx *store.Tx) error { return tx.Record(w.entry(BackedUp)) })
	return nil
}

func (w *Workspace) writeBackup(ctx context.Context, path string, progress Progress) error {
	return safefile.Write(path, func(out io.Writer) error { return w.store.Backup(ctx, out, progress) })
}

// Restoration says which backup to restore, and where.
type Restoration struct {
	File, Dir string // the folder must be new or empty
	Coder     string
	// Passphrase is called only if one is needed. It gives the backup's or, with a RecoveryKey, a new one.
	Passphrase  func() (string, error)
	RecoveryKey string
}

// Restore makes a workspace from a backup, whole or not at all. Its first opening fits the model.
func Restore(ctx context.Context, r Restoration, progress Progress) error {
	actor := &Workspace{}
	actor.SetCoder(r.Coder)
	record := func(tx *store.Tx) error { return tx.Record(actor.entry(Restored)) }
	if r.RecoveryKey == "" {
		return store.Restore(ctx, r.File, r.Dir, store.Passphrase(r.Passphrase), record, progress)
	}
	passphrase, err := r.Passphrase()
	if err == nil {
		err = checkNewPassphrase(passphrase)
	}
	if err != nil {
		return err
	}
	return store.Restore(ctx, r.File, r.Dir, store.RecoveryKey(r.RecoveryKey), func(tx *store.Tx) error {
		return errors.Join(record(tx), tx.SetPassphrase(passphrase), outdateBackups(tx), tx.Record(actor.entry(Recovered)))
	}, progress)
}
