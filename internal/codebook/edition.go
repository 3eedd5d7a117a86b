package codebook

import (
	"cmp"
	"slices"

	"icdesk/internal/report"
)

// Entry is one code of an edition.
type Entry struct {
	Code  report.Code
	Title string
	// Billable marks a complete code: one that the edition does not subdivide.
	Billable bool
}

// Edition is one issue of a classification. It is shared, and never changed once made.
type Edition struct {
	Name           string
	Classification Classification
	From, To       report.Date // the first and last day in force; empty when not limited
	Entries        []Entry     // sorted by code
}

// Lookup finds a code, given in its canonical form.
func (e *Edition) Lookup(code report.Code) (Entry, bool) {
	at, found := slices.BinarySearchFunc(e.Entries, code, func(entry Entry, code report.Code) int {
		return cmp.Compare(entry.Code, code)
	})
	if !found {
		return Entry{}, false
	}
	return e.Entries[at], true
}
