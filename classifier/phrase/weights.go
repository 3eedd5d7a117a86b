package phrase

import (
	"cmp"
	"math"
	"strings"
	"sync"

	"icdesk/assets/languages"
	"icdesk/assets/vocabulary"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// unknownWeight is that of a word which ICD-10-CM's titles lack, and the most that any word has.
const unknownWeight = 6

const everydayWeight = 4

// weights says how much each word narrows the choice of a category. They come from the built-in
// book alone, so they are the same in every workspace, and learning never moves them.
var weights = sync.OnceValue(func() map[analysis.Term]float32 {
	type usage struct {
		last       report.Code
		categories int
	}
	used := map[analysis.Term]*usage{}
	for _, title := range builtinTitles() {
		for _, term := range title.terms {
			u := used[term]
			if u == nil {
				u = &usage{}
				used[term] = u
			}
			if category := codebook.Category(title.code); u.last != category {
				u.last, u.categories = category, u.categories+1
			}
		}
	}
	const categories = 1200
	all := make(map[analysis.Term]float32, len(used))
	for term, u := range used {
		all[term] = float32(min(unknownWeight, max(1, math.Log(categories/float64(u.categories)))))
	}
	for term := range everyday() {
		all[term] = min(everydayWeight, cmp.Or(all[term], everydayWeight))
	}
	return all
})

// everyday is the words that name no condition on their own.
var everyday = sync.OnceValue(func() map[analysis.Term]bool {
	all := map[analysis.Term]bool{}
	for _, line := range languages.Lines(string(analysis.English), "everyday") {
		for word := range strings.FieldsSeq(line) {
			if terms := concept.Literal().TermsOf(word); len(terms) == 1 {
				all[terms[0]] = true
			}
		}
	}
	// The vocabulary knows better: a word that it gives a code is no everyday word, whatever shares its stem.
	for _, entry := range vocabulary.Entries() {
		for _, name := range entry.Names {
			if !strings.Contains(name, " ") {
				if terms := concept.Literal().TermsOf(name); len(terms) == 1 {
					delete(all, terms[0])
				}
			}
		}
	}
	return all
})

func weightOf(term analysis.Term) float32 {
	if weight, known := weights()[term]; known {
		return weight
	}
	return unknownWeight
}

// NewDictionary returns the English words of the built-in book, the vocabulary and a shelf's editions.
func NewDictionary(shelf *codebook.Shelf) *concept.Dictionary {
	dictionary := concept.NewDictionary()
	add := func(texts ...string) {
		for _, text := range texts {
			dictionary.Add(analysis.For(analysis.English).Analyze(text).Tokens)
		}
	}
	addEntries := func(entries []codebook.Entry) {
		for _, entry := range entries {
			if !laterEncounter(entry) {
				add(entry.Title)
				add(entry.Synonyms...)
			}
		}
	}
	addEntries(codebook.Builtin(codebook.ICD10CM).Entries)
	for _, entry := range vocabulary.Entries() {
		add(entry.Names...)
	}
	for _, book := range shelf.Books() {
		if book.Language == string(analysis.English) && book.Edition != codebook.Builtin(codebook.ICD10CM) {
			addEntries(book.Entries)
		}
	}
	for _, index := range shelf.Default().AllIndexes() {
		for _, term := range index.Terms {
			add(term.Title, term.Optional)
		}
	}
	return dictionary
}
