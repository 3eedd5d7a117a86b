package koopman

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/oncology"
	"icdesk/classifier/phrase"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

var concepts = sync.OnceValue(func() *concept.Reader {
	return concept.NewReader(analysis.English, phrase.NewDictionary(codebook.NewShelf(codebook.ICD10, nil, "", nil)), nil)
})

func reader() *Reader {
	return &Reader{
		Language: analysis.English, Classification: codebook.ICD10, Tumours: oncology.For(analysis.English),
		Analyse: func(text string) *source.Document { return source.NewDocument(concepts(), text) },
	}
}

// cases are some certificates with one text and one cause.
type cases struct {
	count int
	text  string
	cause report.Code
}

func fit(t *testing.T, all ...cases) *Model {
	t.Helper()
	var history []Example
	for _, c := range all {
		history = append(history, slices.Repeat([]Example{{Certificate: reader().Read(c.text), Cause: c.cause}}, c.count)...)
	}
	for i := range history {
		history[i].Key = report.Key(i + 1)
	}
	m, err := Fit(context.Background(), history)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func assigned(ranked []Classification) string {
	var codes []string
	for _, c := range ranked {
		if c.Assigned {
			codes = append(codes, string(c.Code))
		}
	}
	return strings.Join(codes, " ")
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestRulesNeedNoHistory(t *testing.T) {
	h := fit(t).With(Options{})
	for text, want := range map[string]string{
		"(I) A) Pneumonia B) Liver metastases C) Metastatic small cell lung cancer (II) Emphysema": "C34",
		"Ia) Colon cancer\nIb) Myeloma\nII) Prostate cancer":                                       "C90",
		"Ia) Stroke\nII) Prostate cancer":                                                          "C61",
		"Ia) Bone metastases":                                                                      "C80",
		"Ia) Benign meningioma":                                                                    "",
		"Ia) Stroke\nII) No evidence of breast cancer":                                             "",
		"": "",
	} {
		if got := assigned(h.Classify(reader().Read(text), 0, nil)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestEvidenceAndRejection(t *testing.T) {
	const text = "Ia) Colon cancer\nIb) Carcinoma of the lung"
	h, c := fit(t).With(Options{}), reader().Read(text)
	if words := h.Classify(c, 0, nil)[0].Evidence[0].Parts[0]; text[words.Start:words.End] != "Carcinoma of the lung" {
		t.Errorf("the evidence is %q", text[words.Start:words.End])
	}
	if got := assigned(h.Classify(c, 0, []report.Code{"C34"})); got != "C18" {
		t.Errorf("after rejecting C34: %q", got)
	}
}

func TestEquations(t *testing.T) {
	findings := reader().Read("Ia) Adenocarcinoma\nIb) Sepsis\nIc) Lung cancer\nII) Myeloma, breast cancer, lung cancer").findings
	shares := prevalenceOf([]Example{{Cause: "C34.1"}, {Cause: "C34.9"}, {Cause: "C50.9"}, {Cause: "I21.9"}, {Cause: "J18.9"}})
	ambiguous := 1 / float64(len(oncology.PossibleCodes(oncology.Morphology{Type: 8140, Behaviour: oncology.Malignant})))
	if ambiguous > 0.1 {
		t.Fatalf("an adenocarcinoma has only %v codes", 1/ambiguous)
	}
	for w, want := range map[Weights]map[report.Code]float64{
		{1, 0, 0}:        {"C34": 0.4, "C50": 0.2, "C90": 0, "C80": 0},
		{0, 1, 0}:        {"C34": 1, "C50": 1. / 3, "C90": 1. / 3, "C80": 2. / 3}, // Ib has no cancer, so it does not count
		{0, 0, 1}:        {"C34": 1, "C50": 1, "C90": 1, "C80": ambiguous},
		PublishedWeights: {"C34": 0.7, "C50": 0.4, "C90": 0.3, "C80": 0.2 + 0.2*ambiguous},
	} {
		got := ruleScores(findings, shares, w)
		if len(got) != len(want) || slices.ContainsFunc(got, func(s scored) bool { return !near(s.score, want[s.code]) }) {
			t.Errorf("weights %v: got %v, want %v", w, got, want)
		}
	}
}

func TestFeaturesOfTable2(t *testing.T) {
	r := reader()
	r.UseSNOMED([]Concept{{ID: "1", Terms: []string{"Renal failure"}}, {ID: "2", Terms: []string{"Renal failure with uraemia"}}, {ID: "3", Terms: []string{"Heart failure"}}})
	c, stem := r.Read("Ia) RENAL FAILURES\nIb) ADENOCARCINOMA OF THE LUNG"), concepts().Analyzer().Stem
	has := func(kind, value analysis.Term) bool { return slices.Contains(c.features, value.Then(kind)) }
	for kind, value := range map[analysis.Term]analysis.Term{
		stemFeature: stem("failure"), pairFeature: stem("renal").Then(stem("failure")),
		morphologyFeature: analysis.TermOf("8140/3"), siteFeature: analysis.TermOf("C34.9"), siteGroupFeature: analysis.TermOf("C30-C39"),
		bergFeature:    analysis.TermOf(oncology.Morphology{Type: 8480, Behaviour: oncology.Malignant}.BergGroup()),
		conceptFeature: analysis.TermOf("T-C34"), snomedFeature: analysis.TermOf("1"),
	} {
		if !has(kind, value) {
			t.Errorf("feature kind %d is missing", kind)
		}
	}
	if has(snomedFeature, analysis.TermOf("2")) || has(snomedFeature, analysis.TermOf("3")) {
		t.Error("found a SNOMED CT concept that the text does not name")
	}
	if other := r.Read("1a. renal failure\n1b. adenocarcinoma of the lung\n2. renal failure"); !slices.Equal(c.features, other.features) {
		t.Error("labels, case or repetition changed the features")
	}
}

func TestStrategies(t *testing.T) {
	var found []Classification
	for _, s := range []scored{{"C18", 0.3}, {"C34", 0.8}, {"C50", 0.8}, {"C16", 0.4}, {"C61", 0.4}, {"C18", 0.78}} {
		found = append(found, Classification{Code: s.code, Likelihood: s.score})
	}
	shares := prevalence{"C16": 0.3, "C61": 0.3, "C18": 0.1, "C34": 0.01, "C50": 0.01}
	for _, c := range []struct {
		fusion
		want string
	}{
		{fusion{strategy: All}, "C50 C34 C18 C61 C16"},
		{fusion{strategy: Max}, "C50 C34"},
		{fusion{strategy: MaxOne}, "C50"},
		{fusion{strategy: Threshold, threshold: 0.4}, "C50 C34 C18"},
		{fusion{strategy: Threshold, threshold: 0.9}, "C50 C34"},
		{fusion{strategy: History, shares: shares}, "C61 C16"},
		{fusion{strategy: HistoryOne, shares: shares}, "C61"},
		{fusion{strategy: HistoryInterpolated, shares: shares}, "C18"}, // 0.644 against 0.642
		{fusion{strategy: HistoryInterpolated, shares: prevalence{"C18": 0.07}}, "C50 C34"},
	} {
		if ranked := c.fuse(found, 0); assigned(ranked) != c.want || len(ranked) != 5 || !ranked[0].Assigned {
			t.Errorf("%s: got %v, want %s", c.strategy, ranked, c.want)
		}
	}
	draws := map[string]int{}
	for seed := range uint64(1000) {
		draws[assigned(fusion{strategy: Random}.fuse(found, seed))]++
	}
	for _, c := range found {
		if n := draws[string(c.Code)]; n < 150 || n > 250 {
			t.Errorf("the draws are uneven: %v", draws)
		}
	}
	for _, strategy := range Strategies {
		if ranked := (fusion{strategy: strategy}).fuse(nil, 0); ranked != nil {
			t.Errorf("%s made %v of nothing", strategy, ranked)
		}
	}
}

func TestBuckets(t *testing.T) {
	var outcomes []outcome
	for i := 199; i >= 0; i-- { // 2n of the 20 scores in bucket n are right
		outcomes = append(outcomes, outcome{float64(i) / 200, i%20 < 2*(i/20)})
	}
	b := bucketsOf(outcomes)
	for score, want := range map[float64]float64{-1: 0, 0.095: 0, 0.1: 0.1, 0.55: 0.5, 0.9: 0.9, 2: 0.9} {
		if got := b.likelihood(score); len(b.tops) != 10 || !near(got, want) {
			t.Errorf("score %v: got %v of %d buckets, want %v", score, got, len(b.tops), want)
		}
	}
	if got := bucketsOf(outcomes[:99]).likelihood(0.37); got != 0.37 {
		t.Errorf("too few outcomes turned 0.37 into %v", got)
	}
	tied := slices.Concat(slices.Repeat([]outcome{{0.5, true}}, 150), slices.Repeat([]outcome{{0.5, false}}, 50), []outcome{{0.9, true}})
	if b := bucketsOf(tied); !near(b.likelihood(0.9), 151./201) {
		t.Errorf("equal scores were split, or one score got a bucket of its own: %v", b)
	}
}

func TestSVMsAndRulesAloneAndFused(t *testing.T) {
	history := []cases{
		{120, "Ia) Sepsis\nIb) Quorl disease", "C25.9"}, {120, "Ia) Sepsis\nIb) Pneumonia", "J18.9"},
		{90, "Ia) Bowel cancer", "C20"}, {30, "Ia) Lung cancer", "C34.9"}, {20, "Ia) Liver metastases", "C78.7"},
	}
	m := fit(t, history...)
	for text, want := range map[string][3]string{ // fused, rules, SVMs
		"Ia) Quorl disease":    {"C25", "", "C25"},
		"Ia) Mesothelioma":     {"C45", "C45", ""},
		"Ia) Bowel cancer":     {"C20", "C26", "C20"},
		"Ia) Pneumonia":        {"", "", ""},
		"Ia) Liver metastases": {"C80", "C80", ""},
	} {
		for i, classifiers := range ClassifierChoices {
			if got := assigned(m.With(Options{Classifiers: classifiers}).Classify(reader().Read(text), 0, nil)); got != want[i] {
				t.Errorf("%q by %s: got %q, want %q", text, classifiers, got, want[i])
			}
		}
	}
	if again := fit(t, history...); !reflect.DeepEqual(m.trials, again.trials) {
		t.Error("the same history gave another fit")
	}
}

func TestHistoryIsJudgedHeldOut(t *testing.T) {
	m := fit(t, cases{3, "Ia) Quorl disease", "C25.9"}, cases{7, "Ia) Pneumonia", "J18.9"})
	if got := assigned(m.With(Options{}).Classify(reader().Read("Ia) Quorl disease"), 0, nil)); got != "C25" || m.trials != nil {
		t.Errorf("three cases make a machine, and the two left by a fold make none; got %q and %v", got, m.trials)
	}
	if got := m.With(Options{}).Classify(reader().Read("Ia) Quorl disease"), 1, nil); got != nil {
		t.Errorf("a certificate of the history heard its own code back: %v", got)
	}
}

func TestTuning(t *testing.T) {
	const two = "Ia) Lung cancer\nIb) Myeloma"
	m := fit(t, cases{60, two, "C34.9"}, cases{40, "Ia) Myeloma", "C90.0"}, cases{100, "Ia) Stroke", "I64"})
	for tune, want := range map[bool]string{false: "C90", true: "C34"} {
		h := m.With(Options{Classifiers: Rules, TuneWeights: tune})
		if got := ruleScores(reader().Read(two).findings, m.whole.shares, h.Weights)[1].code; string(got) != want {
			t.Errorf("weights %v put %s first, want %s", h.Weights, got, want)
		}
	}

	// The runner-up is right in 45% or 10% of deaths. It raises F only in the first case.
	for lung, want := range map[int]string{90: "C90 C34", 20: "C90"} {
		m := fit(t, cases{lung, two, "C34.9"}, cases{200 - lung, two, "C90.0"}, cases{2000, "Ia) Stroke", "I64"})
		h := m.With(Options{Classifiers: Rules, Strategy: Threshold})
		if got := assigned(h.Classify(reader().Read(two), 0, nil)); got != want {
			t.Errorf("%d of 200 from the lung: threshold %v assigns %q, want %q", lung, h.Threshold(), got, want)
		}
	}
}

func TestParseWeights(t *testing.T) {
	if w, err := ParseWeights(fmt.Sprint(PublishedWeights)); err != nil || w != PublishedWeights {
		t.Errorf("got %v, %v", w, err)
	}
	for _, text := range []string{"", "1", "0.5,0.5,0.5", "1.5,-0.5,0", "NaN,0,1", "Inf,0,0", "a,b,c", "0,5,0,3,0,2"} {
		if _, err := ParseWeights(text); err == nil {
			t.Errorf("%q passed", text)
		}
	}
}

func TestCancer(t *testing.T) {
	for code, want := range map[report.Code]report.Code{"C34.9": "C34", "C20": "C20", "D48.9": "D48", "C4A.0": "C4A", "D50.0": "", "Chest pain": "", "": ""} {
		if got := Cancer(code); got != want {
			t.Errorf("%q: got %q", code, got)
		}
	}
}
