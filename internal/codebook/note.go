package codebook

import "icdesk/internal/report"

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

// Range is the codes from First to Last, with all their subdivisions. One code is a range too.
type Range struct{ First, Last report.Code }

// Contains reports whether a code lies in the range.
func (r Range) Contains(code report.Code) bool {
	return code >= r.First && code[:min(len(code), len(r.Last))] <= r.Last
}

func (r Range) String() string {
	if r.First == r.Last {
		return string(r.First)
	}
	return string(r.First + "-" + r.Last)
}
