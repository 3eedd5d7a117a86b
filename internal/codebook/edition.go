package codebook

import (
	"sort"
	"strings"

	"icdesk/internal/report"
)

// Entry is one code of an edition.
type Entry struct {
	Code  report.Code
	Title string
	// Billable marks a complete code: one that the edition does not subdivide.
	Billable bool
	// Seventh marks a heading that lacks only its 7th character, and perhaps placeholders before it.
	Seventh  bool
	Mark     Mark
	Synonyms []string // inclusion terms, and names from imported vocabularies
	Notes    []Note   // its own; those of its ancestors apply too
	Limit    Limit    // where the publisher states one
}

// Mark is a code's role in WHO's dual coding.
type Mark string

// The marks.
const (
	Dagger   Mark = "†" // the underlying disease
	Asterisk Mark = "*" // its manifestation, never coded alone
)

// Limit says which patients a code can apply to. The zero value allows all.
type Limit struct {
	Sex      report.Sex
	MinAge   int // in whole years
	AgeBelow int // the first age that is too old; 0 for none
}

// Group is a chapter or a block. Groups nest by their ranges.
type Group struct {
	Range
	Chapter string // the chapter's number; empty for a block
	Title   string
	Notes   []Note
}

// Edition is one issue of a classification. It is shared, and never changed once made.
type Edition struct {
	Name           string
	Classification Classification
	Language       string      // ISO 639-1; empty means the workspace's
	From, To       report.Date // the first and last day in force; empty when not limited
	Entries        []Entry     // sorted by code
	Groups         []Group     // in book order, each before the groups within it
	Indexes        []Index     // at most one of each kind

	byCategory map[report.Code]stretch // narrows a search, once the edition is on a shelf
}

// stretch is the entries from first up to end.
type stretch struct{ first, end int32 }

// index notes where each category's entries lie. Call it when they are final.
func (e *Edition) index() *Edition {
	e.byCategory = map[report.Code]stretch{}
	for first, end := 0, 0; first < len(e.Entries); first = end {
		start := Category(e.Entries[first].Code)
		for end < len(e.Entries) && Category(e.Entries[end].Code) == start {
			end++
		}
		e.byCategory[start] = stretch{int32(first), int32(end)}
	}
	return e
}

func (e *Edition) search(code report.Code) (int, bool) {
	within, known := e.byCategory[Category(code)]
	if !known {
		within.end = int32(len(e.Entries))
	}
	entries := e.Entries[within.first:within.end]
	at, found := sort.Find(len(entries), func(i int) int { return strings.Compare(string(code), string(entries[i].Code)) })
	return int(within.first) + at, found
}

// Lookup finds a code, given in its canonical form.
func (e *Edition) Lookup(code report.Code) (Entry, bool) {
	at, found := e.search(code)
	if !found {
		return Entry{}, false
	}
	return e.Entries[at], true
}

// Below returns every entry that subdivides a code, at any depth. The edition need not have the code itself.
func (e *Edition) Below(code report.Code) []Entry {
	if e.Classification == None {
		return nil
	}
	first, found := e.search(code)
	if found {
		first++
	}
	last := first
	for last < len(e.Entries) && strings.HasPrefix(string(e.Entries[last].Code), string(code)) {
		last++
	}
	return e.Entries[first:last]
}

// Ancestors returns the entries that a code subdivides, nearest first.
func (e *Edition) Ancestors(code report.Code) []Entry {
	var found []Entry
	for length := len(code) - 1; length >= categoryLength && e.Classification != None; length-- {
		if entry, ok := e.Lookup(code[:length]); ok {
			found = append(found, entry)
		}
	}
	return found
}

// lineage returns a code's own entry, which is empty if the edition lacks it, and then its ancestors.
func (e *Edition) lineage(code report.Code) []Entry {
	own, _ := e.Lookup(code)
	return append([]Entry{own}, e.Ancestors(code)...)
}

// Covers reports whether the edition is in force on a date.
func (e *Edition) Covers(date report.Date) bool {
	return date != "" && date >= e.From && (e.To == "" || date <= e.To)
}
