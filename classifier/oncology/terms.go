package oncology

import (
	"regexp"
	"slices"
	"strings"

	"icdesk/classifier/source"
)

// Term is a row of a user's ICD-O table: a morphology or site code, and one of its names.
type Term struct {
	Code string `json:"code"`
	Text string `json:"text"`
}

// unpunctuated is a morphology code without its slash, as SNOMED and registry files write it.
var unpunctuated = regexp.MustCompile(`^(?:M-?)?([89]\d{3})([012369])$`)

// termCode returns a cell as an ICD-O code in its usual form.
func termCode(cell string) (code string, ok bool) {
	cell = unpunctuated.ReplaceAllString(strings.ToUpper(strings.TrimSpace(cell)), "$1/$2")
	if m, ok := ParseMorphology(cell); ok {
		return m.ungraded().String(), true
	}
	site, ok := ParseSite(cell)
	return string(site), ok
}

// tumourTitle tells ICD-10's titles from ICD-O's sites, whose codes look the same.
var tumourTitle = regexp.MustCompile(`(?i)neoplas|tumou?r|malign`)

// ReadTerms returns the terms of a table that has a column of ICD-O morphology or site codes with their
// names in the next column of words. It passes over headings and categories, and reports whether the
// table is one: most of its rows must hold a term. A row's first name for a code becomes its title.
func ReadTerms(rows [][]string) (terms []Term, ok bool) {
	filled := 0
	for _, row := range rows {
		if slices.ContainsFunc(row, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
			filled++
		}
		if term, ok := termOf(row); ok {
			terms = append(terms, term)
		}
	}
	if len(terms) == 0 || 2*len(terms) < filled {
		return nil, false
	}
	return terms, true
}

var lettered = regexp.MustCompile(`\pL{3}`)

// termOf takes a row's morphology before its site, and the name after the code before any other.
func termOf(row []string) (term Term, ok bool) {
	column := -1
	for i, cell := range row {
		if code, ok := termCode(cell); ok && (column < 0 || term.Code[0] == 'C' && code[0] != 'C') {
			column, term.Code = i, code
		}
	}
	if column < 0 {
		return term, false
	}
	for _, cell := range slices.Concat(row[column+1:], row[:column]) {
		if lettered.MatchString(cell) && !termKind.MatchString(cell) {
			term.Text = strings.TrimSpace(cell)
			return term, term.Code[0] != 'C' || !tumourTitle.MatchString(cell)
		}
	}
	return term, false
}

// termKind is the column of WHO's files that says how a name stands to its code.
var termKind = regexp.MustCompile(`(?i)^\s*(title|sub|incl|preferred|synonym|related)\s*$`)

// asides are the notes within a term: "(C34._)", "[obs]", ", NOS".
var asides = regexp.MustCompile(`\([^)]*\)|\[[^\]]*\]|\b(?:NOS|SAI)\b`)

// addTerms lets a user's table decide the titles, and the code of any name that it shares with the built-in ones.
func (r *Reader) addTerms(terms []Term) {
	titled := map[string]bool{}
	for _, term := range terms {
		text := strings.Trim(asides.ReplaceAllString(term.Text, ""), ", ")
		if words := len(tokensOf(strings.ToLower(text))); words == 0 || words > source.MaxClause {
			continue
		}
		if m, ok := ParseMorphology(term.Code); ok {
			r.addName(m.ungraded(), text, imported)
			if !titled[term.Code] {
				r.titles[m.ungraded()] = term.Text
			}
		} else if site, ok := ParseSite(term.Code); ok {
			text = strings.ToLower(strings.NewReplacer(",", " ", "|", " ").Replace(text))
			a := r.newAtom(text, place)
			a.site = site
			r.addForms(text, a)
			if !titled[term.Code] {
				r.siteTitles[site] = term.Text
			}
		}
		titled[term.Code] = true
	}
}
