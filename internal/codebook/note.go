package codebook

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"icdesk/internal/report"
)

// NoteKind is the heading that a note stands under.
type NoteKind string

// The kinds of note.
const (
	Includes      NoteKind = "Includes"
	Excludes1     NoteKind = "Excludes1" // never together
	Excludes2     NoteKind = "Excludes2" // not included here, but a patient can have both
	Excludes      NoteKind = "Excludes"  // WHO's one kind, which can mean either
	CodeFirst     NoteKind = "Code first"
	UseAdditional NoteKind = "Use additional code"
	CodeAlso      NoteKind = "Code also"
	SeventhNote   NoteKind = "7th character"
	GeneralNote   NoteKind = "Note"
)

// Note is one line of instruction, as printed.
type Note struct {
	Kind  NoteKind
	Text  string
	Links []Link
}

// Link is a place in a note's text that names codes.
type Link struct {
	report.Span
	Range
}

// PlacedNote is a note with the code, block or chapter that it is printed under.
type PlacedNote struct {
	Note
	At Range
}

// NotesFor returns every note that applies to a code: its own first, and its chapter's last.
func (e *Edition) NotesFor(code report.Code) []PlacedNote {
	var notes []PlacedNote
	add := func(at Range, printed []Note) {
		for _, note := range printed {
			notes = append(notes, PlacedNote{note, at})
		}
	}
	for _, entry := range e.lineage(code) {
		add(Range{entry.Code, entry.Code}, entry.Notes)
	}
	for _, group := range slices.Backward(e.Groups) {
		if group.Contains(code) {
			add(group.Range, group.Notes)
		}
	}
	return notes
}

// Names reports whether the note refers to a code. It honours a qualifier after a range,
// as in "T36-T50 with fifth or sixth character 5" and "E08-E13 with .51".
func (n Note) Names(code report.Code) bool {
	for _, link := range n.Links {
		if link.Contains(code) && qualifies(n.Text[link.End:], code) {
			return true
		}
	}
	return false
}

var (
	qualifier = regexp.MustCompile(`^[-.,]*\s+with\s+([^)]*?(?:characters?|\.)\s*[-.]?)(\d+|[A-Z]\b)(?:\s*(?:-|through)\s*\.?(\d+))?(?:\s+or\s+(\d))?`)
	// The places that a qualifier can name, as offsets in a dotted code.
	characterPlaces = []struct {
		names  *regexp.Regexp
		offset int
	}{
		{regexp.MustCompile(`fourth|4th|^\.`), 4}, {regexp.MustCompile(`fifth|5th`), 5},
		{regexp.MustCompile(`six|6th`), 6}, {regexp.MustCompile(`seventh|7th`), 7},
	}
)

func qualifies(after string, code report.Code) bool {
	parts := qualifier.FindStringSubmatch(after)
	if parts == nil {
		return true
	}
	where, first, last, other := parts[1], parts[2], cmp.Or(parts[3], parts[2]), parts[4]
	fits := func(offset int) bool {
		if offset < 0 || offset+len(first) > len(code) {
			return false
		}
		value := string(code[offset : offset+len(first)])
		return first <= value && value <= last || value == other
	}
	if strings.Contains(where, "fifth or six") { // the intent of a poisoning: the last character before any X and the 7th
		return fits(len(strings.TrimRight(string(code[:min(len(code), 7)]), "X")) - 1)
	}
	for _, place := range characterPlaces {
		if place.names.MatchString(where) {
			return fits(place.offset)
		}
	}
	return fits(len(code) - len(first))
}
