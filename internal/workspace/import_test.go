package workspace

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

func TestImportNeverOverwritesACodersWork(t *testing.T) {
	f := newFixture(t, Settings{})
	rows := []string{
		`{"id": "coded", "text": "cough", "codes": ["R05.9"]}`,
		`{"id": "worked", "text": "fever"}`,
		`{"id": "untouched", "text": "headache"}`,
	}
	if got := f.importLines(rows...); got.History != 1 || got.Queued != 2 {
		t.Fatal(got)
	}
	f.did(f.Accept(f.byID("worked").Key, "R50.9"))
	f.did(f.SaveText(f.byID("worked").Key, "high fever"))
	if got := f.importLines(rows...); got.Unchanged != 3 || f.byID("worked").Text != "high fever" {
		t.Fatalf("the same file again: %v", got)
	}

	got := f.importLines(
		`{"id": "coded", "text": "cough. Addendum: pneumonia"}`,
		`{"id": "worked", "text": "fever", "codes": ["A90"]}`,
		`{"id": "untouched", "text": "headache", "codes": ["R51.9"]}`,
		`{"id": "untouched", "text": "another patient"}`,
	)
	if got.Updated != 2 || len(got.Refused) != 1 || got.Conflicts != 1 {
		t.Fatal(got, got.Refused)
	}
	for id, want := range map[string]report.Coding{
		"coded":     {Status: report.InProgress, Codes: []report.Code{"R05.9"}},
		"worked":    {Status: report.InProgress, Codes: []report.Code{"R50.9"}},
		"untouched": {Status: report.Final, Codes: []report.Code{"R51.9"}},
	} {
		if r := f.byID(id); r.Status != want.Status || !slices.Equal(r.Codes, want.Codes) {
			t.Errorf("%s: %+v", id, r.Coding)
		}
	}
}

func TestSampleAndRealReportsNeverMix(t *testing.T) {
	sample, own := sampleFixture(t), newFixture(t, Settings{})
	sample.did(sample.NewReport("typed into the sample"))
	var exported strings.Builder
	written, err := sample.Export(t.Context(), &exported, ExportOptions{Format: "jsonl"}, func(float64) {})
	sample.ok(err)
	if got := own.importLines(exported.String()); written != 151 || len(got.Refused) != written {
		t.Errorf("of %d: %v", written, got)
	}
	if got := sample.importLines(`{"text": "a real patient"}`); len(got.Refused) != 1 {
		t.Error(got)
	}
}

func TestSearchFollowsImportsAndEdits(t *testing.T) {
	f := newFixture(t, Settings{})
	hits := func(text string) int {
		found, err := f.Search(t.Context(), Query{Text: text}, func(float64) {})
		f.ok(err)
		return len(found.Hits)
	}
	f.importLines(`{"id": "a", "text": "fractured ribs"}`, `{"id": "b", "text": "no fracture"}`)
	if n := hits("fracture"); n != 2 {
		t.Errorf("%d hits", n)
	}
	f.did(f.SaveText(f.byID("a").Key, "bruised ribs"))
	f.restart("first coder")
	if hits("fracture") != 1 || hits("bruise") != 1 {
		t.Error("the index missed an edit")
	}
}

func TestImportProgressIsFineAndNeverGoesBack(t *testing.T) {
	f := newFixture(t, Settings{})
	var rows strings.Builder
	for i := range 500 {
		fmt.Fprintf(&rows, "%d,%s\n", i, strings.Repeat("cough ", 100))
	}
	var shown []float64
	_, err := f.Import(t.Context(), []string{f.file("a.csv", "id,text\n"+rows.String())}, exchange.Options{}, func(done float64) { shown = append(shown, done) })
	f.ok(err)
	for i := 1; i < len(shown); i++ {
		if step := shown[i] - shown[i-1]; step < -1e-9 || step > 0.2 {
			t.Errorf("from %.3f to %.3f", shown[i-1], shown[i])
		}
	}
	if len(shown) < 50 || shown[len(shown)-1] < 0.999 {
		t.Error(shown)
	}
}

func TestICD9IsNamed(t *testing.T) {
	f := newFixture(t, Settings{})
	path := f.file("a.csv", "id,text,code,ICD9_CODE\n1,newborn,V30.00,\n2,fall from skates,V00.12,\n3,appendicitis,К35.80,540.9\n")
	got, err := f.TryImport(t.Context(), []string{path}, exchange.Options{}, 0, unwatched)
	f.ok(err)
	if got.History != 2 || len(got.Refused) != 1 || len(got.Remarks) != 1 ||
		!strings.Contains(got.Refused[0].String(), "ICD-9") || !strings.Contains(got.Remarks[0].String(), `"ICD9_CODE" holds ICD-9`) {
		t.Error(got, got.Refused, got.Remarks)
	}
}
