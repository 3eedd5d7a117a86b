package concept

import (
	"slices"
	"strings"
	"testing"

	"icdesk/classifier/analysis"
)

func testReader(language analysis.Language, abbreviations ...string) *Reader {
	dictionary := NewDictionary()
	dictionary.Add(analysis.For(analysis.English).Analyze("pneumonia hypertension miosis radius fracture chest pain").Tokens)
	return NewReader(language, dictionary, abbreviations)
}

func TestWordsComeToTheBooksEnglish(t *testing.T) {
	for _, c := range []struct {
		language    analysis.Language
		text, means string
	}{
		{"en", "renal stones", "kidney calculus"},
		{"en", "haemoptysis", "hemoptysis"},
		{"en", "c.h.f.", "congestive heart failure"},
		{"en", "pnuemonia", "pneumonia"},
		{"en", "hypertention", "hypertension"},
		{"en", "chestpain", "chest pain"},
		{"en", "mitosis", "mitosis"},
		{"en", "painless", "painless"},
		{"es", "hipertensión", "hypertension"},
		{"nl", "niersteen", "kidney calculus"},
		{"nl", "radiusfractuur", "radius fracture"},
		{"de", "Lebermetastasen", "liver metastasis"},
	} {
		if got := testReader(c.language).TermsOf(c.text); !slices.Equal(got, Literal().TermsOf(c.means)) {
			t.Errorf("%s %q is not read as %q", c.language, c.text, c.means)
		}
	}
}

func TestOwnAbbreviationComesFirst(t *testing.T) {
	if !slices.Equal(testReader(analysis.English, "MS > mitral stenosis").TermsOf("has MS"), Literal().TermsOf("mitral stenosis")) {
		t.Error("the pack's abbreviation won")
	}
}

func TestCapitalsAreNoAbbreviationInAShoutedText(t *testing.T) {
	r, leukemia := testReader(analysis.English), Literal().TermsOf("leukemia")[0]
	if !slices.Contains(r.TermsOf("child with ALL"), leukemia) || slices.Contains(r.TermsOf("PAIN ALL OVER"), leukemia) {
		t.Error("ALL must be leukemia among lower-case words, and only there")
	}
}

func TestImpliedSensesAreNotStated(t *testing.T) {
	r := testReader(analysis.English)
	senses := r.Read(r.Analyzer().Analyze("tibia").Tokens)
	leg := slices.IndexFunc(senses, func(s Sense) bool { return s.Term == Literal().TermsOf("leg")[0] })
	if leg < 1 || senses[leg].Stated() || !senses[0].Stated() {
		t.Errorf("got %+v, want the tibia stated and the leg implied", senses)
	}
}

// There are millions of ways to divide this word, and none ends well.
func TestAWordOfManyLikelyPartsIsLeftAlone(t *testing.T) {
	r, word := testReader(analysis.German), strings.Repeat("herzen", 13)+"xq"
	if got := r.TermsOf(word); !slices.Equal(got, []analysis.Term{r.analyzer.Stem(word)}) {
		t.Errorf("got %v", got)
	}
}
