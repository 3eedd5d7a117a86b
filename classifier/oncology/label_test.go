package oncology

import (
	"slices"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

func TestLabelsAreComposed(t *testing.T) {
	for _, c := range []struct {
		language analysis.Language
		text     string
		best     report.Code
		also     report.Code
	}{
		{analysis.Spanish, "Adenocarcinoma de recto moderadamente diferenciado", "8140/32", "8140/3"},
		{analysis.Spanish, "Metástasis pleural de un liposarcoma mixoide de alto grado", "8852/64", "8852/6"},
		{analysis.Spanish, "Carcinoma escamoso infiltrante de laringe", "8070/3", "8070/3/H"},
		{analysis.Spanish, "Melanoma nodular, pT4N1M1", "8721/3", "8721/6"},
		{analysis.Spanish, "LMA en remisión", "9861/3", "9861/3"},
		{analysis.Spanish, "Progresión hepática", "8000/6", "8000/6"},
		{analysis.English, "Poorly differentiated mucinous carcinoma in situ", "8480/23", "8480/2"},
		{analysis.English, "Malignant glomus tumour", "8711/3", "8711/3"},
		{analysis.English, "Invasive ductal carcinoma with an in situ component", "8500/3", "8500/3"},
		{analysis.English, "Leukaemia with acute renal failure", "9800/3", "9800/3"},
	} {
		labels := For(c.language).Labels(document(c.language, c.text))
		if len(labels) == 0 || labels[0].Code != c.best || !slices.ContainsFunc(labels, func(l Label) bool { return l.Code == c.also }) {
			t.Errorf("%q: got %v, want %s first, and %s", c.text, labels, c.best, c.also)
		}
	}
}

func TestTitles(t *testing.T) {
	for code, want := range map[report.Code]string{
		"8140/3": "Adenocarcinoma", "8140/62": "Adenocarcinoma, metastatic, grade 2",
		"8500/3/H": "Invasive ductal carcinoma, further described", "8999/3": "", "C34.9": "",
	} {
		if got := For(analysis.English).Title(code); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

func TestIsMorphology(t *testing.T) {
	for code, want := range map[report.Code]bool{"8041/3": true, "8140/32": true, "8500/3/H": true, "M-8140/3": true, "C34.9": false, "8140": false, "8140/4": false, "1234/3": false} {
		if IsMorphology(code) != want {
			t.Errorf("%s: want %v", code, want)
		}
	}
}

func TestLabelsOnCantemist(t *testing.T) {
	var gold, found, named, rightNamed int
	var byBasis [len(basisScores)][2]int
	var precisions float64
	reports := corpus(t, "cantemist")
	for _, c := range reports {
		seen, right, sum := map[report.Code]bool{}, 0, 0.0
		for _, l := range For(analysis.Spanish).Labels(document(analysis.Spanish, c.Text)) {
			if seen[l.Code] {
				continue
			}
			seen[l.Code] = true
			byBasis[l.Basis][0]++
			if slices.Contains(c.Codes, l.Code) {
				byBasis[l.Basis][1]++
				right++
				sum += float64(right) / float64(len(seen))
			}
		}
		gold, found, precisions = gold+len(c.Codes), found+right, precisions+sum/float64(max(1, len(c.Codes)))
	}
	all := 0
	for basis, counts := range byBasis {
		t.Logf("basis %d: %d of %d right", basis, counts[1], counts[0])
		if all += counts[0]; basisScores[basis] >= 0.5 {
			named, rightNamed = named+counts[0], rightNamed+counts[1]
		}
	}
	share := func(a, b int) float64 { return float64(a) / float64(b) }
	t.Logf("all labels: recall %.3f, precision %.3f, MAP %.3f", share(found, gold), share(found, all), precisions/float64(len(reports)))
	t.Logf("scores from 0.5: recall %.3f, precision %.3f", share(rightNamed, gold), share(rightNamed, named))
	if share(found, gold) < 0.85 || share(rightNamed, named) < 0.78 {
		t.Error("recall or precision has fallen")
	}
}
