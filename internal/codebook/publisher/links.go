package publisher

import (
	"regexp"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

const namedCode = `((?:[A-Z]\d[0-9A-Z]|QA\d)(?:\.[0-9A-Zx]{1,4})?)\b`

var (
	// A code or a range, either end of which may trail a dash: K56.-, N81.2-N81.4, Q70.0- -Q70.3-.
	reference = regexp.MustCompile(`\b` + namedCode + `(?:(?:\.?-)?[†*]?(?: ?[-–] ?| to )` + namedCode + `)?(?:\.?-)?`)
	// Names that end in what looks like a category: parvovirus B19, HLA-B27.
	nameBefore = regexp.MustCompile(`(?i)(virus |vitamin \(?|\pL-)$`)
)

// linkNotes finds the codes that each of an edition's notes names.
func linkNotes(edition *codebook.Edition) {
	link := func(notes []codebook.Note) {
		for i := range notes {
			notes[i].Links = findLinks(notes[i].Text, edition)
		}
	}
	for _, entry := range edition.Entries {
		link(entry.Notes)
	}
	for _, group := range edition.Groups {
		link(group.Notes)
	}
}

func findLinks(text string, edition *codebook.Edition) (links []codebook.Link) {
	for _, at := range reference.FindAllStringSubmatchIndex(text, -1) {
		first := report.Code(strings.ToUpper(text[at[2]:at[3]]))
		link := codebook.Link{Span: report.Span{Start: at[0], End: at[1]}, Range: codebook.Range{First: first, Last: first}}
		if at[4] >= 0 {
			link.Last = report.Code(strings.ToUpper(text[at[4]:at[5]]))
		}
		if !lookAlike(text, link, edition) {
			links = append(links, link)
		}
	}
	return links
}

// lookAlike tells vitamin B12 and the T12 vertebra from codes, which have a point, open a bracket,
// or are categories of the edition.
func lookAlike(text string, link codebook.Link, edition *codebook.Edition) bool {
	before := text[:link.Start]
	switch {
	case strings.Contains(text[link.Start:link.End], "."):
		return false
	case nameBefore.MatchString(before):
		return true
	case strings.HasSuffix(before, "("):
		return false
	}
	_, hasFirst := edition.Lookup(link.First)
	_, hasLast := edition.Lookup(link.Last)
	return !hasFirst && !hasLast
}
