// Package analysis turns a text into words that keep their place in it. One chain serves the
// classifier and the search index. It drops nothing: "no" and the A of "hepatitis A" are words too.
package analysis

import (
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
