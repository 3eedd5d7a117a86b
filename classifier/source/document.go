// Package source holds what the sources of suggestions and their fusion share.
package source

import (
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/internal/report"
)

// MaxClause is the most tokens in a Clause, so that a set of them fits a TokenSet.
const MaxClause = 64

// Document is a report's text, analysed once for every source.
type Document struct {
	*analysis.Text
	Context *analysis.Context
	Clauses []Clause
}

// Clause is the stretch within which a phrase can match: a sentence without its heading, up to any semicolon.
type Clause struct {
	First, End int // tokens
	Section    analysis.Section
	Senses     []concept.Sense
}

// NewDocument analyses a text.
func NewDocument(reader *concept.Reader, text string) *Document {
	d := &Document{Text: reader.Analyzer().Analyze(text)}
	d.Context = reader.Analyzer().Context(d.Text)
	senses := reader.Read(d.Tokens)
	for _, sentence := range d.Context.Sentences {
		for first := sentence.Body; first < sentence.End; {
			end := first + 1
			for end < min(sentence.End, first+MaxClause) && d.Tokens[end].Gap&analysis.Semicolon == 0 {
				end++
			}
			for len(senses) > 0 && int(senses[0].First) < first {
				senses = senses[1:]
			}
			count := 0
			for ; count < len(senses) && int(senses[count].First) < end; count++ {
				senses[count].Last = min(senses[count].Last, int32(end-1))
			}
			if count > 0 {
				d.Clauses = append(d.Clauses, Clause{First: first, End: end, Section: sentence.Section, Senses: senses[:count]})
			}
			first = end
		}
	}
	return d
}

// IsShort tells a note from a long report.
func (d *Document) IsShort() bool {
	const mostTokens = 150
	return len(d.Tokens) <= mostTokens
}

// Asserted returns the concepts that the text does not deny.
func (d *Document) Asserted() []analysis.Term {
	var terms []analysis.Term
	for _, clause := range d.Clauses {
		for _, sense := range clause.Senses {
			if !d.Context.At(int(sense.First)).Has(analysis.Negated) {
				terms = append(terms, sense.Term)
			}
		}
	}
	return terms
}

// Lesson is a report as the sources learn from it.
type Lesson struct {
	*Document
	Key      report.Key
	Date     report.Date
	Codes    []report.Code // that a coder stands behind, in the coder's order
	Rejected []report.Code
	Evidence []report.Evidence
	// Complete is set once the report is final. Only then does a code's absence say anything.
	Complete bool
}

// Has reports whether the lesson has a code.
func (l Lesson) Has(code report.Code) bool { return slices.Contains(l.Codes, code) }
