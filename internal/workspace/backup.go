package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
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

// Verification is what Verify found.
type Verification struct {
	store.Census
	Backups int      // the automatic backups that are sound
	Remarks []string // what was damaged and has been dropped, which is no loss
}

func (v Verification) String() string {
	return fmt.Sprintf("The workspace is sound. Reports: %d. Audit entries: %d. Automatic backups: %d.\nThe audit trail ends in the hash %x",
		v.Reports, v.Entries, v.Backups, v.Hash)
}

// Verify reads the whole store, its audit chain and the automatic backups. A damaged store gives ErrDamaged.
func (w *Workspace) Verify(ctx context.Context, progress Progress) (v Verification, err error) {
	const storeShare = 0.7
	if v.Census, err = w.store.Verify(ctx, stretch(progress, 0, storeShare)); err != nil {
		return v, err
	}
	// The search index is checked whenever it is opened.
	for _, name := range []string{modelCache, confidenceCache} {
		err := w.store.ReadCache(name, func(r io.Reader) error { _, err := io.Copy(io.Discard, r); return err })
		if err != nil && !errors.As(err, new(*fs.PathError)) && os.Remove(w.store.Path(name)) == nil {
			v.Remarks = append(v.Remarks, name+" was damaged, and will be rebuilt")
		}
	}
	w.backingUp.Lock()
	defer w.backingUp.Unlock()
	plan, _ := readBackupPlan(w.dir)
	backups := backupsIn(plan.own(w.dir).folders(w.dir)...)
	for i, backup := range backups {
		switch err := w.store.CheckBackup(ctx, backup.Path); {
		case err == nil:
			v.Backups++
		case (errors.Is(err, store.ErrDamagedBackup) || errors.Is(err, store.ErrNotBackup)) && os.Remove(backup.Path) == nil:
			v.Remarks = append(v.Remarks, "the automatic backup "+backup.Path+" was damaged, and has been deleted")
		default:
			return v, err
		}
		progress(storeShare + (1-storeShare)*float64(i+1)/float64(len(backups)))
	}
	return v, nil
}
