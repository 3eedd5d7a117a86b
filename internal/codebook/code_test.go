package codebook

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"icdesk/internal/report"
	"icdesk/internal/testkit"
)

func TestCodeIsUnderstoodHoweverTyped(t *testing.T) {
	both := map[string]report.Code{
		"k35.80": "K35.80", "K3580": "K35.80", " K35,80 ": "K35.80", "K35\u00a080": "K35.80",
		"\u200bK35.80": "K35.80", "Ｋ３５．８": "K35.8", "A17.0†": "A17.0", "A17.0 +": "A17.0",
		"G01*": "G01", "*U01.0": "U01.0", "I10X": "I10", "i10.x": "I10", "K35.-": "K35", "X59": "X59",
	}
	own := map[Classification]map[string]report.Code{
		ICD10CM: {
			"t1490xa": "T14.90XA", "W19XXXA": "W19.XXXA", "T40.0X": "T40.0X", "T68.XXX": "T68.XXX",
			"W19.X": "W19.X", "J09X": "J09.X", "z3a16": "Z3A.16", "QA00101": "QA0.0101",
		},
		ICD10: {"W19X": "W19", "M45X2": "M45.X2"},
		None:  {"Chest pain\r\n": "Chest pain", "8000/3": "8000/3", "k3580": "k3580"},
	}
	expect := func(c Classification, cases map[string]report.Code) {
		for typed, want := range cases {
			if got, err := c.ParseCode(typed); got != want || err != nil {
				t.Errorf("%s: %q gave %q, %v; want %q", c, typed, got, err, want)
			}
		}
	}
	expect(ICD10CM, both)
	expect(ICD10, both)
	for c, cases := range own {
		expect(c, cases)
	}
}

func TestWrongCodeNamesTheCause(t *testing.T) {
	for _, wrong := range []struct {
		in           Classification
		typed, cause string
	}{
		{None, " ", "empty"},
		{ICD10CM, "540.9", "ICD-9"},
		{ICD10CM, "25000", "ICD-9"},
		{ICD10, "E880.9", "ICD-9"},
		{ICD10, "S72.001A", "looks like an ICD-10-CM code"},
		{ICD10CM, "pain", "not an ICD-10-CM code"},
		{ICD10CM, "I10,E11", "more than one"},
		{ICD10CM, "I10 R05", "more than one"},
		{ICD10CM, "K35-K38", "not an ICD-10-CM code"},
		{ICD10CM, "K3.58", "not an ICD-10-CM code"},
		{ICD10CM, "S72.001AA", "not an ICD-10-CM code"},
	} {
		if code, err := wrong.in.ParseCode(wrong.typed); err == nil || !strings.Contains(err.Error(), wrong.cause) {
			t.Errorf("%s: %q gave %q, %v; want an error with %q", wrong.in, wrong.typed, code, err, wrong.cause)
		}
	}
}

func TestRealHistoryKeepsItsCodes(t *testing.T) {
	for corpus, c := range map[string]Classification{
		"codiesp": ICD10CM, "codiesp-en": ICD10CM, "rumedtop3": ICD10, "sinadef": ICD10, "sinadef-lowest": ICD10,
	} {
		for _, split := range []string{"train", "dev"} {
			file, err := os.Open(testkit.Data(t, "corpora/"+corpus+"/"+split+".jsonl"))
			if err != nil {
				t.Fatal(err)
			}
			for rows := json.NewDecoder(file); rows.More(); {
				var row struct{ Codes []report.Code }
				if err := rows.Decode(&row); err != nil {
					t.Fatal(err)
				}
				for _, code := range row.Codes {
					if got, err := c.ParseCode(string(code)); got != code {
						t.Errorf("%s: %s gave %q, %v", corpus, code, got, err)
					}
				}
			}
			file.Close()
		}
	}
}
