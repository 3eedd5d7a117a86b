package vocabulary

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// beyondNCHS are WHO codes that the built-in mortality list lacks: later ones, and those never a cause of death.
var beyondNCHS = []report.Code{
	"A97.9", "O80.9", "O82.9", "R57.2", "R65.1", "R65.2",
	"U07.0", "U07.1", "U08.9", "U09.9", "U10.9", "U82.2", "U83.7", "Y96",
}

func TestLineGivesBothCodesAndItsNames(t *testing.T) {
	for line, want := range map[string]Entry{
		"R06.2 | wheezing":                   {"R06.2", "", []string{"wheezing"}},
		"R11.10 R11 | vomiting; throwing up": {"R11.10", "R11", []string{"vomiting", "throwing up"}},
		"Z66 - | do not resuscitate":         {"Z66", "-", []string{"do not resuscitate"}},
	} {
		if got := parseEntry(line); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestFirstCodesAreBillable(t *testing.T) {
	book := codebook.Builtin(codebook.ICD10CM)
	codes := map[report.Code]bool{}
	for _, entry := range Entries() {
		codes[entry.CM] = true
		if listed, _ := book.Lookup(entry.CM); !listed.Billable {
			t.Errorf("%s %q is not billable", entry.CM, entry.Names)
		}
	}
	if len(codes) < 1500 {
		t.Errorf("%d codes, want at least 1,500", len(codes))
	}
}

func TestWHOCodesExist(t *testing.T) {
	book := codebook.Builtin(codebook.ICD10)
	for _, entry := range Entries() {
		if entry.WHO == "" || entry.WHO == "-" || entry.WHO[0] == 'Z' || slices.Contains(beyondNCHS, entry.WHO) {
			continue
		}
		if _, ok := book.Lookup(entry.WHO); !ok {
			t.Errorf("%s, given for %s, is not in ICD-10", entry.WHO, entry.CM)
		}
	}
}

func TestEachNameHasOneCode(t *testing.T) {
	codeOf := map[string]report.Code{}
	for _, entry := range Entries() {
		for _, name := range entry.Names {
			if name == "" || strings.Contains(name, "|") {
				t.Errorf("%s has the malformed name %q", entry.CM, name)
			}
			name = strings.ToLower(name)
			if other, taken := codeOf[name]; taken {
				t.Errorf("%q stands under both %s and %s", name, other, entry.CM)
			}
			codeOf[name] = entry.CM
		}
	}
}
