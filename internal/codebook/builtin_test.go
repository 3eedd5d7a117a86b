package codebook

import (
	"strings"
	"testing"

	"icdesk/assets/codebooks"
)

func TestBuiltinEditionsAreWholeAndCanonical(t *testing.T) {
	for c, count := range map[Classification]int{ICD10CM: 72750, ICD10: 10849, None: 0} {
		edition := Builtin(c)
		if len(edition.Entries) != count {
			t.Errorf("%s has %d codes, want %d", edition.Name, len(edition.Entries), count)
		}
		for _, entry := range edition.Entries {
			code, err := c.ParseCode(strings.ToLower(strings.ReplaceAll(string(entry.Code), ".", "")))
			if found, _ := edition.Lookup(code); found != entry || c == ICD10CM && !entry.Billable {
				t.Fatalf("%s: %+v came back as %+v, %v", edition.Name, entry, found, err)
			}
		}
	}
}

func TestBuiltinTitles(t *testing.T) {
	for c, entries := range map[Classification][]Entry{
		ICD10CM: {
			{"I10", "Essential (primary) hypertension", true},
			{"K35.80", "Unspecified acute appendicitis", true},
			{"W19.XXXA", "Unspecified fall, initial encounter", true},
		},
		ICD10: {{"J18", "Pneumonia, organism unspecified", false}, {"J18.9", "Pneumonia, unspecified", true}},
	} {
		for _, want := range entries {
			if got, _ := Builtin(c).Lookup(want.Code); got != want {
				t.Errorf("%s: got %+v, want %+v", c, got, want)
			}
		}
	}
	if entry, found := Builtin(ICD10).Lookup("U07.1"); found {
		t.Errorf("the 2011 list gave %+v for U07.1", entry)
	}
}

func BenchmarkLoadICD10CM(b *testing.B) {
	for b.Loop() {
		unpack(codebooks.ICD10CM)
	}
}
