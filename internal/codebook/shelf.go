package codebook

import (
	"cmp"
	"slices"

	"icdesk/internal/report"
)

// Shelf is the editions of one workspace. It never changes; an import makes a new one.
type Shelf struct {
	books    []*Book // by first day in force; the built-in edition is among them
	builtin  *Book
	standard *Book
	codeless []*Edition // of which only indexes have been imported
}

// Book is an edition among its shelf's others, which tell what it has retired.
type Book struct {
	*Edition
	Shelf *Shelf
}

// NewShelf shelves imported editions beside the built-in one. The edition named standard serves the
// reports that no edition covers; if there is none of that name, the built-in one does.
// The supplement's synonyms, and the codes that only it has, join every edition.
func NewShelf(c Classification, imported []*Edition, standard string, supplement []Entry) *Shelf {
	s := &Shelf{}
	s.builtin = &Book{Builtin(c).supplemented(supplement), s}
	s.books, s.standard = []*Book{s.builtin}, s.builtin
	for _, edition := range imported {
		if edition = edition.completedFrom(append(slices.Clone(imported), Builtin(c))); len(edition.Entries) == 0 {
			s.codeless = append(s.codeless, edition)
			continue
		}
		book := &Book{new(*edition).index().supplemented(supplement), s}
		if s.books = append(s.books, book); edition.Name == standard {
			s.standard = book
		}
	}
	slices.SortStableFunc(s.books, func(a, b *Book) int { return cmp.Compare(a.From, b.From) })
	return s
}

// completedFrom gives an edition that has no codes of its own, such as the tables of an April update,
// those of the year that it falls in.
func (e *Edition) completedFrom(others []*Edition) *Edition {
	for _, other := range others {
		if len(e.Entries) == 0 && len(other.Entries) > 0 && other.To != "" && other.Covers(e.From) {
			completed := *e
			completed.Entries, completed.Groups = other.Entries, other.Groups
			return &completed
		}
	}
	return e
}

// AllIndexes returns the edition's indexes and, for each kind that it lacks, the newest that is loaded.
// An index of another year still leads to the right codes, or to ones that have successors.
func (b *Book) AllIndexes() []Index {
	editions := slices.Clone(b.Shelf.codeless)
	for _, other := range b.Shelf.books {
		editions = append(editions, other.Edition)
	}
	slices.SortStableFunc(editions, func(x, y *Edition) int { return cmp.Compare(y.From, x.From) })
	indexes := slices.Clone(b.Indexes)
	for _, edition := range editions {
		for _, index := range edition.Indexes {
			if !slices.ContainsFunc(indexes, func(have Index) bool { return have.Kind == index.Kind }) {
				indexes = append(indexes, index)
			}
		}
	}
	return indexes
}

// Books lists the editions by their first day in force.
func (s *Shelf) Books() []*Book { return s.books }

// Default is the edition for undated reports, and for those that no edition covers.
func (s *Shelf) Default() *Book { return s.standard }

// For returns the edition that applies on a date. Covered is false when the date is known,
// and the edition is only a stand-in for one that is not loaded.
func (s *Shelf) For(date report.Date) (book *Book, covered bool) {
	for _, b := range slices.Backward(s.books) {
		if b != s.builtin && b.From != "" && b.Covers(date) {
			if b.From == s.standard.From && s.standard != s.builtin && s.standard.Covers(date) {
				return s.standard, true // the same year in two languages, say
			}
			return b, true
		}
	}
	if s.standard != s.builtin && s.standard.From == "" && s.standard.Covers(date) {
		return s.standard, true
	}
	if s.builtin.From != "" && s.builtin.Covers(date) {
		return s.builtin, true
	}
	return s.standard, date == "" || s.builtin.Classification == None
}

// Builtin reports whether this is the edition that ICDesk carries.
func (b *Book) Builtin() bool { return b == b.Shelf.builtin }

// Title returns a code's title, from another edition if this one lacks the code; empty if all do.
func (b *Book) Title(code report.Code) string {
	if entry, found := b.Lookup(code); found {
		return entry.Title
	}
	for _, other := range slices.Backward(b.Shelf.books) {
		if entry, found := other.Lookup(code); found {
			return entry.Title
		}
	}
	return ""
}

// supplemented returns the edition with further synonyms and codes. An entry without a title only lends its synonyms.
func (e *Edition) supplemented(supplement []Entry) *Edition {
	if len(supplement) == 0 {
		return e
	}
	joined := *e
	joined.Entries = slices.Clone(e.Entries)
	own := map[report.Code]int{}
	for _, extra := range supplement {
		at, found := e.search(extra.Code)
		if !found {
			at, found = own[extra.Code]
		}
		switch {
		case found:
			entry := &joined.Entries[at]
			entry.Synonyms = slices.Concat(entry.Synonyms, extra.Synonyms)
			if extra.Title != "" && extra.Title != entry.Title {
				entry.Synonyms = append(entry.Synonyms, extra.Title)
			}
		case len(e.Below(extra.Code)) > 0: // a heading that a list of complete codes leaves out
			extra.Billable, own[extra.Code] = false, len(joined.Entries)
			joined.Entries = append(joined.Entries, extra)
		case extra.Title != "":
			own[extra.Code] = len(joined.Entries)
			joined.Entries = append(joined.Entries, extra)
		}
	}
	slices.SortFunc(joined.Entries, func(a, b Entry) int { return cmp.Compare(a.Code, b.Code) })
	return joined.index()
}
