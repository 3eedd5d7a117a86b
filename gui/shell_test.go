package gui

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"icdesk/internal/workspace"
)

func TestTheSampleTakesNoRealReports(t *testing.T) {
	s := newSession(t)
	s.start(Options{})
	s.tap("Try the sample")
	s.sees("fictitious and model-labelled")
	s.drop("real.txt", "A real patient.")
	s.sees("Real reports need a workspace of their own")
	s.tap("New workspace")
	s.sees("Folder (new or empty)")
}

func TestAnEncryptedWorkspaceIsCreatedAndUnlocked(t *testing.T) {
	s := newSession(t)
	form := newWorkspaceForm(s.shell)
	form.show()
	form.folder.SetText(filepath.Join(t.TempDir(), "ward"))
	form.passphrase.first.SetText("long enough")
	s.tap("Create")
	s.sees("passphrases differ")
	form.passphrase.again.SetText("long enough")
	s.tap("Create")
	s.sees("Save your recovery key")
	s.tap("Later")
	s.sees("https://www.cdc.gov")
	s.tap("Later")
	s.sees("The queue is empty")
	s.sees("Encrypted\nCoder: tester")
	s.run("Close workspace")
	s.sees("Recent workspaces")

	s.start(Options{})
	s.sees("This workspace is encrypted")
	s.write("a wrong one")
	s.press(fyne.KeyReturn)
	s.sees("The passphrase is wrong")
	s.write("long enough")
	s.press(fyne.KeyReturn)
	s.sees("Is the recovery key saved?")
	s.tap("Later")
	s.sees("The queue is empty")
}

func TestAWorkspaceInUseSaysSo(t *testing.T) {
	dir := t.TempDir()
	w, err := workspace.Create(dir, workspace.Settings{}, workspace.Protection{NoEncryption: true}, "")
	must(t, err)
	defer w.Close()
	s := newSession(t)
	s.start(Options{Dir: dir})
	s.sees("open in another window")
}

func TestNoTwoCommandsShareAShortcut(t *testing.T) {
	taken := map[string]string{}
	for _, group := range commandTable() {
		for _, c := range group.commands {
			if c.shortcut == nil {
				continue
			}
			name := c.shortcut.ShortcutName()
			if taken[name] != "" {
				t.Errorf("%s and %s share %s", taken[name], c.label, name)
			}
			taken[name] = c.label
		}
	}
}
