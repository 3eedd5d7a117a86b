package gui

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"
	"github.com/zalando/go-keyring"

	"icdesk/internal/workspace"
)

const secret = "long enough"

// atVault is atFixture in an encrypted workspace.
func atVault(t *testing.T) (s *session, recoveryKey string) {
	dir := filepath.Join(t.TempDir(), "ward")
	w, err := workspace.Create(dir, workspace.Settings{}, workspace.Protection{Passphrase: secret}, "")
	must(t, err)
	must(t, errors.Join(w.ConfirmRecoveryKey(w.FirstRecoveryKey()), w.Close()))
	s = newSession(t)
	s.start(Options{Dir: dir, Passphrase: secret})
	s.until("the desk", func() bool { return s.desk != nil })
	s.drop("reports.jsonl", fixture)
	s.sees("3 added to the history")
	s.tap("Close")
	s.on("Q1")
	return s, w.FirstRecoveryKey()
}

// fill types into one field after another, and presses Enter in the last.
func (s *session) fill(values ...string) {
	s.t.Helper()
	fields := s.fields()
	for i, value := range values {
		fields[i].SetText(value)
	}
	fields[len(values)-1].TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
}

func (s *session) tick(label string) {
	walk(s.front(), func(object fyne.CanvasObject) {
		if box, is := object.(*widget.Check); is && strings.HasPrefix(box.Text, label) {
			box.SetChecked(true)
		}
	})
}

func (s *session) unlockAs(name string) {
	s.t.Helper()
	s.fill(secret)
	s.sees("Who is coding?")
	s.fill(name)
}

// settle waits for the worker, and for what it has posted.
func (s *session) settle() {
	ended := false
	s.worker.add(func() { s.postPastLock(func() { ended = true }) })
	s.until("the worker", func() bool { return ended })
}

func (s *session) typeInReport(words string) {
	s.run("Report")
	s.write(words)
}

func (s *session) storedText() string {
	r, err := s.desk.workspace.Report(s.desk.report.Key)
	must(s.t, err)
	return r.Text
}

func (s *session) shownKey() string {
	s.sees("Save your recovery key")
	for shown := range strings.Lines(s.screenText()) {
		if strings.Count(shown, "-") == 7 {
			return strings.TrimSpace(shown)
		}
	}
	s.t.Fatal("no key is shown")
	return ""
}

func TestAnIdleWindowLocksAndComesBackAsItWas(t *testing.T) {
	s, _ := atVault(t)
	s.typeInReport("Zebra. ")
	s.run("Hold report…")
	s.write("half a reas")
	s.lastInput = wallClock().Add(-(usualIdle - 1) * time.Minute)
	if s.lockIfIdle(); s.lock != nil {
		t.Fatal("locked too early")
	}
	s.lastInput = wallClock().Add(-usualIdle * time.Minute)
	s.sees("Locked.")
	s.settle()
	if !strings.Contains(s.storedText(), "Zebra") {
		t.Error("the draft was not saved")
	}
	for label, entry := range s.menu.entries {
		if !entry.item.Disabled && !entry.possible(&shell{}) {
			t.Errorf("%s works while locked", label)
		}
	}
	s.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(s.save("more.txt", "More."))})
	s.press(fyne.KeyEscape)
	if shown := s.screenText(); !s.takesCommands() || strings.Contains(shown, "Q1") || !strings.HasPrefix(s.window.Title(), "Locked") {
		t.Errorf("%s shows:\n%s", s.window.Title(), shown)
	}
	s.fill("a wrong one")
	s.sees("The passphrase is wrong")
	s.unlockAs("tester")
	s.write("on")
	s.press(fyne.KeyReturn)
	s.sees("Held Q1")
	if r, _ := s.desk.workspace.Report(4); r.HoldNote != "half a reason" {
		t.Errorf("held for %q", r.HoldNote)
	}
}

func TestLongWorkGoesOnWhileLockedAndTellsOnlyAfterwards(t *testing.T) {
	s, _ := atVault(t)
	d, release := s.desk, make(chan struct{})
	d.withProgress("Working", func(ctx context.Context, _ workspace.Progress) error {
		<-release
		return ctx.Err()
	}, func(err error) {
		must(t, err)
		d.tellDone("Done with Q1", "")
	})
	s.run(lockCommand)
	close(release)
	if s.settle(); !s.takesCommands() {
		t.Fatalf("the locked window shows:\n%s", s.screenText())
	}
	s.unlockAs("tester")
	s.sees("Done with Q1")
}

func TestWhoeverUnlocksCodesUnderTheirOwnName(t *testing.T) {
	s, _ := atVault(t)
	s.run("Add a code…")
	s.run(lockCommand)
	s.fill(secret)
	s.sees("Who is coding?")
	s.lastInput = time.Time{} // and walks away
	s.until("the question to go", s.takesCommands)
	s.touched()
	s.unlockAs("Ada")
	s.sees("Coder: Ada")
	s.on("Q1")
	s.addCode("R11.0")
	if s.desk.report.Coder != "Ada" {
		t.Errorf("coded by %q", s.desk.report.Coder)
	}
}

func TestARememberedPassphraseOpensButNeverUnlocks(t *testing.T) {
	keyring.MockInit()
	s, _ := atVault(t)
	dir := s.desk.workspace.Dir()
	s.open(dir, "")
	s.sees("This workspace is encrypted")
	s.tick("Remember")
	s.fill(secret)
	s.sees("is remembered on this computer")
	s.run("Close workspace")
	s.sees("Recent workspaces")
	s.open(dir, "")
	s.on("Q1")

	s.run(lockCommand)
	s.tap("Close the workspace")
	s.sees("Recent workspaces")
	s.open(dir, "")
	s.sees("This workspace is encrypted")
	s.fill(secret)
	s.on("Q1")

	s.run("Remember or forget the passphrase…")
	s.sees("Forget it")
	s.tap("Forget it")
	s.sees("no longer remembered")
	s.open(dir, "")
	s.sees("This workspace is encrypted")
}

func TestTheRecoveryKeyIsAskedForUntilItIsSaved(t *testing.T) {
	s, dir := newSession(t), filepath.Join(t.TempDir(), "ward")
	s.newWorkspace()
	s.fill(dir, secret, secret)
	first := s.shownKey()
	s.tap("Later")
	s.open(dir, secret)
	s.sees("Is the recovery key saved?")
	s.tap("Make a new key")
	s.fill(secret)
	second := s.shownKey()
	s.tap("I have saved it")
	s.fill(first)
	s.sees("The recovery key is wrong")
	s.fill(strings.ToLower(second))
	s.sees("confirmed as saved")

	s.run(lockCommand)
	s.tap("Forgot passphrase")
	s.sees("sets a new passphrase")
	s.fill(first, "the second one", "the second one")
	s.sees("The recovery key is wrong")
	s.fill(second, "the second one", "the second one")
	s.sees("The passphrase was changed") // and no question about the key

	s.run("Change the passphrase…")
	s.fill(secret, "the third one", "the third one")
	s.sees("The passphrase is wrong")
	s.fill("the second one", "the third one", "another")
	s.sees("passphrases differ")
	s.fill("the second one", "the third one", "the third one")
	s.sees("The recovery key stays valid")
	must(t, s.desk.workspace.CheckPassphrase("the third one"))
}

func TestTheBrowsedFolderStaysOutOfThePreferences(t *testing.T) {
	s, folder := newSession(t), t.TempDir()
	browse := func() {
		browser := dialog.NewFolderOpen(func(fyne.ListableURI, error) {}, s.window)
		location, err := storage.ListerForURI(storage.NewFileURI(folder))
		must(t, err)
		browser.SetLocation(location)
		showBrowser(browser)
	}
	fyne.SetCurrentApp(discreet(s.app))
	browse()
	inMemory := fyne.CurrentApp().Preferences().String(browsedPreference)
	fyne.SetCurrentApp(s.app)
	if kept := s.app.Preferences().String(browsedPreference); kept != "" || !strings.Contains(inMemory, filepath.ToSlash(folder)) {
		t.Errorf("the preferences hold %q, and the memory %q", kept, inMemory)
	}
}
