package codebook

import (
	"slices"
	"strings"
	"testing"

	"icdesk/internal/report"
)

func TestRangesFollowTheBook(t *testing.T) {
	for span, codes := range map[string]string{
		"C43-C44": "C4A.0", "C45-C49": "!C4A.0", "C73-C75": "!C7A.1", "C76-C80": "!C7B.1", "C00-C7B": "C75.0 C7A.1 !C76.0",
		"C7A": "C7A.1 !C76.0 !C75.0", "D37-D48": "!D3A.8", "D10-D36": "!D3A.8", "I10-I1A": "I16.0 I1A.0", "I30-I5A": "I5A I52",
		"J40-J47": "J4A.0", "J40-J4A": "J4A.0 J45.909 J47.9", "J45-J47": "!J4A.0", "J4A": "!J45.20", "M10-M14": "!M1A.00X0",
		"M05-M14": "M1A.00X0", "O00-O9A": "O9A.111 O99.011", "Z37-Z39": "!Z3A.01", "Z30-Z39": "Z3A.01", "Q00-QA0": "QA0.8 Q99.9",
		"C91.0-C91.9": "C91.A0 C91.Z0", "G40.0-G40.4": "G40.A01", "G40.5-G40.9": "!G40.B01", "S06.0X1-S06.0X9": "S06.0XAA",
	} {
		for code := range strings.FieldsSeq(codes) {
			code, outside := strings.CutPrefix(code, "!")
			if ParseRanges(span)[0].Contains(report.Code(code)) == outside {
				t.Errorf("%s in %s: got %v", code, span, outside)
			}
		}
	}
}

func TestTheBuiltinBooksHaveATree(t *testing.T) {
	for _, c := range []Classification{ICD10CM, ICD10} {
		book := NewShelf(c, nil, "", nil).Default()
		outline, listed := book.Outline(), 0
		for _, heading := range outline {
			if _, found := book.Lookup(heading.First); found && heading.Group == nil {
				listed++
			}
			if (heading.Level == 0) != (heading.Group != nil) || heading.Title == "" {
				t.Fatalf("%s: %+v", c, heading)
			}
		}
		if listed != len(book.Entries) {
			t.Errorf("%s: the tree has %d of %d codes", c, listed, len(book.Entries))
		}
	}
}

func TestIndexSearchReadsDownThePath(t *testing.T) {
	index := Index{Terms: []Term{
		{Title: "Callus"}, {Level: 1, Title: "after fracture of femur"},
		{Title: "Fracture, traumatic"}, {Level: 1, Title: "femur, femoral"}, {Level: 2, Title: "neck"}, {Level: 1, Title: "rib"},
	}}
	for typed, want := range map[string][]int{"fem fract": {3, 1}, "FRACTURE, neck": {4}, "ib": nil, "": nil} {
		if got := index.Search(typed, 10); !slices.Equal(got, want) {
			t.Errorf("%q found %v, want %v", typed, got, want)
		}
	}
}

func BenchmarkContains(b *testing.B) {
	ranges := ParseRanges("A00-B99 K35-K38 S00-T88 K35.2")
	for b.Loop() {
		InAny(ranges, "K40.90")
	}
}
