package workspace

import (
	"slices"
	"strings"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/store/search"
)

// codeSearch keeps the index of the edition that was searched last.
type codeSearch struct {
	mu    sync.Mutex
	book  *codebook.Book
	index *search.Codes
}

// SearchCodes finds an edition's codes by code, title, synonym or misspelling. The first call for an
// edition builds its index, so the window makes one ahead, with no text.
func (w *Workspace) SearchCodes(book *codebook.Book, text string, limit int) ([]codebook.Entry, error) {
	w.codes.mu.Lock()
	defer w.codes.mu.Unlock()
	if w.codes.book != book {
		language := analysis.Language(book.Language)
		if !slices.Contains(analysis.Languages, language) {
			language = w.settings.Language
		}
		index, err := search.NewCodes(language, searchable(book))
		if err != nil {
			return nil, err
		}
		w.codes.book, w.codes.index = book, index
	}
	var found []codebook.Entry
	for _, code := range w.codes.index.Search(text, limit) {
		entry, _ := book.Lookup(code)
		found = append(found, entry)
	}
	// A well-formed code that the book lacks can still be added; it comes last, without a title.
	if typed, notCode := w.ParseCode(text); notCode == nil && !slices.ContainsFunc(found, func(e codebook.Entry) bool { return e.Code == typed }) {
		found = append(found, codebook.Entry{Code: typed})
	}
	return found, nil
}

// searchable gives each code its inclusion terms, and the index's ways to it, as synonyms.
func searchable(book *codebook.Book) []search.CodeEntry {
	names := map[report.Code][]string{}
	for _, index := range book.AllIndexes() {
		if index.Columns != nil {
			continue
		}
		var path []string
		for _, term := range index.Terms {
			path = append(path[:min(len(path), term.Level)], term.Title)
			if len(term.Codes) > 0 {
				names[term.Codes[0]] = append(names[term.Codes[0]], strings.Join(path, " "))
			}
		}
	}
	entries := make([]search.CodeEntry, len(book.Entries))
	for i, entry := range book.Entries {
		entries[i] = search.CodeEntry{Code: entry.Code, Title: entry.Title, Synonyms: slices.Concat(entry.Synonyms, names[entry.Code])}
	}
	return entries
}
