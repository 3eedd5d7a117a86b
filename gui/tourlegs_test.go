package gui

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"icdesk/assets/sample"
	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// Each leg has a window of its own. A new screen or dialog gets a stop in one of them.
var tourLegs = []struct {
	name string
	walk func(*tour)
}{
	{"front", func(s *tour) { s.frontPages(); s.newVault(); s.emptyWorkspace(); s.security() }},
	{"reports", func(s *tour) {
		s.coding()
		s.closing()
		s.tumours()
		s.subscreens()
		s.evaluation()
		s.settings()
	}},
	{"files", func(s *tour) { s.imports(); s.exports(); s.codeBook() }},
	{"certificates", (*tour).certificates},
	{"triage", (*tour).triage},
	{"sample", (*tour).sample},
}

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

func (s *tour) imports() {
	s.enterNew(workspace.Settings{})
	s.take("reports.jsonl", awkwardReports())
	s.goTo(longID)
	s.run("Accept all proposed")
	s.run("Import reports…")
	s.at("import", "Choose or drop")
	s.offer(s.save("Informes de urgencias de la semana 38, revisados por admisión.csv", untidyTable()))
	s.at("import-preview", "Columns")
	s.tap("Dry run")
	s.at("import-dry-run", "nothing has changed")
	s.tap("Import")
	s.stopAt("import-progress")
	s.at("import-result", "Not everything was imported")
	s.tap("Save the refused rows…")
	s.glance("import-save-refused", "Correct the rows")
	s.tap("Compare and choose")
	s.glance("import-conflict", "They differ in")
	s.run(undoImportCommand)
	s.sees("Undo an import")
	s.dropdowns()[0].SetSelectedIndex(1)
	s.at("import-undo", "reports.jsonl")
	s.tap("Undo the import")
	s.glance("import-undone", "The import was undone")
	s.offer(s.save("dates.csv", "id,date,text\nA,03/04/2022,Cough.\nB,05/06/2022,Fever.\n"))
	s.glance("import-question", "How are its dates written?")
	s.desk.askToSettle(&exchange.AmbiguityError{Option: exchange.EncodingOption, Problem: "the file is not in UTF-8", Choices: exchange.Encodings}, "Import", nil, func() {})
	s.glance("file-question", "How should this file be read?")
	s.offer(s.save("either.csv", "code,description\nJ06.9,Runny nose\n"))
	s.glance("import-either", "could be either")
}

func (s *tour) exports() {
	path := filepath.Join(s.t.TempDir(), longFolder+".jsonl.age")
	s.run("Export reports…")
	s.at("export", "Passphrase")
	s.fill(path, "", "", secret, secret)
	s.sees("Exported")
	s.run("Export reports…")
	s.sees("Passphrase")
	s.fill(path, "", "", secret, secret)
	s.glance("export-replace", "Replace the file?")
	s.offer(path)
	s.glance("import-encrypted", "is encrypted")
}

func (s *tour) codeBook() {
	s.goTo(longID)
	s.run(bookCommand)
	s.sees("Complete code")
	s.write("fracture radius")
	s.until("the search", func() bool { return s.desk.book.answered == "fracture radius" })
	s.at("book-search", "S52.")
	s.tap("Editions…")
	s.tap("Import an edition…")
	s.at("edition-import", "Publisher's page")
	s.fill(s.save("cut.xml", tabularFixture[:200]))
	s.glance("edition-refused", "truncated")
	s.drop("tabular.xml", strings.Replace(tabularFixture, "<version>2030</version>", "", 1))
	s.glance("edition-name", "Which edition is this?")
	folder := filepath.Dir(s.save("tabular.xml", tabularFixture))
	must(s.t, os.WriteFile(filepath.Join(folder, "index.xml"), []byte(indexFixture), 0o600))
	s.take("late.jsonl", `{"id":"`+longID+`-B","text":"Cough.","date":"2030-02-03"}`)
	s.desk.importEdition([]string{folder}, workspace.EditionOptions{}, func() {})
	s.glance("edition-imported", "Code book imported")
	s.run("Editions…")
	s.at("editions", "Make default")
	s.press(fyne.KeyReturn)
	s.sees("Chapter 4")
	s.desk.book.goToRange(only("E10.9"))
	s.at("book-notes", "Excludes1")
	s.run("Next index")
	s.at("book-index", "Sugar sickness")
	s.tap("Desk")
	s.goTo(longID + "-B")
	s.desk.accept("E10.9")
	s.desk.accept("E11.9")
	s.at("checks", "Add E13.9")
}

func (s *tour) certificates() {
	s.enterNew(workspace.Settings{Profile: workspace.CertificateProfile, Classification: codebook.ICD10})
	s.run("Mortality statistics")
	s.at("mortality-empty", "All causes")
	s.tap("Desk")
	s.take("deaths.csv", certificates)
	s.goTo("2026-DC-0000481516")
	s.at("certificate", "Step 1")
	s.run("Underlying cause…")
	s.glance("certificate-cause", "C34.")
	s.run("Confirm the certificate")
	s.at("certificate-confirmed", "All confirmed")
	s.run(finaliseCommand)
	s.on("D2")
	s.run("Batch coding…")
	s.at("batch", "Least confidence")
	s.fill("60")
	s.glance("batch-result", "Batch coding finished")
	s.goTo("D3")
	s.at("certificate-machine", "Machine only, not confirmed")
	s.run("New report")
	s.at("certificate-blank", "No lines yet")
	s.run("Mortality statistics")
	s.at("mortality", "Malignant neoplasm of stomach")
}

func (s *tour) triage() {
	s.enterNew(workspace.Settings{Profile: workspace.TriageProfile, Classification: codebook.None})
	s.desk.offerEdition()
	s.at("triage-offer", "presenting complaints")
	s.fill(s.save("complaints.csv", complaints))
	s.glance("triage-list-imported", "8 labels")
	s.take("notes.jsonl", `{"id":"ED-1","text":"Vomited twice, dyspnoea. ?seizure. No headache. Cut to hand.","age":34}
{"id":"ED-0","text":"Dyspnoea and vomiting since last night.","codes":["Shortness of breath in adults","Diarrhoea and vomiting"]}`)
	s.goTo("ED-1")
	s.press(fyne.KeyReturn)
	s.at("triage", "Accepted")
	s.run("Add a code…")
	s.glance("triage-picker", "Palpitations")
	s.run("Similar reports")
	s.press(fyne.KeyReturn)
	s.at("triage-compare", "Side by side")
	s.run(bookCommand)
	s.at("triage-book", "Palpitations")
}

func (s *tour) sample() {
	s.openSample()
	s.on("S-2001")
	s.at("sample", "fictitious")
	s.run("Import reports…")
	s.glance("sample-import", "a workspace of their own")
}
