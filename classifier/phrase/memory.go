package phrase

import (
	"encoding/gob"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Memory is what the history has taught about words. It depends only on the lessons that it holds.
type Memory struct {
	spans       *lexicon
	concordance concordance
}

// NewMemory returns a memory with no history.
func NewMemory() *Memory {
	return &Memory{spans: newLexicon(), concordance: concordance{places: map[analysis.Term]*[]place{}, categories: map[report.Code]int32{}}}
}

// Reports is how many lessons have a code.
func (m *Memory) Reports(code report.Code) int { return int(m.concordance.codes.Reports(code)) }

// Lessons is how many lessons the memory holds.
func (m *Memory) Lessons() int { return m.concordance.lessons }

// Together is how many of the latest reports with one code have the other too.
func (m *Memory) Together(a, b report.Code) (reports, both float32) {
	return m.concordance.tally([]analysis.Term{codeTerm(a)}).of(b)
}

// CategoryReports is how many times the lessons use a code's category.
func (m *Memory) CategoryReports(code report.Code) int {
	return int(m.concordance.categories[codebook.Category(code)])
}

// Learn takes in a lesson that the memory does not hold.
func (m *Memory) Learn(lesson source.Lesson) {
	m.concordance.learn(lesson)
	eachSpan(lesson, m.spans.add)
}

// Forget takes back Learn.
func (m *Memory) Forget(lesson source.Lesson) {
	m.concordance.forget(lesson)
	eachSpan(lesson, m.spans.remove)
}

// eachSpan visits the distinct phrases of a lesson's evidence.
func eachSpan(lesson source.Lesson, visit func([]analysis.Term, target)) {
	type pair struct {
		signature analysis.Term
		code      report.Code
	}
	var visited []pair
	for _, evidence := range lesson.Evidence {
		if evidence.Changed || !lesson.Has(evidence.Code) {
			continue
		}
		terms := termsIn(lesson.Document, evidence.Parts)
		if next := (pair{signature(terms), evidence.Code}); !slices.Contains(visited, next) {
			visited = append(visited, next)
			visit(terms, target{code: evidence.Code, origin: fromSpan, count: 1})
		}
	}
}

func termsIn(d *source.Document, parts []report.Span) []analysis.Term {
	var terms []analysis.Term
	for _, part := range parts {
		first, _ := slices.BinarySearchFunc(d.Clauses, part.Start, func(c source.Clause, start int) int { return int(d.Tokens[c.End-1].End) - 1 - start })
		for _, clause := range d.Clauses[first:] {
			if int(d.Tokens[clause.First].Start) >= part.End {
				break
			}
			for _, sense := range clause.Senses {
				if sense.Stated() && d.Tokens[sense.First].Span().Overlaps(part) && !slices.Contains(terms, sense.Term) {
					terms = append(terms, sense.Term)
				}
			}
		}
	}
	return terms
}

type savedSpan struct {
	Terms []analysis.Term
	Code  report.Code
	Count int32
}

type savedMemory struct {
	Spans   []savedSpan
	Reports []verdicts
	Codes   source.CodeTable
	Lessons int
	Clauses int
}

// Save writes the memory for LoadMemory.
func (m *Memory) Save(out *gob.Encoder) error {
	saved := savedMemory{Reports: m.concordance.reports, Codes: m.concordance.codes, Lessons: m.concordance.lessons, Clauses: m.concordance.clauses}
	for _, p := range m.spans.phrases {
		terms := make([]analysis.Term, len(p.words))
		for i, w := range p.words {
			terms[i] = w.term
		}
		for _, t := range p.targets {
			saved.Spans = append(saved.Spans, savedSpan{terms, t.code, t.count})
		}
	}
	if err := out.Encode(saved); err != nil {
		return err
	}
	return source.SavePostings(out, m.concordance.places)
}

// LoadMemory reads what Save wrote.
func LoadMemory(in *gob.Decoder) (*Memory, error) {
	var saved savedMemory
	err := in.Decode(&saved)
	if err != nil {
		return nil, err
	}
	m := NewMemory()
	m.concordance.reports, m.concordance.codes, m.concordance.lessons = saved.Reports, saved.Codes, saved.Lessons
	m.concordance.clauses = saved.Clauses
	for number, code := range saved.Codes.Codes {
		m.concordance.categories[codebook.Category(code)] += saved.Codes.Counts[number]
	}
	for _, span := range saved.Spans {
		m.spans.add(span.Terms, target{code: span.Code, origin: fromSpan, count: span.Count})
	}
	m.concordance.places, err = source.LoadPostings[place](in)
	return m, err
}
