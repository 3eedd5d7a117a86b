package sample_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"icdesk/assets/sample"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

const (
	historySize = 130
	queueSize   = 20
)

// line is a report as the file has it, with offsets in code points.
type line struct {
	ID, Text, Date, Patient, Coder string
	Sex                            report.Sex
	Age                            int
	Fictitious                     bool
	Codes                          []report.Code
	Evidence                       []mention
}

type mention struct {
	Code       report.Code
	Start, End int
}

func readSample(t *testing.T) []line {
	t.Helper()
	decoder := json.NewDecoder(sample.Reports())
	decoder.DisallowUnknownFields()
	var lines []line
	for decoder.More() {
		var l line
		if err := decoder.Decode(&l); err != nil {
			t.Fatalf("line %d: %v", len(lines)+1, err)
		}
		lines = append(lines, l)
	}
	if len(lines) != historySize+queueSize {
		t.Fatalf("got %d reports, want %d", len(lines), historySize+queueSize)
	}
	return lines
}

func TestReportsAreDistinctAndFictitious(t *testing.T) {
	ids, texts := map[string]bool{}, map[string]bool{}
	for _, l := range readSample(t) {
		if !l.Fictitious {
			t.Errorf("%s is not marked fictitious", l.ID)
		}
		if ids[l.ID] || texts[l.Text] {
			t.Errorf("%s repeats an earlier id or text", l.ID)
		}
		ids[l.ID], texts[l.Text] = true, true
	}
}

func TestDatesRunInOrderWithinTheBuiltinEdition(t *testing.T) {
	earliest, latest := "2021-10-01", "2022-09-30"
	for _, l := range readSample(t) {
		if _, err := time.Parse(time.DateOnly, l.Date); err != nil || l.Date < earliest || l.Date > latest {
			t.Fatalf("%s: %q is not a date from %s to %s", l.ID, l.Date, earliest, latest)
		}
		earliest = l.Date
	}
}

func TestAPatientsReportsAgree(t *testing.T) {
	previous := map[string]line{}
	for _, l := range readSample(t) {
		if p, seen := previous[l.Patient]; seen && (l.Sex != p.Sex || l.Age < p.Age || l.Age > p.Age+1) {
			t.Errorf("%s and %s disagree on the sex or age of %s", p.ID, l.ID, l.Patient)
		}
		previous[l.Patient] = l
	}
}

func TestQueueComesLastAndIsUncoded(t *testing.T) {
	for _, l := range readSample(t)[historySize:] {
		if len(l.Codes) > 0 || len(l.Evidence) > 0 || l.Coder != "" {
			t.Errorf("%s has codes, evidence or a coder", l.ID)
		}
	}
}

func TestHistoryIsModelLabelledWithBillableCodes(t *testing.T) {
	edition := codebook.Builtin(codebook.ICD10CM)
	for _, l := range readSample(t)[:historySize] {
		if len(l.Codes) == 0 || l.Coder != "model-labelled" {
			t.Errorf("%s: got codes %v by %q, want model-labelled codes", l.ID, l.Codes, l.Coder)
		}
		for _, code := range l.Codes {
			if entry, found := edition.Lookup(code); !found || !entry.Billable {
				t.Errorf("%s: %s is not a billable code", l.ID, code)
			}
		}
	}
}

func TestEveryCodeHasWholeWordsAsEvidence(t *testing.T) {
	for _, l := range readSample(t) {
		for _, code := range l.Codes {
			if !slices.ContainsFunc(l.Evidence, func(m mention) bool { return m.Code == code }) {
				t.Errorf("%s: %s has no evidence", l.ID, code)
			}
		}
		for _, m := range l.Evidence {
			if !slices.Contains(l.Codes, m.Code) || !m.coversWholeWords([]rune(l.Text)) {
				t.Errorf("%s: %+v must name one of the report's codes and cover whole words", l.ID, m)
			}
		}
	}
}

func (m mention) coversWholeWords(text []rune) bool {
	if m.Start < 0 || m.Start >= m.End || m.End > len(text) {
		return false
	}
	letterAt := func(i int) bool { return i >= 0 && i < len(text) && unicode.IsLetter(text[i]) }
	words := string(text[m.Start:m.End])
	return words == strings.TrimSpace(words) && !letterAt(m.Start-1) && !letterAt(m.End)
}
