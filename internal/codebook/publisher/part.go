// Package publisher reads code books and vocabularies in the forms that their publishers issue.
package publisher

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Options says what the files are read for.
type Options struct {
	Classification codebook.Classification // the workspace's
	Encoding       string                  // of text files; empty for the usual ones
	Progress       func(fraction float64)  // may be nil; called from several goroutines
	count          func(bytes int)
}

// Kind is the sort of file that a part came from.
type Kind string

// The kinds. Each kind of index is a kind of its own, so an edition has at most one part of each.
const (
	OrderFile      Kind = "order file"
	CodesFile      Kind = "codes file"
	TabularList    Kind = "tabular list"
	ClaML          Kind = "ClaML"
	List           Kind = "list"
	Vocabulary     Kind = "vocabulary"
	DiseaseIndex        = Kind(codebook.Diseases)
	NeoplasmTable       = Kind(codebook.Neoplasms)
	DrugTable           = Kind(codebook.Drugs)
	ExternalCauses      = Kind(codebook.ExternalCauses)
)

// Part is what one file holds. The edition of a vocabulary has a name, and entries with synonyms only.
type Part struct {
	File     string // with the zip or folder that held it
	Kind     Kind
	Edition  codebook.Edition
	Concepts []Concept // sorted by ID
}

// Concept is what one file knows of a SNOMED CT concept: its terms, or the codes it maps to.
type Concept struct {
	ID    string
	Terms []string
	Codes []report.Code
	ICDO  []string // morphologies or sites
}

// need refuses a file that belongs to another classification than the workspace's.
func (o Options) need(c codebook.Classification) error {
	if o.Classification == c {
		return nil
	}
	return fmt.Errorf("it is for %s, and this workspace uses %s; import it into a workspace created for %[1]s", c, o.Classification)
}

// entrySet gathers entries by code.
type entrySet map[report.Code]*codebook.Entry

func (s entrySet) at(code report.Code) *codebook.Entry {
	if s[code] == nil {
		s[code] = &codebook.Entry{Code: code}
	}
	return s[code]
}

// sorted returns the entries, each synonym once.
func (s entrySet) sorted() []codebook.Entry {
	entries := make([]codebook.Entry, 0, len(s))
	for _, entry := range s {
		entry.Synonyms = distinct(entry.Synonyms)
		entries = append(entries, *entry)
	}
	sortEntries(entries)
	return entries
}

func sortEntries(entries []codebook.Entry) {
	slices.SortFunc(entries, func(a, b codebook.Entry) int { return cmp.Compare(a.Code, b.Code) })
}

// distinct returns the terms that are not empty, each once, whatever its case.
func distinct(terms []string) (kept []string) {
	seen := map[string]bool{"": true}
	for _, term := range terms {
		if lower := strings.ToLower(term); !seen[lower] {
			seen[lower], kept = true, append(kept, term)
		}
	}
	return kept
}

// tidy leaves one space between words.
func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

// characters is a code without its point.
func characters(code report.Code) string { return strings.Replace(string(code), ".", "", 1) }

// withPoint is the code that the characters spell.
func withPoint(characters string) report.Code {
	if len(characters) <= 3 {
		return report.Code(characters)
	}
	return report.Code(characters[:3] + "." + characters[3:])
}

// parseRange reads the range of a chapter or block, such as A00-A09 or B99.
func parseRange(c codebook.Classification, text string) (codebook.Range, bool) {
	from, to, _ := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
	first, firstErr := c.ParseCode(from)
	last, lastErr := c.ParseCode(cmp.Or(to, from))
	return codebook.Range{First: first, Last: last}, firstErr == nil && lastErr == nil
}
