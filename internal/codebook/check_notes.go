package codebook

import (
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/report"
)

// Exclusion returns a note of the given kind by which either code excludes the other.
func (e *Edition) Exclusion(kind NoteKind, a, b report.Code) (PlacedNote, bool) {
	for _, pair := range [][2]report.Code{{a, b}, {b, a}} {
		for _, note := range e.NotesFor(pair[0]) {
			// A range that takes in both codes points away from neither.
			if note.Kind == kind && note.Names(pair[1]) && !note.Names(pair[0]) {
				return note, true
			}
		}
	}
	return PlacedNote{}, false
}

func (b *Book) checkExcludes(code, other report.Code) []Finding {
	pair := []report.Code{code, other}
	if note, found := b.Exclusion(Excludes1, code, other); found {
		return []Finding{{Error: true, Codes: pair, Quote: note.quote(), Message: fmt.Sprintf("%s and %s cannot be coded together.", code, other)}}
	}
	// A whole chapter's or block's exclusion only says where a disease is filed, and dual coding crosses it by design.
	if note, found := b.Exclusion(Excludes, code, other); found && note.At.First == note.At.Last &&
		b.MarkOf(code) != Asterisk && b.MarkOf(other) != Asterisk {
		return []Finding{{Codes: pair, Quote: note.quote(), Message: fmt.Sprintf("Keep both %s and %s only if they are separate conditions.", code, other)}}
	}
	return nil
}

// checkInstructions advises on the "code first" and "use additional code" notes of codes[at] that the other codes do not meet.
func (b *Book) checkInstructions(at int, codes []report.Code) []Finding {
	code := codes[at]
	var findings []Finding
	for _, notes := range runs(b.NotesFor(code), CodeFirst, UseAdditional) {
		met := slices.IndexFunc(codes, func(other report.Code) bool {
			return other != code && slices.ContainsFunc(notes, func(n PlacedNote) bool { return n.Names(other) })
		})
		f := Finding{Codes: []report.Code{code}, Quote: quoteAll(notes)}
		switch first := notes[0].Kind == CodeFirst; {
		case met > at && first:
			f.Codes = append(f.Codes, codes[met])
			f.Message = fmt.Sprintf("%s belongs before %s.", codes[met], code)
		case met >= 0:
			continue
		case first:
			f.Message = fmt.Sprintf("%s may need another code before it.", code)
		default:
			f.Message = fmt.Sprintf("%s may need an additional code.", code)
		}
		for _, note := range notes {
			for _, link := range note.Links {
				if met < 0 && !slices.Contains(f.Offers, link.Range) {
					f.Offers = append(f.Offers, link.Range)
				}
			}
		}
		findings = append(findings, f)
	}
	return findings
}

// MarkOf returns a code's dagger or asterisk, which it may have from an ancestor.
func (e *Edition) MarkOf(code report.Code) Mark {
	for _, entry := range e.lineage(code) {
		if entry.Mark != "" {
			return entry.Mark
		}
	}
	return ""
}

// pairs reports whether the title or the inclusions of a code refer to its partner in dual coding.
func (e *Edition) pairs(code, partner report.Code) bool {
	for _, entry := range e.lineage(code) {
		if strings.Contains(entry.Title, string(Category(partner))) ||
			slices.ContainsFunc(entry.Notes, func(n Note) bool { return n.Kind != Excludes && n.Names(partner) }) {
			return true
		}
	}
	return false
}

func (b *Book) checkDagger(code report.Code, codes []report.Code) []Finding {
	if b.MarkOf(code) != Asterisk {
		return nil
	}
	f := Finding{
		Error: true, Codes: []report.Code{code}, Quote: fmt.Sprintf("%s* is “%s”", code, b.Title(code)),
		Message: fmt.Sprintf("%s is an asterisk code, and needs the dagger code of its underlying disease.", code),
	}
	for _, other := range codes {
		switch {
		case b.MarkOf(other) == Asterisk:
		case b.pairs(code, other) || b.pairs(other, code):
			return nil
		case b.MarkOf(other) == Dagger:
			f.Error = false
			f.Message = fmt.Sprintf("%s is an asterisk code, and the book does not pair it with %s†. Check its underlying disease.", code, other)
		}
	}
	return []Finding{f}
}
