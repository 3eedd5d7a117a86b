package gui

import (
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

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
