package gui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestColumnsAreMappedAndRefusedRowsSaved(t *testing.T) {
	s := atFixture(t)
	s.run("Import reports…")
	s.offer(s.save("week.csv", "id,blurb,codes\nW1,Wheeze.,R06.2\nW2,Old.,540.9\n"))
	s.tap("Reports") // it could be a list of codes
	s.sees("Which column has the text?")
	s.dropdowns()[1].SetSelected("Text")
	s.sees("1 added to the history")
	s.tap("Dry run")
	s.sees("ICD-9")
	if _, err := s.desk.workspace.Find("W1"); err == nil {
		t.Fatal("the dry run imported")
	}
	s.tap("Import")
	s.sees("Not everything was imported")
	s.tap("Save the refused rows…")
	path := filepath.Join(t.TempDir(), "refused.csv")
	s.fields()[0].SetText(path)
	s.tap("Save")
	s.sees("were saved")
	if saved, _ := os.ReadFile(path); !strings.Contains(string(saved), "W2,Old.,540.9") {
		t.Errorf("saved %q", saved)
	}
	s.tap("Close")
	s.tap("Undo the import")
	s.sees("1 removed")
}

func TestUndoingAnImportClearsTheDesk(t *testing.T) {
	s := atFixture(t)
	s.run(undoImportCommand)
	s.sees("reports.jsonl, by tester")
	s.tap("Undo the import")
	s.sees("6 removed")
	s.tap("Close")
	s.sees("The queue is empty")
	s.until("an empty desk", func() bool { return s.desk.report.Key == 0 })
}

func TestAConflictWaitsForAChoice(t *testing.T) {
	s := atFixture(t)
	s.addCode("R11.0")
	s.drop("theirs.jsonl", `{"id":"Q1","text":"Acute appendicitis with fever.","codes":["K35.80"],"coder":"two"}`)
	s.sees("1 in conflict")
	s.tap("Close")
	s.run(conflictsCommand)
	s.sees("They differ in: text, codes")
	s.tap("Take the file's")
	s.until("the file's text", func() bool { return strings.HasSuffix(s.desk.text.editor.Content(), "fever.") })
}

func TestAnEncryptedExportIsImported(t *testing.T) {
	s := atFixture(t)
	s.run("Export reports…")
	path, fields := filepath.Join(t.TempDir(), "batch.jsonl"), s.fields()
	fields[0].SetText(path)
	fields[3].SetText("a shared secret")
	s.tap("Export")
	s.sees("passphrases differ")
	fields[4].SetText("a shared secret")
	s.tap("Export")
	s.sees("Exported 6 reports")
	s.offer(path + ".age")
	s.sees("is encrypted")
	s.write("a shared secret")
	s.press(fyne.KeyReturn)
	s.sees("6 already here")
}

func TestTheKeysWorkAfterADropFromAnotherWindow(t *testing.T) {
	s := atFixture(t)
	s.desk.suggestions.list.FocusLost() // to the file manager
	s.drop("more.jsonl", `{"id":"M","text":"Cough."}`)
	s.sees("Import finished")
	s.tap("Close")
	if !s.desk.suggestions.list.focused {
		t.Error("the suggestions have the keys, and do not know it")
	}
}

func TestEscapeLeavesTheFileBrowserAndKeepsTheForm(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	s := atFixture(t)
	s.run("Export reports…")
	s.tap("Browse…")
	s.typedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	if shown := s.screenText(); !strings.Contains(shown, "Export reports") {
		t.Errorf("the window shows:\n%s", shown)
	}
}
