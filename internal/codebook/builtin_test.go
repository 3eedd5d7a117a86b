package codebook

import (
	"reflect"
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
			if found, _ := edition.Lookup(code); found.Code != entry.Code || c == ICD10CM && !entry.Billable {
				t.Fatalf("%s: %+v came back as %+v, %v", edition.Name, entry, found, err)
			}
		}
	}
}

func TestBuiltinTitles(t *testing.T) {
	for c, entries := range map[Classification][]Entry{
		ICD10CM: {
			{Code: "I10", Title: "Essential (primary) hypertension", Billable: true},
			{Code: "K35.80", Title: "Unspecified acute appendicitis", Billable: true},
			{Code: "W19.XXXA", Title: "Unspecified fall, initial encounter", Billable: true},
		},
		ICD10: {{Code: "J18", Title: "Pneumonia, organism unspecified", Billable: false}, {Code: "J18.9", Title: "Pneumonia, unspecified", Billable: true}},
	} {
		for _, want := range entries {
			if got, _ := Builtin(c).Lookup(want.Code); !reflect.DeepEqual(got, want) {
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
