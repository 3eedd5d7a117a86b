package gui

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/workspace"
)

func (s *tour) frontPages() {
	s.start(Options{})
	s.at("welcome-first", "Try the sample")
	for _, group := range s.window.MainMenu().Items {
		menu := widget.NewPopUpMenu(group, s.window.Canvas())
		if menu.ShowAtPosition(fyne.Position{}); menu.Size().Height < menu.MinSize().Height || menu.MinSize().Height > s.room.Height {
			s.t.Errorf("the %s menu needs %v", group.Label, menu.MinSize())
		}
		s.stopAt("menu-" + strings.ReplaceAll(strings.ToLower(group.Label), " ", ""))
		menu.Hide()
	}
	s.run("About ICDesk")
	s.glance("about", "not a diagnostic device")
	s.run(keysCommand)
	s.glance("key-sheet", "Marked words")
	s.run("Open workspace…")
	s.glance("open-workspace", "folder")
	for i := range recentLimit {
		s.remember(filepath.Join(s.t.TempDir(), fmt.Sprint(longFolder, " ", i)))
	}
	s.showWelcome(nil)
	s.at("welcome-recent", "Recent workspaces")
	s.showWelcome(&openFailure{s.recent()[0], fmt.Errorf("%s: %w", longFolder, workspace.ErrDamaged)})
	s.at("welcome-damaged", "Restore its backup")
	s.showOpening(s.recent()[0])("Learning from the coded reports. The next start is quicker.", 0.42)
	s.stopAt("opening")
	s.run(restoreLabel + "…")
	s.at("restore", "Nothing is overwritten")
	s.tick("Forgot")
	s.tap("Restore")
	s.at("restore-with-key", "Choose a backup")
}

func (s *tour) newVault() {
	s.coder = ""
	s.run("New workspace…")
	s.at("new-workspace", "Folder")
	dir := filepath.Join(s.t.TempDir(), longFolder)
	s.fill(dir, secret, "another")
	s.at("new-workspace-problem", "differ")
	s.fill(dir, secret, secret)
	s.sees("Who is coding?")
	s.at("coder-first", "Start coding")
	s.fill(longCoder)
	key := s.shownKey()
	s.at("recovery-key", key)
	s.tap("I have saved it")
	s.fill("0000")
	s.at("recovery-key-confirm", "Confirm the recovery key")
	s.tap("Back")
	s.tap("Later")
	s.glance("edition-offer", "Import your code book")
	s.open(dir, secret)
	s.sees("Who is coding?")
	s.fill(longCoder)
	s.at("recovery-key-unconfirmed", "Is the recovery key saved?")
	s.fill(key)
	s.sees("confirmed as saved")
}

func (s *tour) emptyWorkspace() {
	s.at("desk-empty", "No report is open")
	s.run("Search the archive")
	s.at("archive-empty", "No reports yet")
	s.run("Overview")
	s.at("overview-empty", "Open reports")
	s.run("Second look")
	s.at("second-look-start", "deserve another reading")
	s.run("Evaluate")
	s.at("evaluate-start", "How well")
	s.tap("Evaluate")
	s.at("evaluate-failed", "Nothing was measured")
	s.run("Settings")
	s.at("settings-empty", "None yet")
	s.tap("Desk")
	s.run("New report")
	s.at("desk-new-report", "Suggestions appear as you type")
	s.run(finaliseCommand)
	s.glance("finalise-without-codes", "Finalise without codes?")
}

// plainBoxes are the boxes of words alone, with the longest words that they get.
func (s *tour) plainBoxes() {
	path := filepath.Join(s.t.TempDir(), longFolder, strings.Repeat(longID, 3)+".csv")
	s.tellDone("The audit trail was exported", "120000 lines in "+path)
	s.glance("done-long-path", "120000 lines")
	s.confirm("The report's text is not saved", "write "+path+": no space left on device. "+longReason, "Leave without saving", func() {})
	s.glance("confirm-long", "Leave without saving")
	s.showError("The report is erased, but traces are left for now", errors.Join(slices.Repeat([]error{fmt.Errorf("%s: permission denied", path)}, 20)...))
	s.glance("error-many", "permission denied")
}

func (s *tour) security() {
	dir := s.desk.workspace.Dir()
	s.run("Change the passphrase…")
	s.glance("passphrase-change", "Present passphrase")
	s.run("New recovery key…")
	s.glance("recovery-key-new", "stops working")
	s.run("Remember or forget the passphrase…")
	s.at("passphrase-remember", "keyring")
	s.fill(secret)
	s.sees("is remembered on this computer")
	s.run("Remember or forget the passphrase…")
	s.glance("passphrase-forget", "Forget it")
	s.run("Back up now…")
	s.at("backup", "another drive")
	s.fill(dir + workspace.BackupEnding)
	s.glance("backup-made", "The backup is made")
	s.desk.backupTrouble = fmt.Errorf("no automatic backup was made: %s: no space left on device", dir)
	s.run("Automatic backups…")
	s.glance("backup-automatic", "each hour")
	s.run("Verify the workspace")
	s.glance("verified", "Verified")
	s.showError("The workspace did not pass", fmt.Errorf("%s: %w", dir, workspace.ErrDamaged))
	s.glance("error-damaged", "did not pass")
	s.run(lockCommand)
	s.at("locked", "Locked.")
	s.tap("Close the workspace")
	s.sees("Recent workspaces")
	s.open(dir, "a wrong one")
	s.at("unlock", "The passphrase is wrong")
	s.tap("Forgot passphrase")
	s.at("forgot-passphrase", "sets a new passphrase")
}
