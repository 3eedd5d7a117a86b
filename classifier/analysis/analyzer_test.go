package analysis

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func each(l Language, text string, field func(Token) string) []string {
	var found []string
	for _, token := range For(l).Analyze(text).Tokens {
		found = append(found, field(token))
	}
	return found
}

func stems(l Language, text string) []string {
	return each(l, text, func(t Token) string { return t.Stem })
}

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"No hepatitis A, not Down's":      "no hepatitis a not down",
		"DX:LAC fever.Cough 72M T 38.5":   "dx lac fever cough 72 m t 38.5",
		`p.o.b. \par B12 low\par Œdème`:   "pob b12 low oedeme",
		"before\xffafter\ufffdthe damage": "before after the damage",
		"hyper\u00adtension ﬁbrosis":      "hypertension fibrosis",
	} {
		if got := strings.Join(each(English, text, func(t Token) string { return t.Form }), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSpellingsShareStems(t *testing.T) {
	for _, c := range []struct {
		language Language
		a, b     string
	}{
		{English, "no fractured ribs", "No fracture rib"},
		{Dutch, "geen afwijkingen", "Geen afwijking"},
		{Spanish, "sin neumonía infecciones", "SIN NEUMONIA infeccio\u0301n"},
		{German, "keine Frakturen Ödem", "keine Fraktur Oedem"},
		{French, "pas de lésions", "PAS DE LESION"},
		{Portuguese, "sem fraturas", "Sem fratura"},
		{Russian, "не головные боли", "Не головная боль"},
	} {
		a, b := stems(c.language, c.a), stems(c.language, c.b)
		if !slices.Equal(a, b) || len(a) != len(strings.Fields(c.a)) {
			t.Errorf("%s: %q and %q", c.language.Name(), a, b)
		}
	}
	if both := stems(English, "tonsillitis tonsil"); both[0] == both[1] {
		t.Errorf("a disease and its organ share the stem %q", both[0])
	}
}

func TestLineBreaksOfEverySystemAgree(t *testing.T) {
	for _, lineBreak := range []string{"\n", "\r\n", "\r", ` \par `} {
		if gap := For(English).Analyze("one" + lineBreak + "two").Tokens[1].Gap; gap != Space|Line {
			t.Errorf("%q gives the gap %b", lineBreak, gap)
		}
	}
}

func TestOffsetsPointAtTheWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("abÉßжЙ😀19 \n\r-,:(\u0301\u00a0"))).Draw(t, "text")
		end := 0
		for _, token := range For(rapid.SampledFrom(Languages).Draw(t, "language")).Analyze(text).Tokens {
			if span := token.Span(); span.Start < end || Fold(text[span.Start:span.End]) != token.Form {
				t.Fatalf("%q is not at %v", token.Form, span)
			}
			end = int(token.End)
		}
	})
}
