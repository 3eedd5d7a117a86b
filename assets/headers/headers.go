// Package headers holds the words that tables of reports use, one file per language:
// the names of columns, and the words in their date, sex and age cells.
package headers

import (
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

//go:embed *.json
var files embed.FS

// Language is one language's words. Case, accents, spaces and punctuation do not count in them.
type Language struct {
	// Columns lists the names of each kind of column, the most telling name first.
	Columns map[string][]string `json:"columns"`
	// ListColumns does the same for a list of codes.
	ListColumns map[string][]string `json:"list columns"`
	// Certificate lists the words that, with a mark such as Ia, make the header of a death certificate's column.
	Certificate map[string][]string `json:"certificate"`
	Months      [12][]string        `json:"months"`
	Sexes       map[string][]string `json:"sexes"`
	// SexLetters lists the pairs of letters in use, because M is a man in one and a woman in another.
	SexLetters []map[string]string `json:"sex letters"`
	AgeUnits   []AgeUnit           `json:"age units"`
	// Missing lists what is written in a cell that has no value. Here punctuation counts.
	Missing []string `json:"missing"`
}

// AgeUnit is years, months, weeks or days.
type AgeUnit struct {
	Words   []string `json:"words"`
	PerYear float64  `json:"per year"`
}

// Load returns every language's words, passed through fold.
func Load(fold func(string) string) []Language {
	entries, _ := files.ReadDir(".")
	languages := make([]Language, len(entries))
	for i, entry := range entries {
		data, _ := files.ReadFile(entry.Name())
		if err := json.Unmarshal(data, &languages[i]); err != nil {
			panic(fmt.Sprintf("built-in %s: %v", entry.Name(), err))
		}
		for _, words := range languages[i].wordLists() {
			for j, word := range words {
				words[j] = fold(word)
			}
		}
	}
	return languages
}

func (l Language) wordLists() [][]string {
	lists := slices.Concat(l.Months[:], slices.Collect(maps.Values(l.Columns)), slices.Collect(maps.Values(l.ListColumns)), slices.Collect(maps.Values(l.Sexes)),
		slices.Collect(maps.Values(l.Certificate)))
	for _, unit := range l.AgeUnits {
		lists = append(lists, unit.Words)
	}
	return lists
}
