package workspace

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/testkit"
	"icdesk/store"
)

func (f *fixture) importEdition(o EditionOptions, paths ...string) EditionResult {
	f.t.Helper()
	result, err := f.ImportEdition(f.t.Context(), paths, o)
	f.ok(err)
	return result
}

// importSplit loads an edition for 2030 in which G20 has been split.
func (f *fixture) importSplit() EditionResult {
	return f.importEdition(EditionOptions{Name: "2030", From: "2030-01-01", To: "2030-12-31"}, f.file("2030.csv", `code,title
G20.A1,"Parkinson's disease without dyskinesia"
G20.B1,"Parkinson's disease with dyskinesia"
G20.C,"Parkinsonism, unspecified"
R05.9,"Cough, unspecified"
`))
}

func TestReportIsCheckedAgainstTheEditionOfItsDate(t *testing.T) {
	f := newFixture(t, Settings{})
	f.importLines(
		`{"id": "old", "text": "tremor", "date": "2022-01-05", "codes": ["G20"], "status": "in-progress"}`,
		`{"id": "new", "text": "tremor", "date": "2030-01-05", "codes": ["G20"], "status": "in-progress"}`,
		`{"id": "done", "text": "tremor", "date": "2030-01-05", "codes": ["G20"]}`,
	)
	if f.advice(f.byID("new")).Covered {
		t.Error("the built-in edition does not cover 2030")
	}
	affected := f.importSplit().Affected
	if len(affected) != 1 || affected[0].ID != "new" || !strings.Contains(affected[0].Errors[0].Message, "G20 is retired") {
		t.Fatalf("affected: %+v", affected)
	}
	f.restart("first coder")
	f.did(f.Finalise(f.byID("old").Key, ""))
	if _, err := f.Finalise(f.byID("new").Key, " "); !errors.As(err, new(*CheckError)) {
		t.Fatalf("a retired code was finalised: %v", err)
	}
	f.did(f.Finalise(f.byID("new").Key, "the payer still asks for it"))
	f.ok(f.store.View(func(tx *store.Tx) error {
		for entry, err := range tx.Entries(tx.Sequence() - 1) {
			if f.ok(err); !strings.Contains(entry.Note, "the payer") || !strings.Contains(entry.Note, "G20 is retired") {
				t.Errorf("the audit trail has %q", entry.Note)
			}
		}
		return nil
	}))

	if name := f.Book(report.Report{}).Name; name != "2030" {
		t.Errorf("an undated report uses %s", name)
	}
	f.ok(f.SetDefaultEdition("ICD-10-CM FY2022"))
	if !f.Book(report.Report{}).Builtin() {
		t.Error("the default did not change")
	}
}

func TestShortListSupplementsTheEdition(t *testing.T) {
	f := newFixture(t, Settings{})
	f.importEdition(EditionOptions{}, f.file("ours.csv", "code,title,synonyms\nJ06.9,Common cold,sniffles\n"))
	book := f.Shelf().Default()
	found, err := f.SearchCodes(book, "sniffles", 1)
	if f.ok(err); len(found) != 1 || found[0].Code != "J06.9" || book.Standing("K35.80") != codebook.Valid {
		t.Errorf("found %+v in %s", found, book.Name)
	}
}

func TestWrongFileChangesNothing(t *testing.T) {
	f := newFixture(t, Settings{})
	good, cut := f.file("good.csv", "code,title\nJ06.9,Cold\n"), f.file("tabular.xml", "<ICD10CM.tabular><version>2030</version><chapter>")
	if _, err := f.ImportEdition(t.Context(), []string{good, cut}, EditionOptions{}); err == nil || !strings.Contains(err.Error(), "tabular.xml") {
		t.Errorf("got %v", err)
	}
	lib, err := f.readLibrary()
	if f.ok(err); len(lib.Volumes) != 0 {
		t.Errorf("the library has %+v", lib.Volumes)
	}
}

func TestChecksOnPublishedEditions(t *testing.T) {
	for _, c := range []struct {
		classification codebook.Classification
		file           string
		errors         map[string]string // codes, and a part of their first error
	}{
		{codebook.ICD10CM, "icd10cm-tabular-2021.zip", map[string]string{
			"E10.9 E11.9": "Excludes1 at E10", "S72.001": "needs a 7th character", "W19.A": "Use W19.XXXA", "E11.9 I10": "",
			"I70.201 E11.51": "", "Z99.99": "not in ICD-10-CM FY2021",
		}},
		{codebook.ICD10, "icd102019en.xml.zip", map[string]string{"E11.9": "", "G01": "asterisk", "G01 I10": "asterisk", "A17.0 G01": ""}},
	} {
		f := newFixture(t, Settings{Classification: c.classification})
		f.importEdition(EditionOptions{}, testkit.Data(t, "codebooks/"+c.file))
		for codes, want := range c.errors {
			var r report.Report
			for code := range slices.Values(strings.Fields(codes)) {
				r.Codes = append(r.Codes, report.Code(code))
			}
			got := f.Check(r).Errors()
			if (len(got) == 0) != (want == "") || want != "" && !strings.Contains(got[0].String(), want) {
				t.Errorf("%s: got %v, want %q", codes, got, want)
			}
		}
	}
}

func TestPhrasesKeptForEarlierCodeBooksAreNotUsed(t *testing.T) {
	f := newFixture(t, Settings{})
	f.importLines(`{"id": "a", "text": "cough", "codes": ["R05.9"]}`)
	stale, err := os.ReadFile(f.store.Path(phrasebookCache))
	f.ok(err)
	f.importSplit()
	query := report.Report{Text: "Parkinson's disease with dyskinesia"}
	want := f.advice(query)
	f.restart("first coder")
	f.ok(os.WriteFile(f.store.Path(phrasebookCache), stale, 0o600))
	if got := f.advice(query); f.knowledge.HasPhrasebook() || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got.Suggestions, want.Suggestions)
	}
}
