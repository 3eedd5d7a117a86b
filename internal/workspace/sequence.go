package workspace

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// prominence is how good a claim a code has to be listed early. The least is the best.
type prominence int

const (
	concluded  prominence = iota // named in the conclusion or the diagnoses
	stated                       // named elsewhere
	inferred                     // rests on precedent alone
	incidental                   // a symptom or a circumstance outside the conclusion
	background                   // named only in the patient's or the family's history
	external                     // the cause of an injury
)

var (
	symptoms      = codebook.Range{First: "R00", Last: "R99"}
	circumstances = codebook.Range{First: "Z00", Last: "Z99"}
)

// listing is a suggestion with its most prominent mention.
type listing struct {
	Suggestion
	prominence prominence
	start      int
}

// sequence puts codes in the order that a coder lists them, since the first becomes the principal one.
// Certificates, triage notes and own labels have no such order, and keep their ranking.
func (w *Workspace) sequence(r report.Report, advice Advice, codes []report.Code) []report.Code {
	book := w.Book(r)
	if len(codes) < 2 || w.HoldsCertificates() || w.settings.Profile == TriageProfile || book.Classification == codebook.None {
		return codes
	}
	sectionAt := w.sections(r.Text)
	listings := make([]listing, len(codes))
	for i, code := range codes {
		s := Suggestion{}
		if at := slices.IndexFunc(advice.Suggestions, func(s Suggestion) bool { return s.Code == code }); at >= 0 {
			s = advice.Suggestions[at]
		}
		s.Code = code
		listings[i] = listingOf(s, sectionAt)
	}
	slices.SortStableFunc(listings, listing.compare)

	var listed []Suggestion
	for _, l := range listings {
		listed = insertAhead(listed, l.Suggestion, func(other Suggestion) bool {
			return l.prominence != external && (l.combines(other) || codedFirst(book, l.Code, other.Code))
		})
	}
	var ordered []report.Code
	for _, s := range listed {
		ordered = append(ordered, s.Code)
	}
	if lead := slices.IndexFunc(ordered, func(code report.Code) bool { return canLead(book, code) }); lead > 0 {
		ordered = slices.Concat(ordered[lead:lead+1], ordered[:lead], ordered[lead+1:])
	}
	return ordered
}

func (l listing) compare(other listing) int {
	return cmp.Or(cmp.Compare(l.prominence, other.prominence), cmp.Compare(l.start, other.start))
}

func listingOf(s Suggestion, sectionAt func(offset int) analysis.Section) listing {
	placed := func(section analysis.Section, otherwise prominence, start int) listing {
		switch {
		case codebook.IsExternalCause(s.Code):
			return listing{s, external, start}
		case section == analysis.Conclusion:
			return listing{s, concluded, start}
		case section == analysis.History || section == analysis.FamilyHistory:
			return listing{s, background, start}
		case symptoms.Contains(s.Code) || circumstances.Contains(s.Code):
			return listing{s, incidental, start}
		}
		return listing{s, otherwise, start}
	}
	if len(s.Evidence) == 0 {
		return placed(analysis.NoSection, inferred, math.MaxInt)
	}
	var mentions []listing
	for _, e := range s.Evidence {
		mentions = append(mentions, placed(sectionAt(e.Extent().Start), stated, e.Extent().Start))
	}
	return slices.MinFunc(mentions, listing.compare)
}

// sections returns a function that tells in which section of a text a byte stands.
func (w *Workspace) sections(text string) func(offset int) analysis.Section {
	analyzer := analysis.For(w.settings.Language)
	analysed := analyzer.Analyze(text)
	sentences := analyzer.Context(analysed).Sentences
	return func(offset int) analysis.Section {
		token := sort.Search(len(analysed.Tokens), func(i int) bool { return int(analysed.Tokens[i].End) > offset })
		if at := sort.Search(len(sentences), func(i int) bool { return sentences[i].End > token }); at < len(sentences) {
			return sentences[at].Section
		}
		return analysis.NoSection
	}
}

// insertAhead puts s before the first that it must precede, or else last.
func insertAhead(list []Suggestion, s Suggestion, precedes func(Suggestion) bool) []Suggestion {
	if at := slices.IndexFunc(list, precedes); at >= 0 {
		return slices.Insert(list, at, s)
	}
	return append(list, s)
}

// codedFirst reports whether a "code first" note of later names first.
func codedFirst(book *codebook.Book, first, later report.Code) bool {
	return slices.ContainsFunc(book.NotesFor(later), func(n codebook.PlacedNote) bool { return n.Kind == codebook.CodeFirst && n.Names(first) })
}

// canLead is false for an external cause and for a manifestation, which ICD-10 marks with an asterisk and ICD-10-CM by its title.
func canLead(book *codebook.Book, code report.Code) bool {
	entry, _ := book.Lookup(code)
	return !codebook.IsExternalCause(code) && book.MarkOf(code) != codebook.Asterisk && !strings.Contains(entry.Title, "classified elsewhere")
}
