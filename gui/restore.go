package gui

import (
	"context"
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/workspace"
)

const (
	restoreLabel = "Restore a backup"
	damageAdvice = "A backup can be restored to a new folder; this one is left as it is."
)

// restoreForm is the screen that makes a new workspace from a backup.
type restoreForm struct {
	shell                         *shell
	screen                        fyne.CanvasObject
	file, folder, passphrase, key *field
	forgotten                     *widget.Check
	renewed                       newPassphrase
	problem                       problemLabel
}

func (s *shell) restoreAny() {
	if s.desk != nil {
		s.restoreOf(s.desk.workspace.Dir())
		return
	}
	s.restoreOf("")
}

// restoreOf proposes the newest automatic backup of the workspace in dir, if one is named.
func (s *shell) restoreOf(dir string) {
	s.leave(func() {
		f := newRestoreForm(s)
		if f.show(); dir == "" {
			return
		}
		f.folder.setPath(absolute(dir) + " restored")
		s.worker.add(func() {
			if backups := workspace.AutomaticBackups(absolute(dir)); len(backups) > 0 {
				s.post(func() { f.propose(backups[0]) })
			}
		})
	})
}

func newRestoreForm(s *shell) *restoreForm {
	f := &restoreForm{
		shell: s, file: newField("Type a path, or browse"), folder: newField(""), key: newKeyField(),
		passphrase: newPassphraseField("As it was when the backup was made; none if not encrypted"), problem: newProblemLabel(nil),
	}
	f.folder.setPath(expandPath(defaultFolder + " restored"))
	f.passphrase.OnSubmitted = func(string) { f.restore() }
	f.renewed = askNewPassphrase("New passphrase", f.restore)
	usual, withKey := labelled("Passphrase", f.passphrase), column(12, labelled("Recovery key", f.key), f.renewed.view)
	withKey.Hide()
	f.forgotten = widget.NewCheck("Forgot the passphrase: use the recovery key", func(on bool) {
		setVisible(usual, !on)
		setVisible(withKey, on)
		f.screen.Refresh()
	})
	f.screen = frontPage(restoreLabel, "It becomes a new workspace. Nothing is overwritten.",
		labelled("Backup", withBrowse(f.file, func() { s.browseFile(f.file.setPath) })),
		labelled("Folder (new or empty)", s.withFolderBrowse(f.folder)),
		usual, f.forgotten, withKey,
		formEnd(f.problem, newButton("Restore", nil, f.restore).primary(), s.backButton()))
	return f
}

func (f *restoreForm) show() { f.shell.show(restoreLabel, f.screen, f.file) }

func (f *restoreForm) propose(newest workspace.BackupFile) {
	if f.file.Text == "" {
		f.file.setPath(newest.Path)
		f.problem.setIn("This is the newest automatic backup, of "+newest.Time.Local().Format(minuteFormat)+". Later work is not in it.", colorMuted)
	}
}

func (f *restoreForm) restore() {
	r := workspace.Restoration{File: expandPath(f.file.Text), Dir: expandPath(f.folder.Text), Coder: f.shell.coder}
	typed := f.passphrase.Text
	if f.forgotten.Checked {
		r.RecoveryKey, typed = strings.TrimSpace(f.key.Text), f.renewed.first.Text
	}
	r.Passphrase = func() (string, error) {
		if typed == "" {
			return "", errors.New("this backup is encrypted, so it needs a passphrase")
		}
		return typed, nil
	}
	switch {
	case strings.TrimSpace(f.file.Text) == "" || strings.TrimSpace(f.folder.Text) == "":
		f.problem.tell(errors.New("choose a backup, and a folder for the workspace"))
	case f.forgotten.Checked && r.RecoveryKey == "":
		f.problem.tell(errors.New("type the recovery key"))
	case f.forgotten.Checked && f.renewed.check() != nil:
		f.problem.tell(f.renewed.check())
	default:
		f.shell.enter(r.Dir, func(ctx context.Context, doing stage) (*workspace.Workspace, error) {
			if err := workspace.Restore(ctx, r, doing("Restoring the backup.")); err != nil {
				return nil, err
			}
			return workspace.Open(r.Dir, r.Coder, r.Passphrase)
		}, func(d *desk) { d.status.tell("Restored to " + r.Dir) }, func(err error) {
			f.problem.tell(err)
			f.show()
		})
	}
}
