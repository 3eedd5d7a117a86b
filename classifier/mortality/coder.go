package mortality

import (
	"strings"

	"icdesk/classifier/analysis"
	"icdesk/classifier/guideline"
	"icdesk/classifier/oncology"
	"icdesk/classifier/phrase"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/memo"
	"icdesk/internal/report"
)

const (
	mostOptions    = 6
	mostConditions = 60
)

// Coder codes certificates from one edition. It is safe for concurrent use.
type Coder struct {
	*wording
	analyse        func(text string) *source.Document
	book           *phrase.Book
	rules          *guideline.Rules
	tumours        *oncology.Reader
	nothingLearned *phrase.Memory

	lines memo.Map[string, *lineReading] // by their text: certifiers repeat themselves
}

// NewCoder returns a coder for an edition of ICD-10 or ICD-10-CM.
func NewCoder(language analysis.Language, book *phrase.Book, analyse func(text string) *source.Document) *Coder {
	return &Coder{
		wording: wordingFor(language), analyse: analyse, book: book, rules: guideline.For(book.Classification),
		tumours: oncology.For(language), nothingLearned: phrase.NewMemory(),
	}
}

// Reading gives a coder that has read nothing yet a reader of tumours, such as one that knows a user's terms.
func (c *Coder) Reading(tumours *oncology.Reader) *Coder {
	c.tumours = tumours
	return c
}

// inBook returns the edition's form of one of WHO's codes. A code of a category that it lacks stays as it is.
func (c *Coder) inBook(code report.Code, said func() []analysis.Term) report.Code {
	for _, near := range []report.Code{code, codebook.Category(code)} {
		switch c.book.Standing(near) {
		case codebook.Valid:
			return near
		case codebook.Incomplete, codebook.Retired:
			if complete := c.book.Complete(near, said()); complete != "" {
				return complete
			}
			return near
		}
	}
	return code
}

func nothingSaid() []analysis.Term { return nil }

func (c *Coder) line(text string) *lineReading {
	if known, ok := c.lines.Load(text); ok {
		return known
	}
	text = strings.Clone(text)
	return c.lines.Store(text, c.scanLine(text))
}
