package classifier

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/classifier/mortality"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

func registry(language analysis.Language, c codebook.Classification) *Knowledge {
	return NewKnowledge(Setup{Language: language, Shelf: codebook.NewShelf(c, nil, "", nil), Certificates: true})
}

var englishRegistry = registry(analysis.English, codebook.ICD10)

func certificate(key int, text string, codes ...report.Code) report.Report {
	return report.Report{Key: report.Key(key), Text: text, Coding: report.Coding{Status: report.Final, Codes: codes, Underlying: codes[0]}}
}

func causes(m *Model, text string) Result { return m.Suggest(report.Report{Text: text}, Options{}) }

func TestRulesAloneSelectTheUnderlyingCause(t *testing.T) {
	for _, k := range []*Knowledge{englishRegistry, registry(analysis.Spanish, codebook.ICD10)} {
		cases, err := os.ReadFile("testdata/certificates-" + string(k.Language) + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		model := New(k)
		for line := range strings.Lines(string(cases)) {
			if line[0] == '#' {
				continue
			}
			want, text, _ := strings.Cut(strings.ReplaceAll(line, `\n`, "\n"), " = ")
			got := causes(model, text)
			first := got.Suggestions[0]
			if !first.Proposed || got.Certificate.Underlying != first.Code || len(got.Certificate.Steps) == 0 ||
				!slices.ContainsFunc(strings.Split(want, "|"), func(start string) bool { return strings.HasPrefix(string(first.Code), start) }) {
				t.Errorf("%q: got %s, want %s: %v", text, first.Code, want, got.Certificate.Steps)
			}
		}
	}
}

func TestEachLineHasItsCodeAndEachStepItsRule(t *testing.T) {
	got := causes(New(englishRegistry), "Ia) Brain metastases\nIb) Pneumonia\nIc) Cardiac arrest\nII) Carcinoma of breast").Certificate
	var told []string
	for _, line := range got.Lines {
		told = append(told, line.Label()+" "+string(line.Conditions[0].Code))
	}
	for _, step := range got.Steps {
		told = append(told, string(step.Rule))
	}
	want := "Ia C79.3, Ib J18.9, Ic I46.9, II C50.9, ill-defined, improbable sequence, first mentioned, primary tumour"
	if strings.Join(told, ", ") != want || got.Selected != (mortality.Place{Line: 3}) {
		t.Errorf("got %q, selecting %v", told, got.Selected)
	}
}

func TestNoHistoryOrMethodSelectsAForbiddenCode(t *testing.T) {
	labels := map[string]report.Code{
		"Ia) Fracture of femur": "S72.9", "Ia) Liver metastases": "C78.7", "Ia) Palliative care": "Z51.5",
		"Ia) Dementia in Alzheimer's disease": "F00.9", "Ia) Poisoning by heroin": "T40.1",
	}
	var history []report.Report
	for text, code := range labels {
		for range 50 {
			history = append(history, certificate(len(history)+1, text, code))
		}
	}
	reports := func(yield func(report.Report, error) bool) {
		for _, r := range history {
			if !yield(r, nil) {
				return
			}
		}
	}
	for _, method := range Methods {
		o := Options{Method: method, Top: 1}
		model, err := FitFor(t.Context(), englishRegistry, History{Count: len(history), Reports: reports}, func(float64) {}, o)
		if err != nil {
			t.Fatal(err)
		}
		for text := range labels {
			got := model.Suggest(report.Report{Text: text}, o).Suggestions
			if len(got) == 0 && method == Koopman { // no cancer
				continue
			}
			if len(got) != 1 || strings.ContainsAny(string(got[0].Code[:1]), "STZ") || got[0].Code == labels[text] {
				t.Errorf("%s gives %v for %q", method, got, text)
			}
		}
	}
}

func TestPracticeIsLearnedReversiblyAndKept(t *testing.T) {
	model := New(englishRegistry)
	queries := []string{"Ia) Myocardial infarction\nIb) Hypertension", "Ia) Sepsis\nIb) Blorbs sindrome", "Ia) Lung cancer\nIb) Cardiac arrest"}
	answers := func(m *Model) (all []Result) {
		for _, text := range queries {
			all = append(all, causes(m, text))
		}
		return all
	}
	before := answers(model)
	var history []report.Report
	for i := range 6 {
		history = append(history,
			certificate(3*i+1, fmt.Sprintf("Ia) Acute myocardial infarction (%d hours)\nIb) Essential hypertension", i+1), "I21.9"),
			certificate(3*i+2, "Ia) Respiratory failure\nIb) Blorbs syndrome", "G98", "J96.9"),
			certificate(3*i+3, queries[2], "I46.9"))
	}
	for _, r := range history {
		model.Learn(r)
	}
	learned := answers(model)
	for i, want := range []report.Code{"I21.9", "G98", "C34.9"} {
		if got := learned[i].Suggestions[0].Code; got != want || (before[i].Suggestions[0].Code == want) != (i == 2) {
			t.Errorf("%q: %s, then %s; want %s", queries[i], before[i].Suggestions[0].Code, got, want)
		}
	}
	var saved bytes.Buffer
	if err := model.Save(&saved); err != nil {
		t.Fatal(err)
	}
	if loaded, err := Load(&saved, englishRegistry); err != nil || !reflect.DeepEqual(answers(loaded), learned) {
		t.Errorf("a loaded model answers otherwise (%v)", err)
	}
	for _, r := range history {
		model.Forget(r)
	}
	if !reflect.DeepEqual(answers(model), before) {
		t.Error("forgetting left a trace")
	}
}

func FuzzCertificate(f *testing.F) {
	for _, text := range []string{"", "Ia)\nII) -", "1a fall from ladder due to x, 2 days 2 suicide", strings.Repeat("a,b;", 70), "Ia) burns\nII) C78"} {
		f.Add(text)
	}
	model := New(englishRegistry)
	f.Fuzz(func(t *testing.T, text string) {
		r := certificate(1, text, "I10", "S06.5")
		model.Learn(r)
		defer model.Forget(r)
		if got := causes(model, text).Suggestions; len(got) == 0 || mortality.Forbidden(model.Shelf.Default(), got[0].Code) != "" {
			t.Errorf("got %v", got)
		}
	})
}

func BenchmarkCertificate(b *testing.B) {
	model := New(englishRegistry)
	for b.Loop() {
		causes(model, "Ia) Respiratory failure\nIb) Brain metastases\nIc) Small cell carcinoma of lung\nII) Emphysema")
	}
}

func TestALinesCodeIsNotSuggestedAgainstSexOrARejection(t *testing.T) {
	const text = "Ia) Stroke\nII) Prostate cancer"
	suggested := func(r report.Report) bool {
		return slices.ContainsFunc(New(englishRegistry).Suggest(r, Options{}).Suggestions, func(s Suggestion) bool { return s.Code == "C61" })
	}
	rejected := report.Report{Text: text, Coding: report.Coding{Decisions: []report.Decision{{Code: "C61", Verdict: report.Rejected}}}}
	if man, woman := suggested(report.Report{Text: text, Sex: report.Male}), suggested(report.Report{Text: text, Sex: report.Female}); !man || woman || suggested(rejected) {
		t.Errorf("for a man %v, for a woman %v, once rejected %v", man, woman, suggested(rejected))
	}
}
