package mortality

import (
	"path/filepath"
	"slices"
	"testing"

	tables "icdesk/assets/mortality"
	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/codebook/publisher"
	"icdesk/internal/report"
	"icdesk/internal/testkit"
)

func TestTablesNameCategoriesThatExist(t *testing.T) {
	book := codebook.Builtin(codebook.ICD10)
	var codes []report.Code
	for _, e := range events() {
		codes = append(codes, e.codes...)
	}
	for _, language := range analysis.Languages {
		for _, row := range tables.Rows(string(language)) {
			if slices.Contains([]string{"term", "vague", "firm"}, row[0]) {
				codes = append(codes, report.Code(row[1]))
			}
		}
		if _, length := wordingFor(language).units.leading(wordsOf("days")); length != 1 {
			t.Errorf("%s lacks English", language)
		}
	}
	for _, code := range codes {
		if _, found := book.Lookup(codebook.Category(code)); !found && code[0] != 'Z' && codebook.Category(code) != "U07" {
			t.Errorf("%s is not in the code book", code)
		}
	}
}

func TestAsteriskCategoriesAreWHOs(t *testing.T) {
	parts, _, err := publisher.Read(t.Context(), []string{filepath.Join(testkit.Data(t, "codebooks"), "icd102019en.xml.zip")}, publisher.Options{Classification: codebook.ICD10})
	if err != nil {
		t.Fatal(err)
	}
	who := publisher.Combine(parts)
	for _, e := range who.Entries {
		if marked := who.MarkOf(e.Code) == codebook.Asterisk; marked != (traitsOf(e.Code).kind == asterisk) {
			t.Errorf("%s: WHO's asterisk is %v", e.Code, marked)
		}
	}
}
