package codebook

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"icdesk/internal/report"
)

// IndexKind tells the Alphabetic Index from the tables that come with it.
type IndexKind string

// The kinds of index.
const (
	Diseases       IndexKind = "Alphabetic Index"
	Neoplasms      IndexKind = "Table of Neoplasms"
	Drugs          IndexKind = "Table of Drugs and Chemicals"
	ExternalCauses IndexKind = "External Cause Index"
)

// Index leads from words to codes.
type Index struct {
	Kind    IndexKind
	Columns []string // a table's headings, one for each of a term's Codes
	Terms   []Term   // in book order, each before its subterms
}

// Term is one line of an index.
type Term struct {
	Level    int    // 0 for a main term
	Title    string // "Abdomen, abdominal"
	Optional string // the nonessential modifiers: "(acute) (chronic)"
	// Codes may be incomplete, and have no trailing dash. A table has one per column, empty where
	// the cell is. Elsewhere the first is the code, and a second is its manifestation.
	Codes        []report.Code
	See, SeeAlso string
}

// End returns the place after the last subterm of Terms[at].
func (ix *Index) End(at int) int {
	end := at + 1
	for end < len(ix.Terms) && ix.Terms[end].Level > ix.Terms[at].Level {
		end++
	}
	return end
}

// Path returns the places of a term's main term, of the subterms between, and of the term itself.
func (ix *Index) Path(at int) []int {
	path := []int{at}
	for before := at - 1; before >= 0 && ix.Terms[path[0]].Level > 0; before-- {
		if ix.Terms[before].Level < ix.Terms[path[0]].Level {
			path = slices.Insert(path, 0, before)
		}
	}
	return path
}

// Place is a term of an index.
type Place struct {
	Index *Index
	At    int
}

// References follows the "see" and "see also" of an edition's indexes.
type References struct{ mainTerms map[string][]Place }

var parenthesis = regexp.MustCompile(`\([^)]*\)`)

// segments splits a title or a reference at its commas, without case or asides.
func segments(text string) []string {
	if strings.Contains(text, "(") {
		text = parenthesis.ReplaceAllString(text, "")
	}
	parts := strings.Split(strings.ToLower(text), ",")
	for i, part := range parts {
		parts[i] = strings.TrimSuffix(strings.Join(strings.Fields(part), " "), " nec")
	}
	return parts
}

// NewReferences indexes the main terms by their first words.
func NewReferences(indexes []Index) References {
	refs := References{map[string][]Place{}}
	for i := range indexes {
		for at, term := range indexes[i].Terms {
			if term.Level == 0 {
				first := segments(term.Title)[0]
				refs.mainTerms[first] = append(refs.mainTerms[first], Place{&indexes[i], at})
			}
		}
	}
	return refs
}

// Follow returns the deepest term that a reference such as "Fracture, humerus, lower end" leads to, and
// the words of the reference that are not on the way there, such as "by site" or a table's column.
func (r References) Follow(from IndexKind, reference string) (to Place, rest []string, found bool) {
	wanted, bestScore := segments(reference), math.MaxInt
	for _, main := range r.mainTerms[wanted[0]] {
		place, left := main.descend(wanted[1:])
		// Of equal matches, take a term with something under it, and then one of the same index.
		score := 4 * len(left)
		if term := place.Index.Terms[place.At]; len(term.Codes) == 0 && place.Index.End(place.At) == place.At+1 {
			score += 2
		}
		if main.Index.Kind != from {
			score++
		}
		if score < bestScore {
			to, rest, found, bestScore = place, left, true, score
		}
	}
	return to, rest, found
}

func (p Place) descend(wanted []string) (Place, []string) {
	var left []string
	for _, segment := range wanted {
		if slices.Contains(segments(p.Index.Terms[p.At].Title), segment) {
			continue
		}
		if child, found := p.child(segment); found {
			p.At = child
		} else {
			left = append(left, segment)
		}
	}
	return p, left
}

func (p Place) child(title string) (int, bool) {
	terms := p.Index.Terms
	for at := p.At + 1; at < len(terms) && terms[at].Level > terms[p.At].Level; at++ {
		if terms[at].Level == terms[p.At].Level+1 && strings.Contains(strings.ToLower(terms[at].Title), title) &&
			slices.Contains(segments(terms[at].Title), title) {
			return at, true
		}
	}
	// "with lung" is printed as "with", and "lung" below it.
	if first, rest, several := strings.Cut(title, " "); several {
		if at, found := p.child(first); found {
			return Place{p.Index, at}.child(rest)
		}
	}
	return 0, false
}
