package workspace

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"icdesk/assets/vocabulary"
	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/store"
	"icdesk/store/search"
)

// codeSearch keeps the index of the edition that was searched last.
type codeSearch struct {
	mu     sync.Mutex
	book   *codebook.Book
	index  *search.Codes
	labels usedLabels
}

// SearchCodes finds an edition's codes by code, title, synonym or misspelling, and in a workspace of own labels
// those that reports have. The first call for an edition builds its index, so the window makes one ahead, with no text.
func (w *Workspace) SearchCodes(book *codebook.Book, text string, limit int) ([]codebook.Entry, error) {
	w.codes.mu.Lock()
	defer w.codes.mu.Unlock()
	if book.Classification == codebook.None {
		before := w.codes.labels.codes
		if err := w.store.View(w.codes.labels.catchUp); err != nil {
			return nil, err
		}
		if !maps.Equal(before, w.codes.labels.codes) {
			w.codes.book = nil
		}
	}
	if w.codes.book != book {
		language := analysis.Language(book.Language)
		if !slices.Contains(analysis.Languages, language) {
			language = w.settings.Language
		}
		index, err := search.NewCodes(language, w.searchable(book, w.codes.labels.codes))
		if err != nil {
			return nil, err
		}
		w.codes.book, w.codes.index = book, index
	}
	var found []codebook.Entry
	for _, code := range w.codes.index.Search(text, limit) {
		entry, listed := book.Lookup(code)
		if !listed {
			entry = codebook.Entry{Code: code, Title: string(code), Billable: true}
		}
		if entry.Title == string(code) {
			entry.Title = cmp.Or(w.Title(report.Report{}, code), entry.Title)
		}
		found = append(found, entry)
	}
	// A well-formed code that the book lacks can still be added; it comes last, without a title.
	if typed, notCode := w.ParseCode(text); notCode == nil && !slices.ContainsFunc(found, func(e codebook.Entry) bool { return e.Code == typed }) {
		found = append(found, codebook.Entry{Code: typed})
	}
	return found, nil
}

// searchable gives each code its inclusion terms, and the index's ways to it, as synonyms.
func (w *Workspace) searchable(book *codebook.Book, labels map[report.Code]bool) []search.CodeEntry {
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
	everyday := everydayNames(book)
	entries := make([]search.CodeEntry, len(book.Entries))
	for i, entry := range book.Entries {
		entries[i] = search.CodeEntry{Code: entry.Code, Title: entry.Title, Synonyms: slices.Concat(entry.Synonyms, names[entry.Code]), Everyday: everyday[entry.Code]}
	}
	for _, label := range slices.Sorted(maps.Keys(labels)) {
		if _, listed := book.Lookup(label); !listed {
			entries = append(entries, search.CodeEntry{Code: label, Title: w.Title(report.Report{}, label)})
		}
	}
	return entries
}

// everydayNames gives the vocabulary's names to the nearest codes that the edition has.
func everydayNames(book *codebook.Book) map[report.Code][]string {
	names := map[report.Code][]string{}
	for _, entry := range vocabulary.Entries() {
		code := entry.CM
		if book.Classification == codebook.ICD10 && entry.WHO != "" {
			code = entry.WHO
		}
		if _, listed := book.Lookup(code); !listed {
			above := book.Ancestors(code)
			if len(above) == 0 {
				continue
			}
			code = above[0].Code
		}
		names[code] = append(names[code], entry.Names...)
	}
	return names
}

// usedLabels are the labels on a workspace's reports, as of a place in the audit trail.
type usedLabels struct {
	codes    map[report.Code]bool // replaced, never changed
	sequence uint64
}

// catchUp reads every report only at first, and after a change other than a day's coding.
func (u *usedLabels) catchUp(tx *store.Tx) error {
	codes := maps.Clone(u.codes)
	for entry, err := range tx.Entries(u.sequence) {
		if err != nil {
			return err
		}
		if codes == nil || entry.Action == Imported || entry.Action == Undone || entry.Removed != nil {
			codes = nil
			break
		}
		if entry.After != nil {
			for _, code := range entry.After.Codes {
				codes[code] = true
			}
		}
	}
	if codes == nil {
		codes = map[report.Code]bool{}
		for r, err := range tx.Reports(1) {
			if err != nil {
				return err
			}
			for _, code := range r.Codes {
				codes[code] = true
			}
		}
	}
	u.codes, u.sequence = codes, tx.Sequence()
	return nil
}
