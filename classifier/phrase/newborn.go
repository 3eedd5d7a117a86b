package phrase

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
)

// newbornWords is the lines of newborn.txt.
var newbornWords = sync.OnceValue(func() map[string][]analysis.Term {
	all := map[string][]analysis.Term{}
	for _, line := range languages.Lines(string(analysis.English), "newborn") {
		role, words, _ := strings.Cut(line, ":")
		all[role] = concept.Literal().TermsOf(words)
	}
	return all
})

// isOfNewborn reports whether a report opens by calling its patient a newborn, or by giving an age of under four weeks.
func (f *finding) isOfNewborn() bool {
	const opening = 12 // tokens
	var senses []concept.Sense
	for _, v := range f.views {
		for _, sense := range v.Senses {
			if sense.First < opening && sense.Stated() {
				senses = append(senses, sense)
			}
		}
	}
	is := func(i int, role string) bool {
		return i < len(senses) && slices.Contains(newbornWords()[role], senses[i].Term)
	}
	found := false
	for i, sense := range senses {
		switch {
		case is(i, "months"), is(i, "older") && !found:
			return false
		case is(i, "newborn"), is(i, "born") && is(i+1, "child"), is(i, "day") && (is(i+1, "life") || is(i+2, "life")):
			found = found || f.Context.At(int(sense.First)) == 0
		case is(i+1, "old") && sense.First > 0 && (is(i+2, "child") || f.isFollowedByWith(senses[i+1])):
			count, err := strconv.Atoi(f.Tokens[sense.First-1].Form)
			found = found || err == nil && (is(i, "hour") || is(i, "day") && count <= 28 || is(i, "week") && count < 4)
		}
	}
	return found
}

func (f *finding) isFollowedByWith(sense concept.Sense) bool {
	return int(sense.Last)+1 < len(f.Tokens) && f.Tokens[sense.Last+1].Form == "with"
}
