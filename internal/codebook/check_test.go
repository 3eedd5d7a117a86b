package codebook

import (
	"regexp"
	"strings"
	"testing"

	"icdesk/internal/report"
)

func note(kind NoteKind, text string) []Note {
	n := Note{Kind: kind, Text: text}
	for _, at := range regexp.MustCompile(`[A-Z]\d\d(-[A-Z]\d\d)?`).FindAllStringIndex(text, -1) {
		n.Links = append(n.Links, Link{report.Span{Start: at[0], End: at[1]}, ParseRanges(text[at[0]:at[1]])[0]})
	}
	return []Note{n}
}

func TestChecks(t *testing.T) {
	book := NewShelf(ICD10CM, []*Edition{{Name: "test", Classification: ICD10CM, From: "2030-01-01", Entries: []Entry{
		{Code: "D63.1", Billable: true, Notes: note(CodeFirst, "kidney disease (N18)")},
		{Code: "E10", Notes: note(Excludes1, "type 2 (E11)")},
		{Code: "E10.9", Billable: true},
		{Code: "E11.9", Billable: true},
		{Code: "G20.C", Billable: true},
		{Code: "N18.9", Billable: true},
		{Code: "O80", Billable: true},
		{Code: "W19.XXXA", Billable: true},
	}}}, "test", nil).Default()
	for codes, want := range map[string]string{
		"E11.9 E10.9": "error: E11.9 and E10.9 cannot be coded together. Excludes1 at E10: “type 2 (E11)”",
		"E10":         "error: E10 is incomplete: test subdivides it. Use E10.9.",
		"W19":         "error: W19 is incomplete: it needs a 7th character, with the placeholder X before it. Use W19.XXXA.",
		"G20":         "error: G20 is retired: it was valid in ICD-10-CM FY2022, but is not in test. Use G20.C.",
		"O80":         "error: O80 is for patients aged 64 or less, and this patient is 80.",
		"D63.1":       "advice: D63.1 may need another code before it.",
		"D63.1 N18.9": "advice: N18.9 belongs before D63.1.",
		"N18.9 D63.1": "",
	} {
		r := report.Report{Sex: report.Female, Age: new(80)}
		for _, one := range ParseRanges(codes) {
			r.Codes = append(r.Codes, one.First)
		}
		review, got := book.Check(r), ""
		for _, finding := range review.Findings {
			got += finding.String()
		}
		if !strings.HasPrefix(got, want) || (got == "") != (want == "") || review.NotRun != nil {
			t.Errorf("%s: got %q and %v, want %q", codes, got, review.NotRun, want)
		}
	}
}

func TestBuiltinEditionSaysWhatItCannotCheck(t *testing.T) {
	review := NewShelf(ICD10CM, nil, "", nil).Default().Check(report.Report{Coding: report.Coding{Codes: []report.Code{"E10.9", "E11.9"}}})
	if len(review.Findings) != 0 || len(review.NotRun) != 2 || !strings.Contains(review.NotRun[0], "Excludes1") {
		t.Errorf("got %+v", review)
	}
}

func TestQualifiedRanges(t *testing.T) {
	for text, want := range map[string][2]report.Code{ // a code that the note names, and one that it does not
		"T36-T50 with fifth or sixth character 5":        {"T40.0X5A", "T40.0X1A"},
		"T36-T65 with fifth or sixth character 1-4 or 6": {"T36.91XA", "T36.95XA"},
		"E08-E13 with .51-.52":                           {"E11.52", "E11.59"},
		"F10-F19 with final characters -23":              {"F10.23", "F10.20"},
		"S72 with 7th character B":                       {"S72.001B", "S72.001A"},
	} {
		if n := note(Excludes1, text)[0]; !n.Names(want[0]) || n.Names(want[1]) {
			t.Errorf("%q must name %s and not %s", text, want[0], want[1])
		}
	}
}
