package workspace

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"icdesk/classifier"
	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

var deathSettings = Settings{Profile: CertificateProfile, Classification: codebook.ICD10}

func (f *fixture) sheet(id string) Sheet {
	f.t.Helper()
	r := f.byID(id)
	return SheetOf(r, f.advice(r).Certificate)
}

// wantSheet checks certificate D. It takes "Ia J18.9" for each line and then the cause, with ! after what is confirmed.
func (f *fixture) wantSheet(want string) {
	f.t.Helper()
	s, got, mark := f.sheet("D"), "", map[bool]string{true: "!"}
	for _, l := range s.Lines {
		got += l.Label + " " + string(l.Code) + mark[l.Confirmed] + ", "
	}
	if got += string(s.Underlying) + mark[s.Confirmed]; got != want {
		f.t.Fatalf("the sheet is %q, want %q", got, want)
	}
}

// copyThrough exports all reports, and imports them into a new workspace.
func (f *fixture) copyThrough(format exchange.Format) *fixture {
	f.t.Helper()
	path, other := filepath.Join(f.t.TempDir(), "all."+string(format)), newFixture(f.t, f.settings)
	_, err := f.ExportFile(f.t.Context(), path, ExportOptions{Format: format}, func(float64) {})
	f.ok(err)
	result, err := other.Import(f.t.Context(), []string{path}, exchange.Options{}, func(float64) {})
	if f.ok(err); len(result.Refused) > 0 {
		f.t.Fatal(result.Refused)
	}
	return other
}

func (f *fixture) exported(format exchange.Format) string {
	f.t.Helper()
	var out strings.Builder
	_, err := f.Export(f.t.Context(), &out, ExportOptions{Format: format}, func(float64) {})
	f.ok(err)
	return out.String()
}

func TestCodingACertificatesLines(t *testing.T) {
	f := newFixture(t, deathSettings)
	f.importLines(`{"id":"D","text":"Ia) Liver metastases\nIb) Carcinoma of lung\nII) Asthma"}`)
	key, read := f.byID("D").Key, "Ia C78.7, Ib C34.9, II J45.9, C34.9"
	f.wantSheet(read)

	f.did(f.CodeLine(key, f.sheet("D"), 1, "C34.1"))
	f.wantSheet("Ia C78.7, Ib C34.1!, II J45.9, C34.1")
	f.did(f.ConfirmSheet(key, f.sheet("D")))
	f.wantSheet("Ia C78.7!, Ib C34.1!, II J45.9!, C34.1!")
	f.did(f.CodeLine(key, f.sheet("D"), 1, "C34.3"))
	f.wantSheet("Ia C78.7!, Ib C34.3!, II J45.9!, C34.3!")
	if _, err := f.SelectLine(key, f.sheet("D"), 0); err == nil || f.byID("D").Underlying != "C34.3" {
		t.Fatalf("a metastasis became the cause: %v", err)
	}
	f.did(f.SelectLine(key, f.sheet("D"), 2))
	f.wantSheet("Ia C78.7!, Ib C34.3!, II J45.9!, J45.9!")
	for range 4 {
		f.undo()
	}
	f.wantSheet(read)

	stale := f.sheet("D")
	f.did(f.SaveText(key, "Ia) Stroke"))
	if _, err := f.ConfirmSheet(key, stale); err == nil {
		t.Fatal("the lines of an earlier text were confirmed")
	}
}

func TestBatchCodingKeepsMachineCausesApart(t *testing.T) {
	f := newFixture(t, deathSettings)
	f.importLines(`{"id":"final","text":"Ia) Carcinoma of lung","codes":["C34.9"],"date":"2025-12-30"}`,
		`{"id":"sure","text":"Ia) Carcinoma of stomach","date":"2026-02-01"}`, `{"id":"unread","text":"Ia) Carcinoma of stomach\nIb) Zorbic crisis"}`,
		`{"id":"held","text":"Ia) Carcinoma of stomach"}`, `{"id":"begun","text":"Ia) Carcinoma of colon"}`)
	f.did(f.Hold(f.byID("held").Key, "asked"))
	f.did(f.Accept(f.byID("begun").Key, "C18.9"))
	probe := report.Report{Text: "Ia) Carcinoma of stomach"}
	before := f.advice(probe)

	batch := func(percent int, want BatchResult) {
		t.Helper()
		if got, err := f.CodeWaiting(t.Context(), percent, func(float64) {}); err != nil || got != want {
			t.Fatalf("from %d%%: %v, %v", percent, got, err)
		}
	}
	batch(60, BatchResult{MachineOnly: 1, Uncertain: 1})
	f.restart("first coder")
	sure := f.byID("sure")
	if sure.Status != report.MachineOnly || sure.Machine.Code != "C16.9" || sure.Underlying != "" || len(sure.Codes) > 0 || f.byID("unread").Status != report.New {
		t.Fatalf("%+v", sure)
	}
	if !reflect.DeepEqual(before, f.advice(probe)) {
		t.Error("batch coding taught the model")
	}
	if _, err := f.Finalise(sure.Key, "any reason"); !errors.Is(err, ErrNoUnderlying) {
		t.Errorf("finalising a machine-only cause gives %v", err)
	}
	if fhir := f.exported(exchange.FHIR); strings.Count(fhir, `"code":"C16.9"`) != 1 || !strings.Contains(fhir, `"unconfirmed"`) {
		t.Errorf("FHIR: %s", fhir)
	}
	for _, format := range []exchange.Format{exchange.JSONL, exchange.CSV, exchange.XLSX} {
		if back := f.copyThrough(format).byID("sure"); !reflect.DeepEqual(back.Coding, sure.Coding) {
			t.Errorf("%s gives %+v", format, back.Coding)
		}
	}

	m, err := f.Mortality(t.Context(), Period{}, func(float64) {})
	f.ok(err)
	unit, months := m.Timeline()
	if got := m.By(BySiteGroup); len(got) != 2 || got[0] != (Deaths{Name: "C15-C26", Title: "Digestive organs", MachineOnly: 1}) || got[1].Confirmed != 1 ||
		m.Total() != (Deaths{Name: "all time", Confirmed: 1, MachineOnly: 1, Waiting: 3}) || unit != ByMonth || len(months) != 3 ||
		!slices.Equal(m.Of("c34").By(ByYear), []Deaths{{Name: "2025", Confirmed: 1}}) || len(m.By(ByChapter)) != 1 {
		t.Errorf("%+v of %+v in %v", got, m.Total(), months)
	}

	if r := f.did(f.ConfirmSheet(sure.Key, f.sheet("sure"))); r.Status != report.InProgress || r.Machine.Code != "" {
		t.Errorf("confirmed: %+v", r)
	}
	f.undo()
	batch(100, BatchResult{Uncertain: 2})
	if r := f.byID("sure"); r.Status != report.New || r.Machine.Code != "" {
		t.Errorf("returned: %+v", r)
	}
}

func TestUndoBringsNoMachineCauseBackToAnEditedCertificate(t *testing.T) {
	f := newFixture(t, deathSettings)
	f.importLines(`{"id":"D","text":"Ia) Carcinoma of stomach"}`)
	result, err := f.CodeWaiting(t.Context(), 60, unwatched)
	if f.ok(err); result.MachineOnly != 1 {
		t.Fatal(result)
	}
	key := f.byID("D").Key
	f.did(f.Accept(key, "C16.9"))
	f.did(f.SaveText(key, "Ia) Carcinoma of lung"))
	if r := f.undo().Report; r.Status != report.InProgress || r.Machine.Code != "" {
		t.Errorf("%q is %s, with the cause %q", r.Text, r.Status, r.Machine.Code)
	}
}

func TestAMetastasisNeverStandsForItsPrimary(t *testing.T) {
	words := []report.Evidence{{Parts: []report.Span{{End: 9}}}}
	for _, secondary := range []report.Code{"C78.7", "C7B.02"} {
		tumours := []Tumour{{Tumour: report.Tumour{Code: "C7A.012"}, Reading: classifier.TumourReading{Evidence: words}}}
		linkSuggestions(tumours, report.Report{}, []Suggestion{{Suggestion: classifier.Suggestion{Code: secondary, Proposed: true, Evidence: words}}})
		if tumours[0].Suggested == secondary { // confirming the tumour would then reject it
			t.Errorf("%s was taken for the primary's code", secondary)
		}
	}
}

func TestCancelledBatchKeepsWhatItCoded(t *testing.T) {
	const all = 1000
	f := newFixture(t, deathSettings)
	f.importLines(slices.Repeat([]string{`{"text":"Ia) Carcinoma of stomach"}`}, all)...)
	ctx, cancel := context.WithCancel(t.Context())
	result, err := f.CodeWaiting(ctx, 60, func(float64) { cancel() })
	counts, _ := f.Counts(Filter{})
	if !errors.Is(err, context.Canceled) || result.MachineOnly == 0 || result.MachineOnly == all || counts[report.MachineOnly] != result.MachineOnly {
		t.Errorf("%v, %v, with %v stored", result, err, counts)
	}
}

func TestConfirmingAndCorrectingTumours(t *testing.T) {
	f := newFixture(t, Settings{})
	f.importLines(`{"id":"P","text":"Invasive ductal carcinoma of the left breast. Melanoma of the right forearm. No carcinoma of the colon."}`)
	key := f.byID("P").Key
	read := f.advice(f.byID("P")).Tumours
	if len(read) != 2 || read[0].ICDO != (report.ICDO{Site: "C50.9", Morphology: "8500/3", Laterality: "left"}) || read[0].Code != "C50.912" || read[1].Code != "C43.61" {
		t.Fatalf("%+v", read)
	}
	if strings.Contains(f.exported(exchange.JSONL)+f.exported(exchange.CSV)+f.exported(exchange.FHIR), "8500") {
		t.Fatal("a reading was exported")
	}
	f.did(f.ConfirmTumour(key, read[0].ICDO, read[0].ICDO))
	f.did(f.ConfirmTumour(key, read[1].ICDO, read[1].ICDO))
	r := f.did(f.ConfirmTumour(key, read[0].ICDO, report.ICDO{Site: "c504", Morphology: "M-85002", Laterality: "Right"}))
	shown := f.advice(r).Tumours
	if !slices.Equal(r.Codes, []report.Code{"D05.11", "C43.61"}) || len(shown) != 2 || !shown[0].Confirmed || shown[0].Corrected != read[0].ICDO || shown[0].Site != "C50.4" {
		t.Fatalf("%v with %+v", r.Codes, shown)
	}
	for _, format := range []exchange.Format{exchange.JSONL, exchange.CSV, exchange.XLSX} {
		if back := f.copyThrough(format).byID("P"); !slices.Equal(back.Tumours, r.Tumours) {
			t.Errorf("%s gives %+v", format, back.Tumours)
		}
	}
	if history, _ := f.History(key); !strings.Contains(history[0].Effect, "tumour (C50.4 right, 8500/2) confirmed") {
		t.Errorf("history: %+v", history[0])
	}
	if _, err := f.ConfirmTumour(key, report.ICDO{}, report.ICDO{Site: "C22.0", Morphology: "8140/6"}); err == nil {
		t.Error("a metastasis was recorded as a tumour")
	}
	if r = f.undo().Report; r.Codes[0] != "C50.912" || r.Tumours[0].ICDO != read[0].ICDO {
		t.Errorf("after undo: %+v", r.Coding)
	}
	r = f.did(f.Replace(key, "C50.912", "C61"))
	if !slices.ContainsFunc(f.Check(r).Findings, func(x codebook.Finding) bool { return strings.Contains(x.Message, "leads to C50.912") }) {
		t.Errorf("no advice on %+v", r.Tumours)
	}
	f.did(f.Reject(key, "C61"))
	if r = f.did(f.RemoveTumour(key, read[1].ICDO)); len(r.Tumours)+len(r.Codes) > 0 {
		t.Errorf("left: %+v", r.Coding)
	}
}

func TestImportedICDOTermsAreRead(t *testing.T) {
	f := newFixture(t, Settings{Classification: codebook.ICD10})
	terms := []string{f.file("m.tsv", "morphology\tterm\n8333/3\tQuorloid carcinoma\n"), f.file("t.csv", "site,term\nC57.2,Zorbic band\n")}
	reports := f.file("reports.csv", "id,text,codes\n80103,Adenocarcinoma of the colon,C18.9\n")
	if sorted, err := f.SortFiles(t.Context(), append(terms, reports)); err != nil || !slices.Equal(sorted.CodeBooks, terms) {
		t.Fatalf("%+v, %v", sorted, err)
	}
	result, err := f.ImportEdition(t.Context(), append(terms, f.file("ours.csv", "code,title\nC50.9,Breast cancer\n")), EditionOptions{})
	if f.ok(err); strings.Count(strings.Join(result.Loaded, ""), "ICD-O") != 2 || len(result.Loaded) != 3 {
		t.Fatal(result.Loaded)
	}
	f.restart("first coder")
	if read := f.advice(report.Report{Text: "Quorloid carcinoma of the zorbic band."}).Tumours; len(read) != 1 || read[0].Morphology != "8333/3" || read[0].Code != "C57.2" {
		t.Errorf("%+v", read)
	}
}

func TestMorphologyLabelsHaveTitles(t *testing.T) {
	f := newFixture(t, Settings{Classification: codebook.None})
	f.importLines(`{"id":"H","text":"Adenocarcinoma.","codes":["8140/3"]}`)
	found, err := f.SearchCodes(f.Shelf().Default(), "adenocarcinoma", 5)
	f.ok(err)
	if s := f.advice(report.Report{Text: "Adenocarcinoma."}).Suggestions[0]; s.Title != "Adenocarcinoma" || len(found) == 0 || found[0].Title != s.Title {
		t.Errorf("%+v, found %+v", s, found)
	}
}
