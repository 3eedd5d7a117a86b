package phrase

import (
	"cmp"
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

// A tally rests on the latest reports that have the words, and looks at no more places than this to find them.
const (
	mostTallied = 160
	mostProbed  = 3000
)

// concordance knows which clauses of the history assert which terms. From that it tells, for any
// words, how often they came with each code; so a phrase needs no counts of its own, and one that
// is first seen today has its whole past at once.
type concordance struct {
	places     map[analysis.Term]*[]place
	reports    []verdicts // by key
	codes      source.CodeTable
	categories map[report.Code]int32
	lessons    int
	tallies    sync.Map // a signature, to its *tally
	scratch    sync.Pool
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
	c.lessons += int(change)
	for _, code := range lesson.Codes {
		c.categories[codebook.Category(code)] += change
	}
	c.tallies.Clear()
}

// tally is how the reports that have some words were coded.
type tally struct {
	complete int32   // final reports
	scale    float32 // how many reports each tallied one stands for
	top      []tie
	codes    []codeTally
}

type codeTally struct {
	code    report.Code
	number  int32
	hits    int32
	decided int32 // open reports on which it was accepted or rejected
}

var noTally = &tally{}

// of returns how many reports had the words and a verdict on the code, and how many of them have it.
func (t *tally) of(code report.Code) (seen, hits float32) {
	for _, c := range t.codes {
		if c.code == code {
			return float32(t.complete + c.decided), float32(c.hits)
		}
	}
	return float32(t.complete), 0
}

// tally counts the codes of the reports that have all the terms in one clause.
func (c *concordance) tally(terms []analysis.Term) *tally {
	if c.lessons == 0 || len(terms) == 0 {
		return noTally
	}
	name := signature(terms)
	if known, ok := c.tallies.Load(name); ok {
		return known.(*tally)
	}
	var room [longestPhrase][]place
	lists := room[:0]
	for _, term := range terms {
		list := c.places[term]
		if list == nil || len(*list) == 0 {
			return noTally
		}
		lists = append(lists, *list)
	}
	slices.SortFunc(lists, func(a, b []place) int {
		if len(a) != len(b) {
			return cmp.Compare(len(a), len(b))
		}
		return slices.Compare(a, b)
	})
	t := c.count(lists)
	t.top = c.ties(t)
	// Rare words are quick to count again, and there is no end of them.
	const worthKeeping = 16
	if len(lists[0]) >= worthKeeping {
		c.tallies.Store(name, t)
	}
	return t
}

func (c *concordance) count(lists [][]place) *tally {
	slots, _ := c.scratch.Get().(*[]int32)
	if slots == nil || len(*slots) < c.codes.Len() {
		slots = new(make([]int32, c.codes.Len()))
	}
	defer c.scratch.Put(slots)
	t := &tally{}
	entry := func(number int32) *codeTally {
		if (*slots)[number] == 0 {
			t.codes = append(t.codes, codeTally{code: c.codes.Code(number), number: number})
			(*slots)[number] = int32(len(t.codes))
		}
		return &t.codes[(*slots)[number]-1]
	}
	rarest, probed, tallied, last := lists[0], 0, 0, report.Key(0)
	for ; probed < min(len(rarest), mostProbed) && tallied < mostTallied; probed++ {
		at := rarest[len(rarest)-1-probed]
		if at.key() == last || !inAll(lists[1:], at) {
			continue
		}
		last, tallied = at.key(), tallied+1
		v := c.reports[last]
		open := int32(1)
		if v.Complete {
			t.complete, open = t.complete+1, 0
		}
		for _, number := range v.Codes {
			e := entry(number)
			e.hits, e.decided = e.hits+1, e.decided+open
		}
		for _, number := range v.Rejected {
			entry(number).decided += open
		}
	}
	for _, e := range t.codes {
		(*slots)[e.number] = 0
	}
	t.scale = float32(len(rarest)) / float32(probed)
	return t
}

// inAll reports whether every list has a place. Places are asked for in falling order, so it cuts the lists down as it goes.
func inAll(lists [][]place, at place) bool {
	for i, list := range lists {
		low := len(list)
		for step := 1; low > 0 && list[low-1] >= at; step *= 2 {
			low = max(0, low-step)
		}
		offset, found := slices.BinarySearch(list[low:], at)
		if lists[i] = list[:low+offset]; !found {
			return false
		}
	}
	return true
}
