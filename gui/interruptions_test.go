package gui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"fyne.io/fyne/v2"
)

// stall keeps the worker busy, as a slow disk would, until resume is called.
func (s *session) stall() (resume func()) {
	free := make(chan struct{})
	s.worker.add(func() { <-free })
	resume = sync.OnceFunc(func() { close(free) })
	s.t.Cleanup(resume)
	return resume
}

// refuseChanges finalises the open report behind the desk's back, so that the store takes nothing for it.
func (s *session) refuseChanges() {
	_, err := s.desk.workspace.Finalise(s.desk.report.Key, "")
	must(s.t, err)
}

func (s *session) copyReport() {
	e := s.desk.text.editor
	e.TypedShortcut(&fyne.ShortcutSelectAll{})
	e.TypedShortcut(&fyne.ShortcutCopy{Clipboard: s.app.Clipboard()})
	if s.app.Clipboard().Content() != s.desk.report.Text {
		s.t.Fatal("nothing was copied")
	}
}

func (s *session) eraseReport() {
	s.run("Erase this report…")
	s.dropdowns()[0].SetSelectedIndex(0)
	s.tap("Erase")
	s.sees("The report was erased")
}

func TestWhatWasCopiedLeavesTheClipboard(t *testing.T) {
	s, key := atVault(t)
	clipboard := s.app.Clipboard()
	holds := func(when, want string) {
		t.Helper()
		if got := clipboard.Content(); got != want {
			t.Errorf("after %s, the clipboard has %q", when, got)
		}
	}
	relock := func(want string) {
		t.Helper()
		s.run(lockCommand)
		holds("locking", want)
		s.unlockAs("tester")
	}
	s.copyReport()
	relock("")
	for _, search := range []string{"Find", "Search the archive"} {
		s.run(search)
		s.write("Jansen")
		field := s.window.Canvas().Focused().(fyne.Shortcutable)
		field.TypedShortcut(&fyne.ShortcutSelectAll{})
		field.TypedShortcut(&fyne.ShortcutCut{Clipboard: clipboard})
		holds(search, "Jansen")
		relock("")
	}
	s.tap("Desk")
	s.desk.showRecoveryKey(key, func() {})
	s.tap("Copy")
	s.tap("Later")
	relock("")
	s.copyReport()
	clipboard.SetContent("another program's")
	relock("another program's")

	s.copyReport()
	s.eraseReport()
	holds("erasing", "")
	s.on("Q2")
	s.copyReport()
	s.run("Close workspace")
	s.sees("Recent workspaces")
	holds("closing", "")
}

func TestABackupDoesNotWaitForTextThatCannotBeSaved(t *testing.T) {
	s, file := atFixture(t), filepath.Join(t.TempDir(), "ward.icdesk-backup")
	s.refuseChanges()
	s.typeInReport("Zebra. ")
	s.run("Back up now…")
	s.fill(file)
	s.sees("Close")
	if _, err := os.Stat(file); err != nil || !strings.Contains(s.screenText(), "unsaved text of Q1 is not in it") {
		t.Fatalf("%v; the window shows:\n%s", err, s.screenText())
	}
	s.tap("Close")
	s.run("Verify the workspace")
	s.sees("The workspace is sound")
}

func TestARefusedCareSettingLeavesTheSuggestions(t *testing.T) {
	s := atFixture(t)
	s.run("Suggestions")
	before := s.shownCodes()
	s.refuseChanges()
	s.run(settingCommand)
	s.press(fyne.KeyDown)
	s.press(fyne.KeyReturn)
	if s.sees("The decision was not saved"); !slices.Equal(s.shownCodes(), before) {
		t.Errorf("%v became %v", before, s.shownCodes())
	}
}

func TestNoCodeIsPickedForAReportThatIsBeingLeft(t *testing.T) {
	s := atFixture(t)
	resume := s.stall()
	s.run("Next report")
	s.desk.codes.add.Tapped(nil)
	s.desk.codes.hold.Tapped(nil)
	resume()
	if s.on("Q2"); len(s.dialogs) > 0 {
		t.Errorf("%q was asked of Q1, and stands over Q2", s.dialogs[0].title)
	}
}

func TestFinalisingThatADialogInterruptsSaysSo(t *testing.T) {
	s := withEdition(t)
	s.desk.accept("E11")
	s.sees("E11 is incomplete")
	for _, finalise := range []func(){s.desk.finalise, func() { s.desk.finaliseWith(s.desk.report.Key, "") }} {
		s.desk.status.tell("")
		finalise()
		s.run(keysCommand)
		if s.settle(); !strings.Contains(s.desk.status.message.content, "not finalised") {
			t.Errorf("the status is %q", s.desk.status.message.content)
		}
		s.tap("Close")
	}
}

func TestAnErasedReportLeavesNoHistoryOnScreen(t *testing.T) {
	s := atFixture(t)
	s.addCode("R11.0")
	s.run("History")
	s.sees("· tester")
	s.run("Similar reports")
	s.desk.queue.search.setQuietly("zebra") // so that no other report opens
	s.eraseReport()
	if s.run("History"); strings.Contains(s.screenText(), "· tester") {
		t.Errorf("the window shows:\n%s", s.screenText())
	}
}

func TestTheNextCoderGetsNoneOfTheLastOnesReplacing(t *testing.T) {
	s, _ := atVault(t)
	d := s.desk
	s.addCode("R11.0")
	d.book.open(d.workspace.Book(d.report), only("R11.0"), "R11.0")
	s.run(lockCommand)
	s.unlockAs("Ada")
	if s.settle(); !atDesk(s.shell) {
		t.Errorf("Ada finds:\n%s", s.screenText())
	}
}
