package workspace

import (
	"fmt"
	"os"
	"reflect"
	"testing"

	"icdesk/classifier"
	"icdesk/internal/report"
)

// withComplaints has enough history for the machines and the ranker to be fitted.
func withComplaints(t *testing.T) *fixture {
	f := newFixture(t, Settings{})
	var lines []string
	for i := range 90 {
		complaint := []string{`cough", "codes": ["R05.9"]`, `fever", "codes": ["R50.9"]`, `the wobbles", "codes": ["R42"]`}[i%3]
		lines = append(lines, fmt.Sprintf(`{"id": "%d", "text": "bed %d, day %d of %s}`, i, i%11, i%7, complaint))
	}
	f.importLines(lines...)
	return f
}

func (f *fixture) settled(text string) Advice {
	f.t.Helper()
	f.ok(f.Settle(f.t.Context(), func(float64) {}))
	return f.advice(report.Report{Text: text})
}

func (f *fixture) code(text string, code report.Code) {
	f.t.Helper()
	key := f.did(f.NewReport(text)).Key
	f.did(f.Accept(key, code))
	f.did(f.Finalise(key, ""))
}

func TestRefitComesAtAFixedCountAndUndoTakesItBack(t *testing.T) {
	const query = "day 2 of the staggers"
	f := withComplaints(t)
	fitted := f.plan.Sequence
	for i := range refitChanges - 1 {
		f.code(fmt.Sprintf("bed %d, the staggers", i), "R27.0")
	}
	key := f.did(f.NewReport("the staggers again")).Key
	f.did(f.Accept(key, "R27.0"))
	before := f.settled(query)
	if f.plan.Sequence != fitted {
		t.Fatal("a refit came early")
	}

	f.did(f.Finalise(key, ""))
	after := f.settled(query)
	if f.plan.Sequence == fitted || after.Suggestions[0].Code != "R27.0" {
		t.Fatalf("no refit, or one that learned nothing: %+v", after.Suggestions)
	}
	f.restart("first coder")
	f.ok(os.Remove(f.store.Path(modelCache)))
	if !reflect.DeepEqual(f.settled(query), after) {
		t.Error("a fit from the store alone ranks otherwise")
	}

	f.undo()
	if !reflect.DeepEqual(f.settled(query), before) {
		t.Error("undoing the decision left its fit behind")
	}
}

func TestUntouchedSuggestionCountsOnlyOnceFinal(t *testing.T) {
	const text = "fever and cough"
	f := withComplaints(t)
	before := f.settled(text)
	key := f.did(f.NewReport(text)).Key
	if !reflect.DeepEqual(f.settled(text), before) {
		t.Error("a report that nobody has coded taught something")
	}
	f.did(f.Accept(key, "R50.9"))
	f.did(f.Finalise(key, ""))
	advice, err := f.Suggest(report.Report{Text: "cough"}, classifier.Options{Method: classifier.Phrases})
	f.ok(err)
	f.undo()
	unfinished, err := f.Suggest(report.Report{Text: "cough"}, classifier.Options{Method: classifier.Phrases})
	f.ok(err)
	if probability(advice, "R05.9") >= probability(unfinished, "R05.9") {
		t.Errorf("leaving the cough uncoded gave %v, from %v", probability(advice, "R05.9"), probability(unfinished, "R05.9"))
	}
}

func TestRejectionCountsAgainstThePhrase(t *testing.T) {
	f := newFixture(t, Settings{})
	before := probability(f.settled("Mild cough."), "R05.9")
	f.did(f.Reject(f.did(f.NewReport("Some cough at night.")).Key, "R05.9"))
	if after := probability(f.settled("Mild cough."), "R05.9"); after == 0 || after >= before {
		t.Errorf("from %v to %v", before, after)
	}
}

func TestHistoryOfARetiredCodeCountsForItsSuccessors(t *testing.T) {
	f := newFixture(t, Settings{})
	var lines []string
	for i := range 5 {
		lines = append(lines, fmt.Sprintf(`{"id": "%d", "text": "Visit %d: pill rolling hands.", "date": "2022-01-05", "codes": ["G20"]}`, i, i))
	}
	f.importLines(lines...)
	f.importSplit()
	for _, c := range []struct {
		date report.Date
		text string
		want report.Code
	}{
		{"2022-02-01", "Pill rolling hands.", "G20"},
		{"2030-02-01", "Pill rolling hands.", "G20.A1"},
		{"2030-02-01", "Pill rolling hands, with dyskinesia.", "G20.B1"},
	} {
		advice := f.advice(report.Report{Date: c.date, Text: c.text})
		if advice.Suggestions[0].Code != c.want || len(advice.Suggestions[0].Neighbours) == 0 || c.want != "G20" && probability(advice, "G20") > 0 {
			t.Errorf("%s, %q: got %+v", c.date, c.text, advice.Suggestions)
		}
	}
}

func TestOwnShorthandAndCareSettingApplyAtOnce(t *testing.T) {
	f := newFixture(t, Settings{})
	f.ok(f.SetCustoms(Customs{
		Setting:       report.Inpatient,
		Abbreviations: []classifier.Abbreviation{{Short: "QZX", Long: "acute appendicitis"}},
		Phrases:       []classifier.Phrase{{Text: "the rich toe", Code: "M10.9"}},
	}))
	f.restart("first coder")
	r := report.Report{Text: "Has the rich toe. Discharge diagnosis: probable QZX."}
	if advice := f.advice(r); probability(advice, "K35.80") < 0.5 || probability(advice, "M10.9") < 0.5 {
		t.Errorf("inpatient: %+v", advice.Suggestions)
	}
	r.Setting = report.Outpatient
	if advice := f.advice(r); probability(advice, "K35.80") > 0 || advice.Suppressed[0].Code != "K35.80" {
		t.Errorf("outpatient: %+v", advice)
	}
}

func TestOneShortReportLendsNoCodeToADenial(t *testing.T) {
	f := newFixture(t, Settings{})
	f.importLines(`{"id": "a", "text": "Hypertension and type 2 diabetes. No fever.", "codes": ["I10", "E11.9"]}`)
	if advice := f.settled("No pneumonia or fever."); len(advice.Proposed()) > 0 || probability(advice, "E11.9") > 0.2 {
		t.Errorf("got %+v", advice.Suggestions)
	}
}

func TestCombinationCodeLeadsItsParts(t *testing.T) {
	advice := newFixture(t, Settings{}).settled("Hypertension. Diagnosis: acute on chronic systolic heart failure.")
	if got := advice.Proposed(); !reflect.DeepEqual(got, []report.Code{"I11.0", "I50.23"}) {
		t.Errorf("got %v", got)
	}
}
