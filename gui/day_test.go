package gui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"icdesk/gui/editor"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// goToNew imports open reports, and opens the first of them, which must be called N.
func (s *session) goToNew(lines ...string) {
	s.t.Helper()
	s.drop("new.jsonl", strings.Join(lines, "\n"))
	s.sees("Import finished")
	s.tap("Close")
	key, err := s.desk.workspace.Find("N")
	must(s.t, err)
	s.desk.open(key)
	s.on("N")
}

func (s *session) spanOf(words string) report.Span {
	start := strings.Index(s.desk.text.editor.Content(), words)
	return report.Span{Start: start, End: start + len(words)}
}

// marked waits until the editor draws some words in a style, and returns their mark.
func (s *session) marked(words string, style editor.Style) (mark editor.Mark) {
	s.t.Helper()
	s.until(fmt.Sprintf("%q in style %d", words, style), func() bool {
		return slices.ContainsFunc(s.desk.text.editor.Marks(), func(m editor.Mark) bool {
			mark = m
			return m.Style == style && m.Span.Overlaps(s.spanOf(words))
		})
	})
	return mark
}

func (s *session) answer(words string) {
	s.write(words)
	s.press(fyne.KeyReturn)
}

func (s *session) stored(id string) report.Report {
	s.t.Helper()
	key, err := s.desk.workspace.Find(id)
	must(s.t, err)
	r, err := s.desk.workspace.Report(key)
	must(s.t, err)
	return r
}

const threeDiagnoses = `{"id":"N","text":"Diagnoses: asthma. Essential hypertension. Hypothyroidism. No pneumonia."}`

func TestThreeRightProposalsTakeTwoKeystrokes(t *testing.T) {
	s := atFixture(t)
	s.goToNew(threeDiagnoses)
	s.run("Accept all proposed")
	s.run("Finalise report") // before the codes are on disk
	s.on("Q1")
	if r := s.stored("N"); r.Status != report.Final || !slices.Equal(r.Codes, []report.Code{"J45.909", "I10", "E03.9"}) {
		t.Errorf("the %s report has %v", r.Status, r.Codes)
	}
	s.sees("1 of 4") // the final report keeps its row
	s.sees("To do (3)")
}

func TestAcceptAllTakesNothingRejectedOrUnseen(t *testing.T) {
	s := atFixture(t)
	s.goToNew(threeDiagnoses)
	s.desk.selectCode("I10")
	s.press(fyne.KeyDelete)
	s.run("Accept all proposed") // before the rejection is on disk
	s.hasCodes("J45.909", "E03.9")

	s.desk.open(s.stored("Q1").Key)
	s.on("Q1")
	s.run("Report")
	s.write("No ")
	s.run("Accept all proposed")
	s.sees("the suggestions are not ready yet")
}

func TestWordsAndSuggestionsLeadToEachOther(t *testing.T) {
	s := atFixture(t)
	s.goToNew(threeDiagnoses)
	s.desk.selectCode("I10")
	s.marked("hypertension", editor.Selected)
	s.desk.text.editor.OnMarkTapped(s.marked("asthma", editor.Evidence))
	if s.shownCodes()[s.desk.suggestions.list.current] != "J45.909" {
		t.Fatalf("a click on asthma selected %s", s.desk.selected)
	}
	s.run("Accept suggestion")
	s.marked("asthma", editor.Accepted)

	s.run("Report")
	at := s.marked("pneumonia", editor.Suppressed).Span.End
	s.desk.text.editor.Select(report.Span{Start: at, End: at})
	s.run("Suggestions")
	s.sees("Negated")
	s.press(fyne.KeyReturn)
	s.hasCodes("J45.909", "J18.9")
}

func TestCodedWordsAreLearnedAndFlaggedWhenEdited(t *testing.T) {
	s := atFixture(t)
	s.goToNew(`{"id":"N","text":"Née wonky grin."}`, `{"id":"M","text":"Today a wonky grin."}`)
	s.sees("Nothing to propose")
	s.run("Report")
	s.desk.text.editor.Select(s.spanOf("wonky grin"))
	s.run(wordsCommand)
	s.sees("Code “wonky grin”")
	s.answer("G51.0")
	s.hasCodes("G51.0")
	s.run("Next report")
	s.on("M")
	s.sees("“wonky grin”")

	s.run("Previous report")
	s.on("N")
	s.desk.text.editor.Select(s.spanOf("wonky"))
	s.write("broad")
	s.sees("Words changed")
	s.marked("grin", editor.Changed)
	s.run("Finalise report")
	s.sees("The words behind G51.0 were edited")
}

func TestCodesAreOrderedAndReplaced(t *testing.T) {
	s := atFixture(t)
	s.addCode("R11.0")
	s.addCode("K35.80")
	s.sees("first-listed")
	s.run("Codes on this report")
	s.press(fyne.KeyEnd)
	s.run("Put code first")
	s.hasCodes("K35.80", "R11.0")
	s.press(fyne.KeyReturn)
	s.sees("K35.890")
	s.press(fyne.KeyReturn) // chooses nothing yet
	s.press(fyne.KeyDown)
	s.press(fyne.KeyReturn)
	s.hasCodes("K35.890", "R11.0")
	s.run("Move code down")
	s.hasCodes("R11.0", "K35.890")
	s.run("History")
	s.sees("K35.80 removed, K35.890 added")
}

func TestTheCareSettingChangesTheProposals(t *testing.T) {
	s := atFixture(t)
	s.goToNew(`{"id":"N","text":"Discharge diagnosis: probable pneumonia."}`)
	s.marked("pneumonia", editor.Suppressed)
	s.run(settingCommand)
	s.press(fyne.KeyDown)
	s.press(fyne.KeyReturn)
	s.until("the proposal", func() bool { return slices.Contains(s.desk.suggestions.undecided(), "J18.9") })
	s.press(fyne.KeyReturn)
	s.sees("principal")
}

func TestAHeldReportIsPassedOverUntilReleased(t *testing.T) {
	s := atFixture(t)
	s.run("Hold report…")
	s.answer("histology awaited")
	s.on("Q2")
	for _, next := range []string{"Q3", "Q3"} {
		s.addCode("G51.0")
		s.run("Finalise report")
		s.on(next)
	}
	s.sees("No other report in this list waits")
	s.sees("The queue is empty")
	s.desk.queue.filter.SetSelectedIndex(3)
	s.sees("Held (1)")
	s.sees("1 report")
	s.run("Next report")
	s.sees("histology awaited")
	s.run("Release report")
	s.sees("Held (0)")
}

func TestAPrecedentIsComparedAndCorrected(t *testing.T) {
	s := atFixture(t)
	s.desk.selectCode("R11.0")
	s.run("Similar: only this code, or all")
	s.sees("Coded R11.0 (1)")
	s.run("Similar reports")
	s.press(fyne.KeyReturn)
	c := subscreenOf(s.desk, newCompareScreen)
	s.until("shared words", func() bool { return len(c.ours.text.Marks()) > 0 && len(c.theirs.text.Marks()) > 0 })
	s.press(fyne.KeyDown)
	s.press(fyne.KeyReturn)
	s.answer("R11.2")
	s.sees("R11.0 becomes R11.2")
	s.answer("she vomited too")
	s.until("the correction", func() bool { return slices.Contains(c.theirs.report.Codes, "R11.2") })
	if r := s.stored("H2"); r.Status != report.Final || !slices.Equal(r.Codes, []report.Code{"K35.80", "R11.2"}) {
		t.Errorf("the %s report has %v", r.Status, r.Codes)
	}
	s.press(fyne.KeyEscape)
	s.sees("No similar report has R11.0")
}

func TestTheQueueIsSortedAndFiltered(t *testing.T) {
	s := atFixture(t)
	s.goToNew(`{"id":"N","patient":"P1","text":"Asthma."}`, `{"id":"M","patient":"P1","text":"Zzz qqq."}`)
	s.run("Same patient")
	s.sees("Zzz qqq.")
	s.run("Sort and filter the queue…")
	s.press(fyne.KeyLeft) // round to the last order
	for range 3 {
		s.window.Canvas().FocusNext()
	}
	s.answer("P1")
	s.sees("To do (2)")
	s.until("the least confident first", func() bool { q := s.desk.queue; return len(q.rows) == 2 && q.rows[0].ID == "M" })
	s.sees("1% sure")
}

func TestSearchingTheQueueKeepsItsOrder(t *testing.T) {
	s := atFixture(t)
	s.goToNew(`{"id":"N","date":"2026-02-01","text":"Wheeze, wheeze."}`, `{"id":"M","date":"2026-01-01","text":"At night there is some wheeze."}`)
	q := s.desk.queue
	q.setView(workspace.View{Order: workspace.OldestFirst})
	s.run("Search the queue")
	s.write("wheeze")
	s.until("the oldest match first", func() bool { return len(q.rows) == 2 && q.rows[0].ID == "M" })
}

func TestEachCoderHasTheirOwnUndoAndPlace(t *testing.T) {
	s := atFixture(t)
	s.addCode("K35.80")
	s.run("Next report")
	s.on("Q2")
	s.run(coderCommand)
	s.answer("Anna")
	s.sees("Coder: Anna")
	s.on("Q1")
	s.run(undoCommand)
	s.sees("Nothing to undo")
	s.desk.splits[0].Offset = 0.3
	s.run("Zoom in")
	s.run("Close workspace")
	s.sees("Recent workspaces")

	s.coder = ""
	s.start(Options{})
	s.sees("Who is coding?")
	s.sees("tester")
	s.answer("TESTER")
	s.on("Q2")
	if offset, zoom := s.desk.splits[0].Offset, s.desk.text.editor.Zoom(); offset != 0.3 || zoom <= 1 {
		t.Errorf("the split came back at %v, and the zoom at %v", offset, zoom)
	}
	s.run(undoCommand)
	s.sees("Undid accept of K35.80 on Q1")
}

func TestOpeningCanBeCancelled(t *testing.T) {
	s := newSession(t)
	cancelled := make(chan struct{})
	s.worker.add(func() { <-cancelled })
	s.openSample()
	s.tap("Cancel")
	close(cancelled)
	s.sees("Try the sample")
}

func TestF1ListsEveryShortcut(t *testing.T) {
	s := atFixture(t)
	s.run("Report")
	s.press(fyne.KeyF1)
	s.sees("Ctrl+Shift+A")
	for label, entry := range s.menu.entries {
		if entry.shortcut != nil {
			s.sees(strings.TrimSuffix(label, "…"))
		}
	}
}
