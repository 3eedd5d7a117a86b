package workspace

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"icdesk/internal/safefile"
)

const (
	localBackups   = "backups"
	backupPlanFile = "backups.json"
	backupTime     = "2006-01-02T150405Z"
)

// backupPlan says where the automatic backups go. It lies outside the store, to be of use when that is damaged.
type backupPlan struct {
	Home   string   `json:"home"`             // a copy of the workspace must not rotate the original's backups
	Folder string   `json:"folder,omitempty"` // empty means the workspace's own
	Former []string `json:"former,omitempty"` // these may still hold backups, which erasing must reach
}

func readBackupPlan(dir string) (plan backupPlan, err error) {
	encoded, err := os.ReadFile(filepath.Join(dir, backupPlanFile))
	if errors.Is(err, fs.ErrNotExist) {
		return plan, nil
	}
	if err != nil || json.Unmarshal(encoded, &plan) != nil {
		return backupPlan{}, fmt.Errorf("%s cannot be read; choose the folder for automatic backups again", backupPlanFile)
	}
	return plan, nil
}

func (p backupPlan) save(dir string) error {
	return safefile.Write(filepath.Join(dir, backupPlanFile), func(out io.Writer) error { return json.NewEncoder(out).Encode(p) })
}

// own returns the plan if it was made for the workspace in dir, and else the zero plan.
func (p backupPlan) own(dir string) backupPlan {
	if safefile.Same(p.Home, dir) {
		return p
	}
	return backupPlan{}
}

// folders lists every place that may hold automatic backups, the chosen one first.
func (p backupPlan) folders(dir string) []string {
	return slices.DeleteFunc(slices.Concat([]string{p.Folder, filepath.Join(dir, localBackups)}, p.Former), func(f string) bool { return f == "" })
}

// BackupFile is an automatic backup.
type BackupFile struct {
	Path     string
	Time     time.Time
	sequence uint64 // the store's, at least
	era      string
}

func (b BackupFile) name() string {
	return fmt.Sprintf("%s_%d_%s%s", b.Time.UTC().Format(backupTime), b.sequence, b.era, BackupEnding)
}

// backupsIn lists backups newest first. It passes over every file that ICDesk has not named.
func backupsIn(folders ...string) (backups []BackupFile) {
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			b := BackupFile{Path: filepath.Join(folder, entry.Name())}
			var made string
			_, _ = fmt.Sscan(strings.ReplaceAll(strings.TrimSuffix(entry.Name(), BackupEnding), "_", " "), &made, &b.sequence, &b.era)
			if b.Time, _ = time.Parse(backupTime, made); b.name() == entry.Name() {
				backups = append(backups, b)
			}
		}
	}
	slices.SortFunc(backups, func(a, b BackupFile) int { return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(b.sequence, a.sequence)) })
	return backups
}

// AutomaticBackups lists those of the workspace in dir that are within reach, newest first. It need not open.
func AutomaticBackups(dir string) []BackupFile {
	plan, _ := readBackupPlan(dir)
	return backupsIn(plan.folders(dir)...)
}

// BackupFolder is where the automatic backups go.
func (w *Workspace) BackupFolder() string {
	plan, _ := readBackupPlan(w.dir)
	return plan.own(w.dir).folders(w.dir)[0]
}

// SetBackupFolder sends the automatic backups to a folder of their own within parent, and makes one now.
// An empty parent means the workspace's folder.
func (w *Workspace) SetBackupFolder(ctx context.Context, parent string) error {
	if err := w.planBackups(parent); err != nil {
		return err
	}
	return w.autoBackup(ctx, 0, false)
}

func (w *Workspace) planBackups(parent string) (err error) {
	w.backingUp.Lock()
	defer w.backingUp.Unlock()
	old, _ := readBackupPlan(w.dir)
	old = old.own(w.dir)
	var plan backupPlan
	if plan.Home, err = filepath.Abs(w.dir); err != nil {
		return err
	}
	if parent != "" {
		if plan.Folder, err = filepath.Abs(filepath.Join(parent, "icdesk-backups-"+w.store.ID())); err != nil {
			return err
		}
		if err := os.Mkdir(plan.Folder, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("cannot keep backups in %s: %w", parent, errors.Unwrap(err))
		}
	}
	plan.Former = slices.DeleteFunc(append(old.Former, old.Folder), func(f string) bool { return f == "" || f == plan.Folder })
	return plan.save(w.dir)
}

// dropEmptiedFolders forgets the former folders that are seen to hold no backup. The caller holds w.backingUp.
func (w *Workspace) dropEmptiedFolders() error {
	plan, _ := readBackupPlan(w.dir)
	plan = plan.own(w.dir)
	before := len(plan.Former)
	if plan.Former = slices.DeleteFunc(plan.Former, func(folder string) bool {
		entries, err := os.ReadDir(folder)
		return err == nil && len(entries) == 0
	}); len(plan.Former) == before {
		return nil
	}
	return plan.save(w.dir)
}
