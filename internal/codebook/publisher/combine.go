package publisher

import (
	"cmp"
	"slices"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// precedence lists the kinds of part, the most trusted for titles first.
var precedence = []Kind{OrderFile, CodesFile, TabularList, ClaML, List, DiseaseIndex, NeoplasmTable, DrugTable, ExternalCauses, Vocabulary}

// Combine merges the parts of one edition, with the same result in any order. It leaves them unchanged.
func Combine(parts []Part) *codebook.Edition {
	parts = slices.SortedFunc(slices.Values(parts), func(a, b Part) int {
		return cmp.Or(slices.Index(precedence, a.Kind)-slices.Index(precedence, b.Kind), cmp.Compare(a.File, b.File))
	})
	whole := &codebook.Edition{}
	for _, part := range parts {
		e := part.Edition
		whole.Name, whole.Language = cmp.Or(whole.Name, e.Name), cmp.Or(whole.Language, e.Language)
		whole.From, whole.To = cmp.Or(whole.From, e.From), cmp.Or(whole.To, e.To)
		whole.Classification = cmp.Or(whole.Classification, e.Classification)
		// The order and codes files name every billable code, so no other file can add one.
		closed := len(whole.Entries) > 0 && (parts[0].Kind == OrderFile || parts[0].Kind == CodesFile)
		whole.Entries = mergeEntries(whole.Entries, e.Entries, closed)
		if len(whole.Groups) == 0 {
			whole.Groups = e.Groups
		}
		for _, index := range e.Indexes {
			if !slices.ContainsFunc(whole.Indexes, func(have codebook.Index) bool { return have.Kind == index.Kind }) {
				whole.Indexes = append(whole.Indexes, index)
			}
		}
	}
	return whole
}

func mergeEntries(trusted, more []codebook.Entry, closed bool) []codebook.Entry {
	if len(more) == 0 {
		return trusted
	}
	merged := make([]codebook.Entry, 0, max(len(trusted), len(more)))
	for _, entry := range more {
		for len(trusted) > 0 && trusted[0].Code < entry.Code {
			merged, trusted = append(merged, trusted[0]), trusted[1:]
		}
		switch {
		case len(trusted) > 0 && trusted[0].Code == entry.Code:
			merged, trusted = append(merged, mergeEntry(trusted[0], entry)), trusted[1:]
		case !closed || !entry.Billable:
			merged = append(merged, entry)
		}
	}
	return append(merged, trusted...)
}

func mergeEntry(entry, other codebook.Entry) codebook.Entry {
	entry.Title = cmp.Or(entry.Title, other.Title)
	entry.Seventh = !entry.Billable && (entry.Seventh || other.Seventh)
	entry.Mark, entry.Limit = cmp.Or(entry.Mark, other.Mark), cmp.Or(entry.Limit, other.Limit)
	entry.Synonyms = distinct(slices.Concat(entry.Synonyms, other.Synonyms))
	if len(entry.Notes) == 0 {
		entry.Notes = other.Notes
	}
	return entry
}

// Synonyms gives each code's names in the vocabularies, sorted. A concept's terms and its map may
// come from different files.
func Synonyms(vocabularies []Part) map[report.Code][]string {
	names := map[report.Code][]string{}
	mapped := map[string][]report.Code{}
	for _, part := range vocabularies {
		for _, entry := range part.Edition.Entries {
			names[entry.Code] = append(names[entry.Code], entry.Synonyms...)
		}
		for _, concept := range part.Concepts {
			if len(concept.Codes) > 0 {
				mapped[concept.ID] = append(mapped[concept.ID], concept.Codes...)
			}
		}
	}
	for _, part := range vocabularies {
		for _, concept := range part.Concepts {
			for _, code := range mapped[concept.ID] {
				names[code] = append(names[code], concept.Terms...)
			}
		}
	}
	for code, terms := range names {
		slices.Sort(terms)
		if names[code] = distinct(terms); len(names[code]) == 0 {
			delete(names, code)
		}
	}
	return names
}
