package search

import (
	"slices"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

func builtinCodes(tb testing.TB) *Codes {
	tb.Helper()
	var entries []CodeEntry
	for _, entry := range codebook.Builtin(codebook.ICD10CM).Entries {
		entries = append(entries, CodeEntry{Code: entry.Code, Title: entry.Title})
	}
	return mustIndex(tb, entries)
}

func mustIndex(tb testing.TB, entries []CodeEntry) *Codes {
	tb.Helper()
	codes, err := NewCodes(analysis.English, entries)
	if err != nil {
		tb.Fatal(err)
	}
	return codes
}

func TestTheUsualCodeComesEarly(t *testing.T) {
	codes := builtinCodes(t)
	for _, c := range []struct {
		typed  string
		want   report.Code
		within int
	}{
		{"hypertension", "I10", 1}, {"hypertens", "I10", 1}, {"hypertenshun", "I10", 1},
		{"pneumonia", "J18.9", 1}, {"pnuemonia", "J18.9", 1}, {"pneum", "J18.9", 5},
		{"acute appendicitis", "K35.80", 1}, {"apendicitis acute", "K35.80", 1},
		{"type 2 diabetes", "E11.9", 3}, {"type ii diabetes", "E11.9", 3}, {"asthma", "J45.909", 3}, {"anemia", "D64.9", 1}, {"anaemia", "D64.9", 1},
		{"heart failure", "I50.9", 1}, {"chest pain", "R07.9", 1}, {"urinary tract inf", "N39.0", 1},
		{"fall", "W19.XXXA", 1}, {"fracture of the left femur", "S72.92XA", 5}, {"covid", "U07.1", 1},
		{"k3580", "K35.80", 1}, {" K35,8", "K35.80", 1}, {"i10", "I10", 1}, {"S72 neck left", "S72.002A", 5},
		{"fract femur", "S72.90XA", 3}, {"copd", "J44.9", 1}, {"fx lt femur", "S72.92XA", 3},
		{"vitamin b12", "D51.9", 3}, {"low back pain", "M54.50", 1},
	} {
		if found := codes.Search(c.typed, c.within); !slices.Contains(found, c.want) {
			t.Errorf("%q: %s is not in the first %d of %v", c.typed, c.want, c.within, codes.Search(c.typed, 10))
		}
	}
	for _, typed := range []string{"", " *( ", "qqqzzzxxx", "K99.999"} {
		if found := codes.Search(typed, 10); found != nil {
			t.Errorf("%q found %v", typed, found)
		}
	}
}

func TestTheInitialEncounterLeadsUnlessAnotherIsAskedFor(t *testing.T) {
	codes := builtinCodes(t)
	for _, typed := range []string{"Displaced fracture right radius", "fracture radius", "dog bite"} {
		found := codes.Search(typed, 100)
		for i, code := range found {
			if len(code) == 8 && code[7] > 'A' && !slices.Contains(found[:i+1], code[:7]+"A") {
				t.Errorf("%q found %s before its initial encounter", typed, code)
			}
		}
	}
	if found := codes.Search("fracture right radius sequela", 1); found[0][7] != 'S' {
		t.Errorf("a sequela was asked for, and %s found", found[0])
	}
}

func TestSynonymsAndOwnLabels(t *testing.T) {
	codes := mustIndex(t, []CodeEntry{
		{Code: "I21.9", Title: "Myocardial infarction", Synonyms: []string{"Heart attack", "Attack of the heart"}},
		{Code: "J44.1", Title: "Chronic obstructive pulmonary disease with exacerbation", Synonyms: []string{"Decompensated COPD"}},
		{Code: "J44.9", Title: "Chronic obstructive pulmonary disease"},
		{Code: "DENTAL_INJURY"},
		{Code: "8000/3"},
	})
	for typed, want := range map[string]report.Code{"heart att": "I21.9", "injur": "DENTAL_INJURY", "8000/": "8000/3"} {
		if found := codes.Search(typed, 5); !slices.Equal(found, []report.Code{want}) {
			t.Errorf("%q found %v, want %s", typed, found, want)
		}
	}
	if found := codes.Search("copd", 5); !slices.Equal(found, []report.Code{"J44.9", "J44.1"}) {
		t.Errorf("an abbreviation that one name uses found %v", found)
	}
	if found := mustIndex(t, nil).Search("heart", 5); found != nil {
		t.Errorf("an empty code book found %v", found)
	}
}

func BenchmarkNewCodes(b *testing.B) {
	for b.Loop() {
		builtinCodes(b)
	}
}

func BenchmarkSearchCodes(b *testing.B) {
	codes := builtinCodes(b)
	for _, typed := range []string{"f", "fracture", "fracture of left fem", "pnuemonia", "K35"} {
		b.Run(typed, func(b *testing.B) {
			for b.Loop() {
				codes.Search(typed, 50)
			}
		})
	}
}
