package workspace

import (
	"slices"
	"testing"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

func (f *fixture) finds(typed string, want report.Code) {
	f.t.Helper()
	found, err := f.SearchCodes(f.Shelf().Default(), typed, 5)
	if f.ok(err); len(found) == 0 || found[0].Code != want {
		f.t.Errorf("%q found %v, want %s first", typed, found, want)
	}
}

func TestEverydayNamesFindTheUsualCode(t *testing.T) {
	for c, vomiting := range map[codebook.Classification]report.Code{codebook.ICD10CM: "R11.10", codebook.ICD10: "R11"} {
		f := newFixture(t, Settings{Classification: c})
		f.finds("throwing up", vomiting)
		f.finds("kidney stone", "N20.0")
		f.finds("copd", "J44.9")
	}
}

func TestOwnLabelsAreFoundInTheHistory(t *testing.T) {
	f := newFixture(t, Settings{Classification: codebook.None})
	f.importLines(`{"text": "fell", "codes": ["Head injury"]}`, `{"id": "open", "text": "wheeze"}`)
	f.finds("inj", "Head injury")
	f.did(f.Accept(f.byID("open").Key, "Short of breath"))
	f.finds("brea", "Short of breath")
	f.importLines(`{"text": "bitten", "codes": ["Dog bite"]}`)
	f.finds("dog", "Dog bite")
}

func TestAReleaseAndALoneMapLendSynonyms(t *testing.T) {
	const start = "id\teffectiveTime\tactive\tmoduleId\t"
	term := func(concept, term string) string {
		return "1\t20300101\t1\t1\t" + concept + "\ten\t900000000000013009\t" + term + "\t1\n"
	}
	header := start + "refsetId\treferencedComponentId\tmapGroup\tmapPriority\tmapRule\tmapAdvice\tmapTarget\tcorrelationId\n"
	rule := func(concept, rule, code string) string {
		return "1\t20300101\t1\t1\t447562003\t" + concept + "\t1\t1\t" + rule + "\t\t" + code + "\t1\n"
	}
	f := newFixture(t, Settings{Classification: codebook.ICD10})
	f.importEdition(EditionOptions{},
		f.file("sct2_Description_Snapshot-en_INT_20300101.txt", start+"conceptId\tlanguageCode\ttypeId\tterm\tcaseSignificanceId\n"+
			term("11", "Winter lung")+term("22", "Kettle chest")),
		f.file("der2_ExtendedMapSnapshot_INT_20300101.txt", header+rule("11", "TRUE", "J18.9")),
		f.file("der2_ExtendedMapSnapshot_INT_20300701.txt", header+rule("22", "IFA 445518008 | Age | < 15.0 years", "J20.9")+rule("22", "OTHERWISE TRUE", "J40")))
	f.restart("first coder")
	f.finds("winter lung", "J18.9")
	f.finds("kettle", "J40")
	if child, _ := f.Shelf().Default().Lookup("J20.9"); len(child.Synonyms) > 0 {
		t.Errorf("a conditional rule lent %v", child.Synonyms)
	}
}

func TestReplaceKeepsThePlaceAndUndoesInOneStep(t *testing.T) {
	f := newFixture(t, Settings{})
	f.importLines(`{"id": "r", "text": "hip", "codes": ["S72.001", "I10"], "status": "in-progress"}`)
	if r := f.did(f.Replace(f.byID("r").Key, "S72.001", "S72.001A")); !slices.Equal(r.Codes, []report.Code{"S72.001A", "I10"}) {
		t.Errorf("replaced: %v", r.Codes)
	}
	if r := f.undo().Report; !slices.Equal(r.Codes, []report.Code{"S72.001", "I10"}) {
		t.Errorf("undone: %v", r.Codes)
	}
}
