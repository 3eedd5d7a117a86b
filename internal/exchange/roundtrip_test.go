package exchange

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"icdesk/internal/report"
)

func export(t rapid.TB, f Format, o WriteOptions, reports ...report.Report) []byte {
	var out bytes.Buffer
	err := Write(&out, f, func(yield func(report.Report, error) bool) {
		for _, r := range reports {
			if !yield(r, nil) {
				return
			}
		}
	}, o)
	if err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

var awkwardText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", "é", "ж", "😀", " ", "\n", "\r\n", "\r", "\t", "\f", `"`, ",", ";", "=", "+", "-", "@", "'", "<b>", "_x000D_", "007", "\u2028",
}), 0, 6), func(pieces []string) string { return strings.Join(pieces, "") })

func anyReport(t *rapid.T, id string) report.Report {
	before, between := awkwardText.Draw(t, "before"), awkwardText.Draw(t, "between")
	r := report.Report{
		ID: id, Text: before + "né" + between + "ж" + awkwardText.Draw(t, "after"),
		Date:       rapid.SampledFrom([]report.Date{"", "2026-03-04"}).Draw(t, "date"),
		Patient:    rapid.SampledFrom([]string{"", "0012", "'0012", `="0012"`, "@p"}).Draw(t, "patient"),
		Sex:        rapid.SampledFrom([]report.Sex{"", report.Female, report.Male}).Draw(t, "sex"),
		Age:        rapid.Ptr(rapid.IntRange(0, 110), true).Draw(t, "age"),
		Fictitious: rapid.Bool().Draw(t, "fictitious"),
		Coding:     report.Coding{Status: rapid.SampledFrom(report.Statuses).Draw(t, "status"), Coder: "coder, one", Edition: "FY2022"},
	}
	r.Setting = rapid.SampledFrom(append([]report.CareSetting{""}, report.CareSettings...)).Draw(t, "setting")
	r.HoldNote = rapid.SampledFrom([]string{"", "=histology, awaited"}).Draw(t, "hold note")
	second := len(before + "né" + between)
	parts := []report.Span{{Start: len(before), End: len(before + "né")}, {Start: second, End: second + len("ж")}}
	codes := rapid.SampledFrom([]report.Code{"K35.80", "8000/6", "chest pain, left", "a; b", "NA", "=x"})
	for _, code := range rapid.SliceOfNDistinct(codes, 0, 4, rapid.ID).Draw(t, "codes") {
		r.Decide(report.Decision{
			Code: code, Verdict: rapid.SampledFrom([]report.Verdict{report.Accepted, report.Added, report.Rejected}).Draw(t, "verdict"),
			Coder: "two", Time: time.Date(2026, 3, 14, 9, 30, 0, 5, time.UTC),
		}, []report.Evidence{{Code: code, Parts: parts[:rapid.IntRange(1, 2).Draw(t, "parts")], Changed: rapid.Bool().Draw(t, "changed")}})
	}
	return r
}

func checkRoundTrip(t rapid.TB, folder string, f Format, want ...report.Report) {
	checkImport(t, filepath.Join(folder, "export."+string(f)), export(t, f, WriteOptions{}, want...), want...)
}

func checkImport(t rapid.TB, path string, content []byte, want ...report.Report) {
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	var got []report.Report
	for row, err := range Read(path, Options{Labels: true}) {
		if err != nil || row.Refused != nil {
			t.Fatal(err, row.Refused)
		}
		got = append(got, row.Report)
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %#v\nwant %#v", got, want)
	}
}

func TestExportThenImportLosesNothing(t *testing.T) {
	for _, f := range []Format{JSONL, CSV, XLSX} {
		t.Run(string(f), func(t *testing.T) {
			folder := t.TempDir()
			rapid.Check(t, func(t *rapid.T) { checkRoundTrip(t, folder, f, anyReport(t, "007"), anyReport(t, "-1")) })
		})
	}
}

func TestFHIRLosesOnlyRejections(t *testing.T) {
	path := filepath.Join(t.TempDir(), "export")
	rapid.Check(t, func(t *rapid.T) {
		r := anyReport(t, "007")
		r.HoldNote = rapid.SampledFrom([]string{"", "histology,\n  awaited"}).Draw(t, "note")
		if len(r.Codes) > 1 && r.Codes[1] != "NA" {
			r.Underlying = r.Codes[1]
			icdo := report.ICDO{Site: "C50.4", Morphology: "8500/3", Grade: rapid.IntRange(0, 2).Draw(t, "grade"), Laterality: "left"}
			r.Tumours = []report.Tumour{{ICDO: icdo, Code: r.Codes[1], Coder: "three", Time: r.Decisions[0].Time}}
		}
		r.Machine = rapid.SampledFrom([]report.MachineCause{{}, {Code: "I21.9", Percent: 93}}).Draw(t, "machine")
		content := export(t, FHIR, WriteOptions{CodeSystem: rapid.SampledFrom([]string{"", "http://hl7.org/fhir/sid/icd-10"}).Draw(t, "system")}, r)
		r.Decisions = append([]report.Decision(nil), slices.DeleteFunc(r.Decisions, func(d report.Decision) bool { return d.Verdict == report.Rejected })...)
		checkImport(t, path, content, r)
	})
}

func TestTextLongerThanAnExcelCellSurvives(t *testing.T) {
	checkRoundTrip(t, t.TempDir(), XLSX, report.Report{ID: "1", Text: strings.Repeat("ж😀 \r\n", 9000)}, report.Report{ID: "2", Text: "short"})
}

func TestCSVHoldsNoFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, err := csv.NewReader(bytes.NewReader(export(t, CSV, WriteOptions{}, anyReport(t, "=1+1")))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range rows[1] {
			if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
				t.Fatalf("%q would run", cell)
			}
		}
	})
}

var appendicitis = report.Report{ID: "R-1", Text: "Acute appendicitis", Fictitious: true, Coding: report.Coding{
	Status: report.InProgress, Codes: []report.Code{"K35.80"}, Evidence: []report.Evidence{{Code: "K35.80", Parts: []report.Span{{Start: 6, End: 18}}}},
	Decisions: []report.Decision{{Code: "K35.80", Verdict: report.Accepted, Coder: "one"}, {Code: "I88.0", Verdict: report.Rejected}},
}}

func TestWithoutTextLeavesNoWords(t *testing.T) {
	for _, f := range []Format{JSONL, CSV, FHIR} {
		out := string(export(t, f, WriteOptions{WithoutText: true}, appendicitis))
		if strings.Contains(out, "appendicitis") || strings.Contains(out, "presentedForm") || !strings.Contains(out, "K35.80") {
			t.Errorf("%s: %s", f, out)
		}
	}
}

func TestFHIRKeepsUnfinishedWorkProvisional(t *testing.T) {
	for count := range 3 {
		var bundle struct {
			Entry []struct {
				Resource struct {
					fhirReport
					Contained []fhirCondition `json:"contained"`
				}
			}
		}
		reports := []report.Report{appendicitis, appendicitis}[:count]
		if err := json.Unmarshal(export(t, FHIR, WriteOptions{CodeSystem: "urn:x"}, reports...), &bundle); err != nil || len(bundle.Entry) != count {
			t.Fatal(err, bundle)
		}
		for _, entry := range bundle.Entry {
			r, c := entry.Resource, entry.Resource.Contained[0]
			got := fmt.Sprintln(r.Status, r.Meta.Security[0].Code, string(r.PresentedForm[0].Data), len(r.ConclusionCode),
				c.Code.Coding[0].Code, c.VerificationStatus.Coding[0].Code, c.Recorder.Display, c.Evidence[0].Code[0].Text)
			if got != "partial HTEST Acute appendicitis 1 K35.80 provisional one appendicitis\n" {
				t.Error(got)
			}
		}
	}
}
