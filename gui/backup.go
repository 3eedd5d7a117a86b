package gui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"icdesk/internal/workspace"
)

const minuteFormat = "2006-01-02 15:04"

func (d *desk) keepBackingUp() {
	if d.workspace.Settings().Sample {
		return
	}
	d.workspace.KeepBackingUp(func(trouble error) {
		d.post(func() {
			switch d.backupTrouble = trouble; {
			case d.desk != d:
			case errors.Is(trouble, workspace.ErrDamaged):
				d.showError("The automatic backup failed", trouble)
			case trouble != nil:
				d.status.fail(trouble)
			}
		})
	})
}

func (d *desk) askBackup() {
	holds := "It holds the whole workspace, and is not encrypted."
	if d.workspace.Encrypted() {
		holds = "It holds the whole workspace, and opens on any computer with today's passphrase or recovery key."
	}
	d.askWhereToSave(saveQuestion{
		title: "Back up now", action: "Back up", label: "File, best on another drive", holds: holds,
		name: d.name() + " " + time.Now().Format(time.DateOnly) + workspace.BackupEnding,
	}, d.backUp)
}

func (d *desk) backUp(path string) {
	d.evenUnsaved("Backing up", func(ctx context.Context, progress workspace.Progress) error {
		return d.workspace.Backup(ctx, path, progress)
	}, func(err error) {
		switch {
		case errors.Is(err, context.Canceled):
			d.status.tell("The backup was cancelled; no file was written.")
		case err != nil:
			d.showError("No backup was made", err)
		case d.draft.unsaved():
			d.tellDone("The backup is made", path+"\nThe unsaved text of "+d.report.ID+" is not in it.")
		default:
			d.tellDone("The backup is made", path)
		}
	})
}

func (d *desk) showAutomaticBackups() {
	d.afterSaving(func(error) func() {
		dir := d.workspace.Dir()
		folder, backups := d.workspace.BackupFolder(), workspace.AutomaticBackups(dir)
		return func() {
			m, state := d.newModal("Automatic backups", "Close"), "There is none yet."
			if len(backups) > 0 {
				state = "The newest is of " + backups[0].Time.Local().Format(minuteFormat) + "."
			}
			if filepath.Dir(folder) == filepath.Clean(dir) {
				state += " They would be lost with this disk, so choose another drive if you can."
			} else {
				m.leadsTo("Keep in the workspace", func() { d.setBackupFolder("") })
			}
			about := column(0, paragraph(fmt.Sprintf("ICDesk backs up each hour in which something changed, and keeps the last of each of %d days in %s", workspace.BackupDays, folder)), paragraph(state))
			if d.backupTrouble != nil {
				about.Add(inset(0, gap, notice(paragraph(sentence(d.backupTrouble)))))
			}
			m.askPath(about, "Use this folder", d.browseFolder, d.setBackupFolder)
		}
	})
}

func (d *desk) setBackupFolder(parent string) {
	d.evenUnsaved("Backing up", func(ctx context.Context, _ workspace.Progress) error {
		return d.workspace.SetBackupFolder(ctx, parent)
	}, func(err error) {
		switch {
		case errors.Is(err, context.Canceled):
			d.status.tell("The folder is chosen, and gets its first backup later.")
		case err != nil:
			d.showError("The folder has no backup", err)
		default:
			d.backupTrouble = nil
			d.showAutomaticBackups()
		}
	})
}

func (d *desk) verify() {
	var found workspace.Verification
	d.evenUnsaved("Verifying the workspace", func(ctx context.Context, progress workspace.Progress) (err error) {
		found, err = d.workspace.Verify(ctx, progress)
		return err
	}, func(err error) {
		switch {
		case errors.Is(err, context.Canceled):
			d.status.tell("Verifying was cancelled")
		case err != nil:
			d.showError("The workspace did not pass", err)
		default:
			told := []string{found.String()}
			for _, remark := range found.Remarks {
				told = append(told, capital(remark)+".")
			}
			m := d.newModal("Verified", "Close")
			m.leadsTo("Copy and close", func() { d.app.Clipboard().SetContent(strings.Join(told, "\n")) })
			m.show(atLeast(620, 0, paragraph(strings.Join(told, "\n"))), nil)
		}
	})
}
