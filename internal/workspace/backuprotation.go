package workspace

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"icdesk/internal/safefile"
	"icdesk/store"
)

// BackupDays is for how many days of work the last automatic backup is kept.
const BackupDays = 5

const (
	windowBackupEvery = time.Hour
	scriptBackupEvery = 24 * time.Hour
	backupLookEvery   = 2 * time.Minute
	never             = time.Duration(math.MaxInt64)
)

// An automatic backup is named after its era. Erasing, or changing a key, starts another in the same
// transaction; so whatever crashes or is unplugged, the backups that must go are known when next seen.
const eraDocument store.Document[string] = "era"

func outdateBackups(tx *store.Tx) error { return eraDocument.Save(tx, rand.Text()[:8]) }

// BackUpIfDue is for the end of a command. It makes the day's automatic backup if the command changed anything.
func (w *Workspace) BackUpIfDue(ctx context.Context) error {
	sequence, _, err := w.storeExtent()
	if err != nil {
		return err
	}
	if sequence == w.openedAt {
		return w.autoBackup(ctx, never, false)
	}
	return w.autoBackup(ctx, scriptBackupEvery, false)
}

// KeepBackingUp makes an automatic backup for each hour of work, in the background, until Close.
// It calls tell, on its own goroutine, with each new problem, and with nil once that is over.
func (w *Workspace) KeepBackingUp(tell func(error)) {
	w.background.Go(func() {
		var told error
		for {
			err := w.autoBackup(w.open, windowBackupEvery, false)
			if w.open.Err() == nil && fmt.Sprint(err) != fmt.Sprint(told) {
				tell(err)
				told = err
			}
			select {
			case <-w.open.Done():
				return
			case <-time.After(backupLookEvery):
			}
		}
	})
}

// autoBackup makes a backup if the last is older than every, and replaces those of an earlier era.
// While the chosen drive is away, backups go to the workspace's folder. With thorough, it tells of every folder that is away.
func (w *Workspace) autoBackup(ctx context.Context, every time.Duration, thorough bool) error {
	w.backingUp.Lock()
	defer w.backingUp.Unlock()
	now, empty := BackupFile{Time: time.Now()}, false
	err := w.store.View(func(tx *store.Tx) error {
		era, err := eraDocument.Load(tx)
		now.sequence, now.era, empty = tx.Sequence(), cmp.Or(era, "0"), tx.LastKey() == 0
		return err
	})
	if err != nil {
		return err
	}
	folders, trouble := w.backupFolders(thorough)
	if every == never && !thorough {
		trouble = nil // no backup is missed
	}
	outdated := func(b BackupFile) bool { return b.era != now.era }
	current := slices.DeleteFunc(backupsIn(folders[0]), outdated)
	due := every != never && !empty || slices.ContainsFunc(backupsIn(folders...), outdated)
	if len(current) > 0 {
		due = every != never && !slices.ContainsFunc(current, func(b BackupFile) bool {
			return b.sequence == now.sequence || now.Time.Sub(b.Time).Abs() < every
		})
	}
	for _, folder := range folders {
		if err := safefile.Remove(folder, safefile.DraftPattern); !errors.Is(err, fs.ErrNotExist) {
			trouble = errors.Join(trouble, err)
		}
	}
	if due {
		if err = os.Mkdir(folders[0], 0o700); err == nil || errors.Is(err, fs.ErrExist) {
			err = w.writeBackup(ctx, filepath.Join(folders[0], now.name()), func(float64) {})
		}
		if err != nil { // the outdated ones stay until one can take their place
			return errors.Join(trouble, fmt.Errorf("the automatic backup failed, and the earlier ones stay for now: %w", err))
		}
	}
	for _, folder := range folders {
		trouble = errors.Join(trouble, rotate(folder, now))
	}
	return errors.Join(trouble, w.dropEmptiedFolders())
}

// backupFolders lists the folders within reach, first the one to write to, and says what keeps any other out of reach.
func (w *Workspace) backupFolders(thorough bool) (folders []string, trouble error) {
	plan, trouble := readBackupPlan(w.dir)
	own := plan.own(w.dir)
	if own.Folder != plan.Folder {
		trouble = fmt.Errorf("this workspace was moved or copied, so its automatic backups stay in its own folder; to use %s again, choose it again", filepath.Dir(plan.Folder))
	}
	local := filepath.Join(w.dir, localBackups)
	return slices.DeleteFunc(own.folders(w.dir), func(folder string) bool {
		if _, err := os.Stat(folder); err == nil || folder == local {
			return false
		}
		if folder == own.Folder || thorough {
			trouble = errors.Join(trouble, fmt.Errorf("%s is out of reach; the automatic backups there are brought up to date when it is back", folder))
		}
		return true
	}), trouble
}

// rotate keeps the last backup of each of a folder's latest days, of the present era alone.
func rotate(folder string, now BackupFile) (err error) {
	kept := map[string]bool{}
	for _, b := range backupsIn(folder) {
		day := b.Time.Local().Format(time.DateOnly)
		// Whatever befell the clock, one of the present state stays.
		if b.era == now.era && (!kept[day] && len(kept) < BackupDays || b.sequence == now.sequence) {
			kept[day] = true
			continue
		}
		err = errors.Join(err, os.Remove(b.Path))
		safefile.SyncFolder(folder)
	}
	return err
}
