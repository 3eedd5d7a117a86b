package gui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func TestDecidedRowsStayInPlace(t *testing.T) {
	s := atFixture(t)
	before := s.shownCodes()
	s.run("Suggestions")
	s.press(fyne.KeyDelete)
	s.press(fyne.KeyReturn)
	s.until("advice after both decisions", func() bool {
		return len(s.desk.report.Decisions) == 2 && indexOf(suggested(s.desk.advice), before[0]) == noRow
	})
	if now := s.shownCodes(); !slices.Equal(now[:len(before)], before) {
		t.Errorf("the rows moved from %v to %v", before, now)
	}
	if r := s.desk.report; !slices.Equal(r.Rejected(), before[:1]) || !slices.Equal(r.Codes, before[1:2]) {
		t.Errorf("rejected %v and accepted %v of %v", r.Rejected(), r.Codes, before)
	}
	s.sees("\nRejected\n")
	s.sees("Not suggested (1)")
	s.tap("Remove")
	s.sees("No codes yet")
}

func TestTypingReordersOnlyOnceTheFocusHasLeft(t *testing.T) {
	s := atFixture(t)
	first := s.shownCodes()[0]
	s.desk.text.editor.Load("Cough, fever and consolidation: pneumonia.")
	s.desk.edited()
	s.run("Suggestions")
	s.until("new advice", func() bool { return strings.Contains(s.desk.advice.text, "pneumonia") })
	if s.shownCodes()[0] != first {
		t.Fatalf("the row under the focus changed from %s: %v", first, s.shownCodes())
	}
	s.run("Report")
	s.until("the new order", func() bool { return s.shownCodes()[0] == "J18.9" })
}

func TestACodeTeachesTheNextReportUntilUndone(t *testing.T) {
	s := atFixture(t)
	s.run("Next report")
	s.on("Q2")
	s.addCode("G51.0")
	s.tap("Finalise")
	s.on("Q3")
	s.sees("To do (2)")
	if s.shownCodes()[0] != "G51.0" {
		t.Fatalf("Q3 got %v", s.shownCodes())
	}
	s.run("Similar reports")
	s.press(fyne.KeyReturn)
	s.sees("Side by side")
	s.press(fyne.KeyEscape)
	s.run(undoCommand)
	s.run(undoCommand)
	s.sees("Undid accept of G51.0 on Q2")
	s.sees("2 of 3")
	s.run("Next report")
	s.on("Q3")
	if slices.ContainsFunc(s.desk.advice.Neighbours, func(n workspace.Neighbour) bool { return n.ID == "Q2" }) {
		t.Error("Q2 is still precedent")
	}
}

func TestDraftIsSavedOnLeavingTheReportAndTheApp(t *testing.T) {
	s := atFixture(t)
	dir := s.desk.workspace.Dir()
	s.run("Report")
	s.write("One. ")
	s.run("Next report")
	s.write("stray")
	s.on("Q2")
	s.write("Two. ")
	must(t, s.stop())

	w, err := workspace.Open(dir, "", nil)
	must(t, err)
	defer w.Close()
	for key, start := range map[report.Key]string{4: "One. Acute", 5: "Two. Facial"} {
		if r, err := w.Report(key); err != nil || !strings.HasPrefix(r.Text, start) {
			t.Errorf("got %q, %v; want it to start with %q", r.Text, err, start)
		}
	}
}

func TestTextStaysOnScreenWhenSavingFails(t *testing.T) {
	s := atFixture(t)
	_, err := s.desk.workspace.Finalise(s.desk.report.Key, "") // so that the store refuses the text
	must(t, err)
	s.run("Report")
	s.write("Precious. ")
	s.run("Next report")
	s.sees("The report did not open")
	s.tap("Close")
	s.sees("Your text is still here")
	s.run(quitCommand)
	s.sees("Leave without saving")
	s.tap("Cancel")
	if text := s.desk.text.editor.Content(); !strings.HasPrefix(text, "Precious. Acute") {
		t.Fatalf("the editor has %q", text)
	}
	_, err = s.desk.workspace.Reopen(s.desk.report.Key, "test")
	must(t, err)
	s.tap("Try again")
	s.until("the save", func() bool { return strings.HasPrefix(s.desk.report.Text, "Precious.") })
}

func TestAFinalReportIsFoundAndReopened(t *testing.T) {
	s := atFixture(t)
	s.desk.queue.filter.SetSelectedIndex(4)
	s.run("Search the queue")
	s.write("pneumonia")
	s.sees("1 report")
	s.press(fyne.KeyDown)
	s.on("H3")
	s.run("Report")
	s.write("x")
	s.press(fyne.KeyDelete)
	if s.desk.text.editor.Content() != s.desk.report.Text {
		t.Fatal("a final report took an edit")
	}
	s.tap("Reopen")
	s.press(fyne.KeyReturn)
	s.sees("Reason, for the audit trail")
	s.write("wrong code")
	s.press(fyne.KeyReturn)
	s.sees("Reopened H3")
}

func TestImportExplainsRefusalsAndAsksAboutAmbiguity(t *testing.T) {
	s := atFixture(t)
	s.drop("bad.jsonl", `{"id":"B1","text":"Cough.","codes":["not a code"]}`)
	s.sees("Not everything was imported")
	s.sees("not a code")
	s.tap("Close")
	s.drop("dates.csv", "id,date,text\nD1,03/04/2026,Headache.\n")
	s.sees("How are its dates written?")
	s.window.Canvas().Focused().(*dropdown).SetSelected("Day first (31/12/2026)")
	s.sees("D1 · 2026-04-03")
	s.tap("Import")
	s.sees("Import finished")
	s.tap("Close")
	s.sees("2026-04-03")
}

func TestExportAsksBeforeReplacing(t *testing.T) {
	s := atFixture(t)
	path := filepath.Join(t.TempDir(), "out.csv")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	s.run("Export reports…")
	s.window.Canvas().Focused().(*field).SetText(path)
	s.tap("Export")
	s.sees("Replace the file?")
	s.tap("Replace")
	s.sees("Exported 6 reports")
	if out, err := os.ReadFile(path); err != nil || !strings.Contains(string(out), "H3,") {
		t.Errorf("exported %q, %v", out, err)
	}
}

func TestAnImportCanBeCancelled(t *testing.T) {
	s := atFixture(t)
	cancelled := make(chan struct{})
	s.worker.add(func() { <-cancelled }) // so that the import cannot finish first
	s.desk.importFiles([]string{s.save("more.jsonl", `{"id":"M1","text":"Cough."}`)}, exchange.Options{})
	s.tap("Cancel")
	close(cancelled)
	s.sees("Import cancelled")
	s.sees("0 to the queue")
}
