package phrase

import (
	"slices"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// place packs a report's key above the number of one of its clauses.
type place uint32

const clauseBits = 8

func (p place) key() report.Key { return report.Key(p >> clauseBits) }

// concordance knows which clauses of the history assert which terms. From that it tells, for any
// words, how often they came with each code; so a phrase needs no counts of its own, and one that
// is first seen today has its whole past at once.
type concordance struct {
	places     map[analysis.Term]*[]place
	reports    []verdicts // by key
	codes      source.CodeTable
	categories map[report.Code]int32
	lessons    int
	clauses    int
	tallies    tallyCache
	counters   sync.Pool
}

// verdicts is what a report says about codes, as numbers of the CodeTable.
type verdicts struct {
	Codes, Rejected []int32
	Complete        bool
}

// wordingTerm keeps a word as written apart from the concept that it stands for.
func wordingTerm(token analysis.Token) analysis.Term { return token.Term.Then(1) }

// impliedTerm keeps what a word only implies apart from that said outright.
func impliedTerm(term analysis.Term) analysis.Term { return term.Then(3) }

func filedTerm(sense concept.Sense) analysis.Term {
	if sense.Entailed {
		return impliedTerm(sense.Term)
	}
	return sense.Term
}

// codeTerm files a report under a code, so that a tally can also tell which codes come together.
func codeTerm(code report.Code) analysis.Term { return analysis.TermOf(string(code)).Then(2) }

// eachPlace visits every code and asserted term of a lesson, perhaps more than once.
func eachPlace(lesson source.Lesson, visit func(analysis.Term, place)) {
	for _, code := range lesson.Codes {
		visit(codeTerm(code), place(lesson.Key)<<clauseBits)
	}
	for i, clause := range lesson.Clauses {
		at := place(lesson.Key)<<clauseBits | place(i%(1<<clauseBits))
		for _, sense := range clause.Senses {
			if lesson.Context.At(int(sense.First)).Has(analysis.Negated|analysis.Family) && !lesson.Context.Cue(int(sense.First)) {
				continue
			}
			visit(filedTerm(sense), at)
			if token := lesson.Tokens[sense.First]; token.Term != sense.Term && sense.Stated() {
				visit(wordingTerm(token), at)
			}
		}
	}
}

func (c *concordance) learn(lesson source.Lesson) {
	eachPlace(lesson, func(term analysis.Term, at place) {
		list := c.places[term]
		if list == nil {
			list = new([]place)
			c.places[term] = list
		}
		if last := len(*list) - 1; last < 0 || (*list)[last] < at {
			*list = append(*list, at)
		} else if i, found := slices.BinarySearch(*list, at); !found {
			*list = slices.Insert(*list, i, at)
		}
	})
	for len(c.reports) <= int(lesson.Key) {
		c.reports = append(c.reports, verdicts{})
	}
	c.reports[lesson.Key] = verdicts{c.codes.Count(lesson.Codes, 1), c.codes.Count(lesson.Rejected, 0), lesson.Complete}
	c.note(lesson, 1)
}

func (c *concordance) forget(lesson source.Lesson) {
	eachPlace(lesson, func(term analysis.Term, at place) {
		if list := c.places[term]; list != nil {
			if i, found := slices.BinarySearch(*list, at); found {
				*list = slices.Delete(*list, i, i+1)
			}
		}
	})
	c.codes.Count(lesson.Codes, -1)
	c.reports[lesson.Key] = verdicts{}
	c.note(lesson, -1)
}

func (c *concordance) note(lesson source.Lesson, change int32) {
	c.lessons, c.clauses = c.lessons+int(change), c.clauses+int(change)*len(lesson.Clauses)
	for _, code := range lesson.Codes {
		c.categories[codebook.Category(code)] += change
	}
	c.tallies.clear()
}
