package workspace

import (
	"slices"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/store/search"
)

type codeSearch struct {
	building sync.Once
	index    *search.Codes
	err      error
}

// SearchCodes finds codes by code, title or misspelling. The first call builds the index,
// so the window makes one, with no text, when it opens.
func (w *Workspace) SearchCodes(text string, limit int) ([]codebook.Entry, error) {
	edition := w.Edition()
	w.codes.building.Do(func() {
		entries := make([]search.CodeEntry, len(edition.Entries))
		for i, entry := range edition.Entries {
			entries[i] = search.CodeEntry{Code: entry.Code, Title: entry.Title}
		}
		w.codes.index, w.codes.err = search.NewCodes(analysis.English, entries)
	})
	if w.codes.err != nil {
		return nil, w.codes.err
	}
	var found []codebook.Entry
	for _, code := range w.codes.index.Search(text, limit) {
		entry, _ := edition.Lookup(code)
		found = append(found, entry)
	}
	// A well-formed code that the book lacks can still be added; it comes last, without a title.
	typed, err := w.ParseCode(text)
	if err == nil && !slices.ContainsFunc(found, func(e codebook.Entry) bool { return e.Code == typed }) {
		found = append(found, codebook.Entry{Code: typed})
	}
	return found, nil //nolint:nilerr // text that is no code is simply words
}
