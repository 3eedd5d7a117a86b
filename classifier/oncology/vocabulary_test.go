package oncology

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	lists "icdesk/assets/oncology"
	"icdesk/classifier/analysis"
)

func readsAs(r *Reader, text string) string {
	for _, l := range r.Labels(document(r.language, text)) {
		return string(l.Code)
	}
	return ""
}

func TestEveryNameReadsAsItsCode(t *testing.T) {
	for _, line := range lists.Lines("morphologies") {
		code, names, _ := strings.Cut(line, " ")
		for name := range strings.SplitSeq(names, "; ") {
			if got := readsAs(For(analysis.English), name); got != code {
				t.Errorf("%q reads as %s, not %s", name, got, code)
			}
		}
	}
}

func TestNoWordingHasTwoMeanings(t *testing.T) {
	for _, language := range []analysis.Language{analysis.English, analysis.Spanish} {
		for _, known := range For(language).wordings {
			for i, a := range known {
				for _, b := range known[:i] {
					if slices.Equal(a.keys, b.keys) && !slices.Equal(a.atoms, b.atoms) {
						t.Errorf("%s: %q hides %q", language, b.atoms[0].name, a.atoms[0].name)
					}
				}
			}
		}
	}
}

func TestImportedTermsExtendTheVocabulary(t *testing.T) {
	terms, ok := ReadTerms([][]string{
		{"Code", "Level", "Term"}, {}, {"M-83333", "Preferred", "Fetal adenocarcinoma, NOS (C34._)"},
		{"8333/3", "Synonym", "Quuxoma"}, {"C57.2", "Preferred", "Round ligament"}, {"8000/3", "", "[obs]"},
	})
	if !ok || terms[0] != (Term{"8333/3", "Fetal adenocarcinoma, NOS (C34._)"}) {
		t.Fatalf("got %v, %v", terms, ok)
	}
	d, r := document(analysis.English, "Quuxoma of the round ligament"), NewReader(analysis.English, terms)
	if got := summary(r.Tumours(d)); got != "8333/3 C57.2 C57.2" || r.Title("8333/3") != terms[0].Text || r.SiteTitle("C57.2") != "Round ligament" {
		t.Errorf("got %s, %s", got, r.Title("8333/3"))
	}
	if got := For(analysis.English).Tumours(d); got != nil {
		t.Errorf("the built-in reader has changed: %v", got)
	}
}

func TestOtherTablesAreNotTerms(t *testing.T) {
	for name, rows := range map[string][][]string{
		"empty":      nil,
		"ICD-10":     {{"C34.9", "Malignant neoplasm of bronchus or lung"}, {"C50.9", "Malignant neoplasm of breast"}},
		"reports":    {{"id", "text"}, {"1", "cough"}, {"2", "fever"}, {"8140/3", "adenocarcinoma"}},
		"conversion": {{"8000/3", "C34.9", "C34.9"}},
	} {
		if terms, ok := ReadTerms(rows); ok {
			t.Errorf("%s gave %v", name, terms)
		}
	}
}

func TestIARCTablesImport(t *testing.T) {
	morphologies, ok := ReadTerms(table(t, "icdo3-morphology.tsv"))
	sites, alsoOK := ReadTerms(table(t, "icdo3-topography.tsv"))
	if !ok || !alsoOK {
		t.Fatal("not recognised")
	}
	if terms, ok := ReadTerms(table(t, "icdo3-to-icd10-rules.tsv")); ok {
		t.Errorf("the conversion table gave %d terms", len(terms))
	}
	extended := NewReader(analysis.English, slices.Concat(morphologies, sites))
	var before, after int
	for _, term := range morphologies {
		if strings.HasPrefix(readsAs(For(analysis.English), term.Text), term.Code) {
			before++
		}
		if strings.HasPrefix(readsAs(extended, term.Text), term.Code) {
			after++
		}
	}
	t.Logf("of %d terms, %d read as their code built in, and %d once imported", len(morphologies), before, after)
	if 10*after < 9*len(morphologies) {
		t.Error("want nine in ten")
	}
	checkCases(t, NewReader(analysis.English, slices.DeleteFunc(slices.Concat(morphologies, sites), func(term Term) bool {
		return term.Code == "8936/1" // the table is of an edition in which a GIST need not be malignant
	})))
}

func TestAnyJumbleOfWordsIsRead(t *testing.T) {
	words := strings.Fields(`carcinoma tumour ca melanoma lymphoma hodgkin carcinomatosis metastases metastatic secondary primary unknown
		from of in to and with no biopsy invading spread left liver node skin arm frontal distal cervical benign situ grade 2 , . : ( RCC M1 zzz`)
	rapid.Check(t, func(t *rapid.T) {
		language := rapid.SampledFrom([]analysis.Language{analysis.English, analysis.Spanish}).Draw(t, "language")
		d := document(language, strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 90).Draw(t, "words"), " "))
		for _, l := range For(language).Labels(d) {
			if !IsMorphology(l.Code) || len(d.Evidence(l.Code, l.Mention).Parts) == 0 {
				t.Fatalf("got %v", l)
			}
		}
		for _, tumour := range For(language).Tumours(d) {
			if code := tumour.ICD10(); code == "" || code >= "C77" && code < "C80" || tumour.Morphology.Behaviour > Malignant {
				t.Fatalf("got %s", summary([]Tumour{tumour}))
			}
		}
	})
}

func TestATermWithoutWordsIsPassedOver(t *testing.T) {
	r := NewReader(analysis.English, []Term{{"C50.9", `\PAR`}, {"C50.9", "(NOS)"}})
	if got := r.SiteTitle("C50.9"); got != For(analysis.English).SiteTitle("C50.9") {
		t.Errorf("got %q", got)
	}
}
