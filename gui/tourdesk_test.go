package gui

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"fyne.io/fyne/v2"

	"icdesk/assets/sample"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func (s *tour) coding() {
	s.enterNew(workspace.Settings{})
	history, err := io.ReadAll(sample.Reports())
	must(s.t, err)
	s.take("reports.jsonl", awkwardReports()+strings.ReplaceAll(string(history), `, "fictitious": true`, "")) // or they would be refused
	s.goTo("S-2001")
	s.at("desk", "Proposed")
	s.desk.accept("K35.80")
	s.sees("Accepted K35.80")
	s.desk.text.editor.Select(s.spanOf("Acute appendicitis"))
	s.typeInReport("Acute colitis")
	s.at("desk-words-changed", "Words changed")
	s.run(finaliseCommand)
	s.glance("finalise-words-changed", "Do the codes still hold?")
	s.goTo("ES-2022-000117")
	s.at("desk-spanish", "Similar")
	s.goTo("История-болезни-4815")
	s.at("desk-russian", "No loaded edition covers")
	s.goTo(longID)
	s.at("desk-long", "Proposed")
	s.run("Accept all proposed")
	s.desk.accept("E11")
	s.desk.reject("R07.9")
	s.sees("E11 is incomplete")
	s.run("Codes on this report")
	s.at("desk-coded", "Replace…")
	s.run("Show or hide “Not suggested”")
	s.run("Same patient")
	s.at("desk-not-suggested", "Same patient (3)")
	s.run("History")
	s.run("Find")
	s.write("kidney")
	s.at("desk-history-find", "Accept")
	s.press(fyne.KeyEscape)
	s.run("Similar reports")
	s.press(fyne.KeyReturn)
	s.at("compare", "Side by side")
	s.press(fyne.KeyDelete)
	s.glance("correct", "is removed")
	s.tap("Desk")

	s.run("Add a code…")
	s.at("picker-empty", "Type a code")
	s.write("fracture radius")
	s.glance("picker", "S52.")
	s.desk.text.editor.Select(s.spanOf("Displaced fracture of the distal end of the right radius after a fall on the ward"))
	s.run(wordsCommand)
	s.glance("picker-words", "S52.")
	s.desk.selectCode("E11")
	s.run("Replace code…")
	s.glance("picker-replace", "E11.00")
	s.run(settingCommand)
	s.glance("care-setting", "Outpatient")
	s.run("Sort and filter the queue…")
	s.glance("queue-filter", "Patient id")
	s.run(coderCommand)
	s.glance("coder", "Анастасия")
}

func (s *tour) closing() {
	d := s.desk
	s.run(finaliseCommand)
	s.glance("finalise-with-errors", "Finalise anyway")
	s.run("Erase this report…")
	s.glance("erase", "cannot be undone")
	s.run("Hold report…")
	s.at("hold", "Held")
	s.answer(longReason)
	s.sees("Held " + longID)
	s.settle()
	s.goTo(longID)
	s.at("desk-held", "Release")
	d.draft.failure = errors.New("write " + longFolder + ": no space left on device")
	d.refresh()
	s.at("desk-not-saved", "Try again")
	s.tap("Discard")
	s.at("discard", "Discard the unsaved text?")
	s.tap("Discard")
	s.goTo("HUV-2022-0000271828-DISCHARGE-SUMMARY-0001")
	s.at("desk-final", "Reopen")
	s.run("Reopen report…")
	s.glance("reopen", "back to the queue")
	d.queue.setView(workspace.View{Filter: workspace.Filter{Statuses: report.Statuses, Patient: d.report.Patient}, Order: workspace.LeastConfident})
	s.at("queue-filtered", "% sure")
	d.queue.gauge.showing("Assessing")(0.42)
	s.stopAt("queue-progress")
	d.queue.showToDo()
}

func (s *tour) tumours() {
	s.goTo("PATH-22-04815")
	s.run("Certificate's lines, or tumours")
	s.press(fyne.KeyReturn)
	s.at("tumours", "\nConfirmed\n")
	s.write(" ")
	s.write("colon")
	s.glance("tumour-correct", "is coded")
	s.run("Add a tumour…")
	s.glance("tumour-add", "Primary site")
}

func (s *tour) subscreens() {
	s.run("Search the archive")
	s.sees("1 to 50")
	s.write("kidney injury")
	s.until("the search", func() bool { return subscreenOf(s.desk, newArchiveScreen).answered })
	s.at("archive", "1 to ")
	s.run("Overview")
	s.at("overview", "coded in this period")
	s.tap("Export…")
	s.glance("overview-export", "It holds")
	s.run("Second look")
	s.tap("Examine")
	s.stopAt("second-look-progress")
	s.at("second-look", "in doubt")
	s.run("Audit trail")
	s.sees("The trail is intact")
	a := subscreenOf(s.desk, newAuditScreen)
	s.until("the entries", func() bool { return len(a.lines) > 0 })
	for a.lines[a.list.current].Note != longReason {
		s.press(fyne.KeyDown)
	}
	s.at("audit", "Held for")
	s.tap("Export…")
	s.glance("audit-export", "every entry")
}

func (s *tour) evaluation() {
	s.run("Evaluate")
	e := subscreenOf(s.desk, newEvaluateScreen)
	s.tap("Add…")
	for _, method := range []string{"knn", "bodegom", "koopman", "kleverwal"} {
		s.dropdowns()[0].SetSelected(method)
		s.stopAt("method-" + method)
	}
	s.tap("Use")
	s.tap("Lists…")
	s.at("method-lists", "built-in table")
	s.tap("Load…")
	s.glance("method-list-load", "replaces the list")
	s.tap("Save…")
	s.glance("method-list-save", "Save the")
	s.tap("Close")
	e.splits.SetSelected(splitNames[workspace.OnTestFile])
	s.stopAt("evaluate-test-file")
	e.splits.SetSelected(splitNames[workspace.ByDate])
	s.tap("Evaluate")
	s.until("the figures", func() bool { return !e.export.Disabled() })
	for i := range e.results.sheets {
		e.results.names.choose(i)
		s.stopAt(fmt.Sprint("evaluate-table", i+1))
	}
	s.tap("Sweep")
	s.until("the sweep", func() bool { return !e.export.Disabled() })
	s.stopAt("evaluate-sweep")
}

func (s *tour) settings() {
	s.run("Settings")
	s.tap("Add phrase…")
	s.answer("broken right wrist after a fall")
	s.write("fracture radius")
	s.at("phrase", "S52.")
	s.tap("Save")
	s.sees("1 phrase")
	s.tap("Add abbreviation…")
	s.at("abbreviation", "Short form")
	s.fill("EPOC", "enfermedad pulmonar obstructiva crónica")
	s.at("settings", "1 abbreviation")
	s.tap("Remove")
	s.glance("abbreviation-remove", "no longer know")
}
