package gui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"icdesk/internal/report"
)

const (
	tabularFixture = `<ICD10CM.tabular><version>2030</version><chapter><name>4</name><desc>Glands (E00-E89)</desc>
<section id="E08-E13"><desc>Diabetes (E08-E13)</desc>
<diag><name>E10</name><desc>Type 1</desc><excludes1><note>the second type (E11.-)</note></excludes1>
<diag><name>E10.9</name><desc>Type 1, plain</desc><inclusionTerm><note>Brittle sugar</note></inclusionTerm></diag></diag>
<diag><name>E11</name><desc>Type 2</desc><useAdditionalCode><note>code for the other gland (E13.9)</note></useAdditionalCode>
<diag><name>E11.8</name><desc>Type 2, complicated</desc></diag><diag><name>E11.9</name><desc>Type 2, plain</desc></diag></diag>
<diag><name>E13</name><desc>Other</desc><diag><name>E13.9</name><desc>Other, plain</desc></diag></diag>
</section></chapter></ICD10CM.tabular>`
	indexFixture = `<ICD10CM.index><version>2030</version><title>ICD-10-CM INDEX TO DISEASES and INJURIES</title><letter><title>D</title>
<mainTerm><title>Diabetes</title><term level="1"><title>juvenile</title><code>E10.9</code></term></mainTerm>
<mainTerm><title>Sugar sickness</title><see>Diabetes, juvenile</see></mainTerm></letter></ICD10CM.index>`
)

func withEdition(t *testing.T) *session {
	s := atFixture(t)
	s.drop("tabular.xml", tabularFixture)
	s.sees("It applies to 3 open reports")
	s.tap("Close")
	return s
}

func (s *session) hasCodes(codes ...report.Code) {
	s.t.Helper()
	s.until("the codes", func() bool { return slices.Equal(s.desk.report.Codes, codes) && s.desk.checks.ready })
}

func TestChecksOfferFixesAndFinalisingAsksForAReason(t *testing.T) {
	s := withEdition(t)
	s.sees("sex and age were not checked")
	s.addCode("E10.9")
	s.desk.accept("E11")
	s.sees("E11 is incomplete")
	s.follow("Use E11.9")
	s.hasCodes("E10.9", "E11.9")
	s.sees("Excludes1 at E10: “the second type (E11.-)”")
	s.follow("Add E13.9")
	s.hasCodes("E10.9", "E11.9", "E13.9")
	s.run("Finalise report")
	s.sees("Finalise with 1 coding error?")
	s.press(fyne.KeyReturn)
	s.write("both are documented")
	s.press(fyne.KeyReturn)
	s.on("Q2")
}

func TestTheCodeBookWorksByKeyboard(t *testing.T) {
	s := withEdition(t)
	s.drop("index.xml", indexFixture)
	s.sees("Alphabetic Index")
	s.tap("Close")
	s.run(bookCommand)
	s.sees("Chapter 4")
	s.run("Finalise report") // out of reach behind the book
	s.run("Next index")
	s.write("sugar")
	s.sees("see Diabetes, juvenile")
	s.until("the search", func() bool { return s.desk.book.answered == "sugar" })
	s.press(fyne.KeyReturn) // follows the reference
	s.press(fyne.KeyReturn) // to the code
	s.sees("Brittle sugar")
	s.sees("Excludes1  from E10")
	s.follow("E11.-")
	s.sees("Incomplete: choose a code under it")
	s.run("Back in the code book")
	s.press(fyne.KeyReturn)
	s.sees("Accepted E10.9 on Q1")

	s.run("Codes on this report")
	s.run(bookCommand)
	s.sees("Already on Q1")
	s.press(fyne.KeyEscape)
	s.sees("Coding checks")
}

func TestAnUncoveredReportOffersTheImport(t *testing.T) {
	s := atFixture(t)
	s.drop("late.jsonl", `{"id":"L","text":"Cough.","date":"2030-02-03"}`)
	s.sees("Import finished")
	s.tap("Close")
	key, err := s.desk.workspace.Find("L")
	must(t, err)
	s.desk.open(key)
	s.sees("No loaded edition covers 2030-02-03")
	s.follow("Import an edition…")
	s.write(s.save("cut.xml", tabularFixture[:200]))
	s.press(fyne.KeyReturn)
	s.sees("truncated")
	s.tap("Close")

	s.drop("tabular.xml", strings.Replace(tabularFixture, "<version>2030</version>", "", 1))
	s.sees("Which edition is this?")
	s.write("Ours")
	s.press(fyne.KeyReturn)
	s.sees("Ours: 4 billable codes")
	s.tap("Close")
	s.run("Editions…")
	s.sees("No dates")
	s.tap("Make default")
	s.until("the default", func() bool { return s.desk.workspace.Shelf().Default().Builtin() })
}

func TestOnlyAnAmbiguousTableIsAskedAbout(t *testing.T) {
	s := atFixture(t)
	for content, want := range map[string]string{
		"id,text,codes\nA,Cough.,R05.9\n":            "Import finished",
		"code,title,synonyms\nJ06.9,Cold,sniffles\n": "Code book imported",
	} {
		s.drop("table.csv", content)
		s.sees(want)
		s.tap("Close")
	}
	s.drop("table.csv", "code,description\nJ06.9,Runny nose\n")
	s.sees("could be either")
	s.tap("A list of codes")
	s.sees("Code book imported")
}

func TestACodeFirstNoteOffersTheMove(t *testing.T) {
	s := atFixture(t)
	s.drop("tabular.xml", strings.ReplaceAll(tabularFixture, "useAdditionalCode", "codeFirst"))
	s.sees("It applies to 3 open reports")
	s.tap("Close")
	s.addCode("E11.9")
	s.addCode("E13.9")
	s.hasCodes("E11.9", "E13.9")
	s.follow("Put E13.9 before it")
	s.hasCodes("E13.9", "E11.9")
}

func TestTypingOnALineOfTheCodeBookSearches(t *testing.T) {
	s := withEdition(t)
	s.addCode("E10.9")
	s.hasCodes("E10.9")
	s.run("Codes on this report")
	s.run(bookCommand)
	s.sees("Already on Q1")
	s.write("complicated")
	s.until("the search", func() bool { return s.desk.book.answered == "complicated" })
	s.press(fyne.KeyReturn)
	s.hasCodes("E10.9", "E11.8")
}
