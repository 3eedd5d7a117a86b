package codebook

import (
	"slices"

	"icdesk/internal/report"
)

// Standing is how an edition regards a code.
type Standing string

// The standings. A valid code needs no flag, so Valid is empty.
const (
	Valid      Standing = ""
	Incomplete Standing = "incomplete"
	Retired    Standing = "retired"
	Unknown    Standing = "not in this edition"
)

// Standing tells whether a code can be assigned under this edition.
func (b *Book) Standing(code report.Code) Standing {
	entry, found := b.Lookup(code)
	switch {
	case entry.Billable || len(b.Entries) == 0:
		return Valid
	case b.lastValidIn(code) != nil:
		return Retired
	case found || len(b.Below(code)) > 0:
		return Incomplete
	}
	return Unknown
}

// lastValidIn returns the latest earlier edition in which a code was complete, or nil.
func (b *Book) lastValidIn(code report.Code) *Book {
	for _, other := range slices.Backward(b.Shelf.books) {
		if other.From < b.From {
			if entry, _ := other.Lookup(code); entry.Billable {
				return other
			}
		}
	}
	return nil
}

// Successors returns the billable codes that stand in for an incomplete or retired one:
// its subdivisions, or else the code that it was merged into.
func (b *Book) Successors(code report.Code) []Entry {
	var billable []Entry
	for _, entry := range b.Below(code) {
		if entry.Billable {
			billable = append(billable, entry)
		}
	}
	if billable == nil {
		for _, ancestor := range b.Ancestors(code) {
			if ancestor.Billable {
				return []Entry{ancestor}
			}
		}
	}
	return billable
}
