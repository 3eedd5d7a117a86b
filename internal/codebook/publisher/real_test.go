package publisher

import (
	"slices"
	"testing"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/testkit"
)

func TestPublishedEditions(t *testing.T) {
	for file, want := range map[string]struct {
		name              string
		billable, indexes int
	}{
		"ICD10CM_FY2017_Full_XML.zip":   {"ICD-10-CM FY2017", 71486, 4},
		"icd10cm-tabular-2021.zip":      {"ICD-10-CM FY2021", 72621, 0},
		"icd10cm-descriptions-2026.zip": {"ICD-10-CM FY2026", 74719, 0},
		"icd10cm-tables-april-2026.zip": {"ICD-10-CM FY2026 April", 0, 3},
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			book := Combine(read(t, cm, testkit.Data(t, "codebooks/"+file)))
			same(t, book.Name, want.name)
			same(t, len(billable(book)), want.billable)
			same(t, len(book.Indexes), want.indexes)
			if want.billable > 0 {
				same(t, entry(t, book, "S72.001").Seventh, true)
				same(t, entry(t, book, "S72.00").Seventh, false)
			}
			for _, index := range book.Indexes {
				if index.Kind == codebook.Neoplasms {
					same(t, len(index.Columns), 6)
					same(t, index.Terms[0].Codes[0], "C80.1")
				}
			}
		})
	}
}

func TestPublishedClaML(t *testing.T) {
	book := Combine(read(t, who, testkit.Data(t, "codebooks/icd102019en.xml.zip")))
	same(t, heading(book), "WHO ICD-10 2019 2019-01-01..")
	for code, want := range map[report.Code]bool{"E11": false, "E11.9": true, "I70.2": true, "I70.21": true, "M45": true} {
		same(t, entry(t, book, code).Billable, want)
	}
	same(t, entry(t, book, "G01").Mark, codebook.Asterisk)
	for _, c := range []codebook.Classification{who, labels} {
		codes := billable(Combine(read(t, c, testkit.Data(t, "codebooks/claml-modifiers.xml"))))
		same(t, codes, []report.Code{"A.1", "A.2", "A.3", "BM1", "BM2", "CM1", "DM1N1", "DM2N1", "DM2N2"})
	}
}

func TestPublishedVocabularies(t *testing.T) {
	names := Synonyms(read(t, cm, testkit.Data(t, "codebooks/obo")))
	same(t, slices.Contains(names["C91.5"], "ATLL"), true)
	same(t, len(read(t, who, testkit.Data(t, "codebooks/snomed"))), 3)
}

func BenchmarkReadFY2017(b *testing.B) {
	paths := []string{testkit.Data(b, "codebooks/ICD10CM_FY2017_Full_XML.zip")}
	for b.Loop() {
		if _, _, err := Read(b.Context(), paths, Options{Classification: cm}); err != nil {
			b.Fatal(err)
		}
	}
}
