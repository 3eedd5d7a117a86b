package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"icdesk/store"
)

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
	for _, name := range []string{modelCache, phrasebookCache, confidenceCache} {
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
