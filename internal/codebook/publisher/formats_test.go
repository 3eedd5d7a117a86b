package publisher

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

func TestTabularList(t *testing.T) {
	book := Combine(read(t, cm, "testdata/tabular.xml"))
	same(t, heading(book), "ICD-10-CM FY2024 2023-10-01..2024-09-30")
	same(t, billable(book), []report.Code{"S06.1X7A", "S06.9XXA", "S06.9XXD"})
	same(t, entry(t, book, "S06.9XXD").Title, "Other, later visit")
	same(t, entry(t, book, "S06.9"), codebook.Entry{Code: "S06.9", Title: "Other", Seventh: true, Synonyms: []string{"Knock on the head"}})
	notes := entry(t, book, "S06").Notes
	same(t, notes[0].Text, "to name: a wound (S01.-, S02.1-S02.3)")
	same(t, linked(notes[0]), []string{"S01.-=S01", "S02.1-S02.3=S02.1-S02.3"})
	same(t, linked(notes[1]), []string{"S06=S06"})
	same(t, book.Groups[0], codebook.Group{Range: codebook.Range{First: "S00", Last: "T88"}, Chapter: "19", Title: "Injuries"})
	same(t, linked(book.Groups[1].Notes[0]), []string{"T20.- to T32.-=T20-T32"})
}

func TestIndex(t *testing.T) {
	same(t, Combine(read(t, cm, "testdata/index.xml")).Indexes, []codebook.Index{{Kind: codebook.Diseases, Terms: []codebook.Term{
		{Title: "Knock NEC", Optional: "(hard)", SeeAlso: "Blow"},
		{Level: 1, Title: "head", Codes: []report.Code{"S06.9", "F02.80"}},
		{Level: 1, Title: "brain", Codes: []report.Code{"S06"}},
	}}})
}

func TestCombineInAnyOrder(t *testing.T) {
	parts := read(t, cm, "testdata/index.xml", "testdata/tabular.xml", "testdata/order_2024.txt")
	same(t, entry(t, &parts[2].Edition, "S06.9").Seventh, true)
	book := Combine(parts)
	same(t, billable(book), []report.Code{"A00.0", "S06.9XXA", "Z99.89"})
	same(t, entry(t, book, "S06.9"), codebook.Entry{Code: "S06.9", Title: "Head injury", Seventh: true, Synonyms: []string{"Knock on the head"}})
	slices.Reverse(parts)
	same(t, Combine(parts), book)
}

func TestYearFromNames(t *testing.T) {
	for name, want := range map[string]string{
		"codes.txt":                      " ..",
		"icd10cm_codes_2026.txt":         "ICD-10-CM FY2026 2025-10-01..2026-09-30",
		"codes-October-1-2025.txt":       "ICD-10-CM FY2026 2025-10-01..2026-09-30",
		"icd10cm-codes-April-1-2026.txt": "ICD-10-CM FY2026 April 2026-04-01..2026-09-30",
	} {
		same(t, heading(Combine(read(t, cm, save(t, name, fixture("codes.txt"))))), want)
	}
}

func TestClaML(t *testing.T) {
	book := Combine(read(t, who, "testdata/claml.xml"))
	same(t, heading(book)+book.Language, "ICD-10-GM 2024 2024-01-01..de")
	same(t, billable(book), []report.Code{"O03.0", "O03.9", "O04", "O05", "O05.9"})
	same(t, entry(t, book, "O03.0"), codebook.Entry{
		Code: "O03.0", Title: "Abort: Schwer", Billable: true, Mark: codebook.Dagger, Limit: codebook.Limit{Sex: report.Female, MinAge: 8},
	})
	same(t, entry(t, book, "O04").Limit, codebook.Limit{})
	same(t, entry(t, book, "O03").Synonyms, []string{"Fehlgeburt früh"})
	same(t, linked(entry(t, book, "O03").Notes[1]), []string{"O04.-=O04"})
	same(t, book.Groups[0].String(), "O00-O08")
}

func TestVocabulariesImportedApartCombine(t *testing.T) {
	parts := slices.Concat(read(t, who, "testdata/map.txt"), read(t, who, "testdata/terms.obo"), read(t, who, "testdata/descriptions.txt"))
	same(t, Synonyms(parts), map[report.Code][]string{"J18.9": {"Winter fever", "lung fever", `the "old" friend`}})
}

func TestLists(t *testing.T) {
	want := []codebook.Entry{{Code: "J18", Title: "Pneumonia"}, {Code: "J18.9", Title: "Other", Billable: true, Synonyms: []string{"a", "b"}}}
	for _, content := range []string{
		"code,title,synonyms\nJ18,Pneumonia,\nJ18.9,Other,a|b\n",
		"j189\tOther\ta;b\nJ18\tPneumonia\t\n",
		"Our list\n\nOmschrijving;Code;Synoniem 1;Synoniem 2\nPneumonia;J18;;\nOther;J18,9;a;b\n",
		"code,term\nJ09-J18,Block\nJ18,Pneumonia\nJ18.9,Other\nJ18.9,a\nJ18.9,b\n",
	} {
		same(t, Combine(read(t, who, save(t, "ours.csv", content))).Entries, want)
	}
	for _, content := range []string{"Fall\nChest pain\n", "Label\nFall\nChest pain\n", "Presenting complaint\nFall\nChest pain\n"} {
		same(t, billable(Combine(read(t, labels, save(t, "ours.csv", content)))), []report.Code{"Chest pain", "Fall"})
	}
}

func TestExcelList(t *testing.T) {
	workbook, path := excelize.NewFile(), filepath.Join(t.TempDir(), "ours.xlsx")
	must(0, workbook.SetSheetRow("Sheet1", "A1", &[]string{"Code", "Description"}))
	must(0, workbook.SetSheetRow("Sheet1", "A2", &[]string{"I10", "Hypertension"}))
	must(0, workbook.SaveAs(path))
	book := Combine(read(t, cm, path))
	same(t, Combine(read(t, cm, save(t, "a.zip", zipped("ours.xlsx", string(must(os.ReadFile(path))))))), book)
	same(t, Combine(read(t, cm, save(t, "b.zip", zipped("read me.pdf", "%PDF", "ours.csv", "code,title\nI10,Hypertension\n")))), book)
	same(t, heading(book), "ours ..")
	same(t, book.Entries, []codebook.Entry{{Code: "I10", Title: "Hypertension", Billable: true}})
}

func TestAChapterWithoutItsRangeHoldsOnlyItsOwnCodes(t *testing.T) {
	tabular := strings.Replace(fixture("tabular.xml"), "Injuries (S00-T88)</desc>", "Injuries</desc><excludes1><note>birth trauma (P10-P15)</note></excludes1>", 1)
	book := Combine(read(t, cm, save(t, "tabular.xml", tabular)))
	same(t, book.Groups[0].Range, codebook.Range{First: "S06", Last: "S06"})
	same(t, book.NotesFor("J18.9"), nil)
}

func TestOneCodeCanHaveVeryManyNames(t *testing.T) {
	const names = 200_000
	list := []string{"code,title"}
	for i := range names {
		list = append(list, fmt.Sprint("J18.9,Pneumonia ", i), fmt.Sprint("J18.9,PNEUMONIA ", i))
	}
	book := Combine(read(t, cm, save(t, "list.csv", strings.Join(list, "\n"))))
	same(t, len(entry(t, book, "J18.9").Synonyms), names)
}
