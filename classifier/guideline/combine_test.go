package guideline

import (
	"slices"
	"strings"
	"testing"

	"icdesk/internal/report"
)

func codesOf(text string) []report.Code {
	var codes []report.Code
	for field := range strings.FieldsSeq(text) {
		codes = append(codes, report.Code(field))
	}
	return codes
}

// combined returns the codes that are left once the combinations are applied.
func combined(r *Rules, given []report.Code) []report.Code {
	codes := slices.Clone(given)
	for _, c := range r.Combine(given) {
		codes = slices.DeleteFunc(append(codes, c.Code), func(code report.Code) bool { return slices.Contains(c.Replaces, code) })
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

func TestCombine(t *testing.T) {
	for rules, cases := range map[*Rules]map[string]string{
		For(cm): {
			"I10":                   "I10",
			"I10 I50.9":             "I11.0 I50.9",
			"N18.6 I10":             "I12.0 N18.6",
			"I10 I50.22 N18.30":     "I13.0 I50.22 N18.30",
			"I10 I50.9 N18.5":       "I13.2 I50.9 N18.5",
			"I11.0 N18.4":           "I13.0 N18.4",
			"I11.0 I12.0":           "I13.2",
			"I13.2 I10 I50.9":       "I13.2 I50.9",
			"E11.9 I10 N18.4 G62.9": "E11.22 E11.40 I12.9 N18.4",
			"E11.42 G62.9":          "E11.42",
			"E11.9 E11.42 G62.9":    "E11.42",
			"E11.9 E11.3599 H35.00": "E11.3599",
			"E10.9 R73.9":           "E10.65",
			"E10.9 E11.10":          "E10.10",
			"E11.9 E87.2":           "E11.9 E87.2",
			"E11.9 I73.9 I96":       "E11.52",
			"E11.9 L97.509":         "E11.621 L97.509",
			"J44.9 J18.9":           "J18.9 J44.0",
			"J44.1 J20.9":           "J20.9 J44.0 J44.1",
			"I25.10 I20.0 I20.9":    "I25.110",
			"K80.20 K81.0":          "K80.00",
			"K80.20 K80.50 K81.0":   "K80.62",
			"K80.50 K83.09":         "K80.30",
			"N13.30 N20.1":          "N13.2",
			"N13.30 N20.0 N20.1":    "N13.2",
			"R11.0 R11.10":          "R11.2",
			"J11.1 J18.9":           "J11.00",
			"K25.9 K26.9 K92.2":     "K25.4 K26.4",
			"K57.30 K92.0":          "K57.30 K92.0",
			"K57.32 K92.2":          "K57.33",
			"I85.00 K74.60 K92.0":   "I85.11 K74.60",
			"N30.00 R31.9":          "N30.01",
			"N30 R31.9":             "N30 R31.9",
			"K70.30 R18.8":          "K70.31",
			"K21.9 K20.90":          "K21.00",
			"N40.0 R35.1":           "N40.1 R35.1",
			"D64.9 N18.4":           "D63.1 N18.4",
			"M54.50 M54.31":         "M54.41",
		},
		For(who): {
			"I10 I50.0":   "I10 I50.0",
			"I10 N18.9":   "I12.0 N18.9",
			"I11.0 N18.9": "I13.2 N18.9",
			"E11.9 N18.9": "E11.9 N18.9",
			"K80.2 K81.0": "K80.0",
		},
		For("none"): {"I10 N18.9": "I10 N18.9"},
	} {
		for given, want := range cases {
			if got := combined(rules, codesOf(given)); !slices.Equal(got, codesOf(want)) {
				t.Errorf("%s: got %s, want %s", given, got, want)
			}
		}
	}
}

func TestCombinationNamesItsParts(t *testing.T) {
	got := For(cm).Combine(codesOf("N18.4 J45.909 I50.9 I10"))
	if len(got) != 1 || !slices.Equal(got[0].Parts, codesOf("I10 I50.9 N18.4")) || !slices.Equal(got[0].Replaces, codesOf("I10")) {
		t.Errorf("got %v", got)
	}
}

func TestConflict(t *testing.T) {
	for pair, want := range map[string]bool{
		"E10.9 E11.65": true, "R73.9 E11.9": true, "R03.0 I10": true, "F17.210 Z87.891": true,
		"J18.9 J15.0": true, "D64.9 D50.9": true, "R52 M54.50": true, "N18.4 N18.9": true,
		"N18.4 N18.4": false, "E11.22 E11.40": false, "I11.0 I50.9": false, "N17.9 N18.4": false,
	} {
		codes := codesOf(pair)
		if For(cm).Conflict(codes[0], codes[1]) != want || For(cm).Conflict(codes[1], codes[0]) != want {
			t.Errorf("%s: want %v", pair, want)
		}
	}
}
