// Package analysis turns a text into words that keep their place in it. One chain serves the
// classifier and the search index. It drops nothing: "no" and the A of "hepatitis A" are words too.
package analysis

import (
	"strings"
	"sync"

	bleve "github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/de"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/lang/es"
	"github.com/blevesearch/bleve/v2/analysis/lang/fr"
	"github.com/blevesearch/bleve/v2/analysis/lang/nl"
	"github.com/blevesearch/bleve/v2/analysis/lang/pt"
	"github.com/blevesearch/bleve/v2/analysis/lang/ru"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"icdesk/assets/languages"
)

// Language is the ISO 639-1 code of a language that ICDesk reads.
type Language string

// The languages.
const (
	English    Language = "en"
	Dutch      Language = "nl"
	Spanish    Language = "es"
	German     Language = "de"
	French     Language = "fr"
	Portuguese Language = "pt"
	Russian    Language = "ru"
)

// Languages lists every language, the default first.
var Languages = []Language{English, Dutch, Spanish, German, French, Portuguese, Russian}

// Name is the language's name in English.
func (l Language) Name() string { return display.English.Languages().Name(language.Make(string(l))) }

// stemmers returns bleve's filters for the language. Words reach them without accents, so that
// NEUMONIA is neumonía; the Romance Snowball stemmers need accents, hence the light ones.
func (l Language) stemmers() []bleve.TokenFilter {
	switch l {
	case Dutch:
		return []bleve.TokenFilter{nl.NewDutchStemmerFilter()}
	case Spanish:
		return []bleve.TokenFilter{es.NewSpanishLightStemmerFilter()}
	case German:
		return []bleve.TokenFilter{de.NewGermanNormalizeFilter(), de.NewGermanLightStemmerFilter()}
	case French:
		return []bleve.TokenFilter{fr.NewFrenchMinimalStemmerFilter()}
	case Portuguese:
		return []bleve.TokenFilter{pt.NewPortugueseLightStemmerFilter()}
	case Russian:
		return []bleve.TokenFilter{ru.NewRussianStemmerFilter()}
	default:
		return []bleve.TokenFilter{en.NewEnglishStemmerFilter()}
	}
}

// PerLanguage returns a function that builds the value of one of the Languages on first use.
func PerLanguage[T any](build func(Language) T) func(Language) T {
	all := map[Language]func() T{}
	for _, l := range Languages {
		all[l] = sync.OnceValue(func() T { return build(l) })
	}
	return func(l Language) T { return all[l]() }
}

// Words returns the words of one of the language pack's lists, folded.
func (l Language) Words(list string) map[string]bool {
	set := map[string]bool{}
	for _, line := range languages.Lines(string(l), list) {
		for word := range strings.FieldsSeq(Fold(line)) {
			set[word] = true
		}
	}
	return set
}
