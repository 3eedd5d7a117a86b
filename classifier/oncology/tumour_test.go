package oncology

import (
	"os"
	"strings"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
)

func summary(tumours []Tumour) string {
	var all []string
	for _, t := range tumours {
		parts := []string{t.Morphology.String(), string(t.Site), t.Laterality.String(), string(t.ICD10())}
		if t.Negated() {
			parts[0] = "not " + parts[0]
		}
		if t.Metastatic {
			parts = append(parts, "+")
		}
		for _, s := range t.Secondaries {
			parts = append(parts, string(s.Site))
		}
		all = append(all, strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
	}
	return strings.Join(all, "; ")
}

func checkCases(t *testing.T, r *Reader) {
	t.Helper()
	cases, err := os.ReadFile("testdata/" + string(r.language) + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(cases)) {
		if line[0] == '#' {
			continue
		}
		text, want, _ := strings.Cut(line, " =>")
		got := summary(r.Tumours(document(r.language, strings.ReplaceAll(text, `\n`, "\n"))))
		if want = strings.TrimSpace(want); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestTumours(t *testing.T) {
	checkCases(t, For(analysis.English))
	checkCases(t, For(analysis.Spanish))
}

func TestEachFactHasItsWords(t *testing.T) {
	d := document(analysis.English, "Left ovary, biopsy.\nMalignant Brenner tumour, poorly differentiated, with liver metastases.")
	tumour := For(analysis.English).Tumours(d)[0]
	w := tumour.Words
	for want, mention := range map[string]source.Mention{
		"Brenner tumour": w.Morphology, "Malignant": w.Behaviour, "poorly differentiated": w.Grade,
		"ovary": w.Site, "Left": w.Laterality, "metastases": w.Spread, "liver": tumour.Secondaries[0].Words,
	} {
		parts := d.Evidence("", mention).Parts
		if len(parts) != 1 || d.Source[parts[0].Start:parts[0].End] != want {
			t.Errorf("%q is at %v", want, parts)
		}
	}
	if _, group := tumour.Site.Group(); group != "Female genital organs" || tumour.Secondaries[0].ICD10() != "C78.7" {
		t.Errorf("got %s and %s", group, tumour.Secondaries[0].ICD10())
	}
}

func BenchmarkTumours(b *testing.B) {
	for name, text := range map[string]string{
		"no cancer":   "Ia) Bronchopneumonia\nIb) Chronic obstructive pulmonary disease\nII) Heart failure",
		"certificate": "Ia) Brain metastases\nIb) Small cell carcinoma of lung\nII) Emphysema",
		"100 KB":      strings.Repeat("Sigmoid colon, resection: moderately differentiated adenocarcinoma. The margins are clear of it all. ", 1000),
	} {
		d, r := document(analysis.English, text), For(analysis.English)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r.Tumours(d)
			}
		})
	}
}

func BenchmarkNewReader(b *testing.B) {
	for b.Loop() {
		NewReader(analysis.Spanish, nil)
	}
}
