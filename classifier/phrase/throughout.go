package phrase

import (
	"slices"
	"strconv"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
)

// longestTitle is the most tokens in a report's title.
const longestTitle = 10

// findExaminedSide returns the side in a title such as "MRI right knee", unless the report speaks of another too.
func (f *finding) findExaminedSide() side {
	title := f.Context.Sentences[0]
	if !title.NamesTest || title.End > longestTitle {
		return noSide
	}
	examined := noSide
	for _, clause := range f.Clauses {
		for _, sense := range clause.Senses {
			switch s := sideOf(sense.Term); {
			case s == noSide || s == examined || sense.Entailed:
			case examined == noSide && clause.End <= title.End:
				examined = s
			default:
				return noSide
			}
		}
	}
	return examined
}

type pregnancyWords struct {
	week, trimester    analysis.Term
	ordinals, pregnant []analysis.Term
}

var pregnancy = sync.OnceValue(func() pregnancyWords {
	terms := concept.Literal().TermsOf
	return pregnancyWords{terms("week")[0], terms("trimester")[0], terms("first second third"), terms("pregnancy pregnant gestation gestational")}
})

// findTrimester returns the words for the trimester that a report names, or gives in weeks.
func (f *finding) findTrimester() []analysis.Term {
	const secondFrom, thirdFrom, latest = 14, 28, 44 // weeks
	words := pregnancy()
	for _, v := range f.views {
		for i := 1; i < len(v.Senses); i++ {
			sense, before := v.Senses[i], f.Tokens[max(0, v.Senses[i].First-1)]
			if sense.Term != words.trimester && sense.Term != words.week || f.Context.At(int(sense.First)).Has(analysis.Historical|analysis.Hypothetical) {
				continue
			}
			at := slices.Index(words.ordinals, v.Senses[i-1].Term)
			if sense.Term == words.week {
				weeks, err := strconv.Atoi(before.Form)
				near := v.Senses[max(0, i-3):min(len(v.Senses), i+3)]
				if err != nil || weeks > latest || !slices.ContainsFunc(near, func(s concept.Sense) bool { return slices.Contains(words.pregnant, s.Term) }) {
					continue
				}
				at = int(indicator(weeks >= secondFrom) + indicator(weeks >= thirdFrom))
			}
			if at >= 0 {
				return []analysis.Term{words.ordinals[at], words.trimester}
			}
		}
	}
	return nil
}
