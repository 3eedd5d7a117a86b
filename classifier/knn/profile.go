package knn

import (
	"cmp"
	"slices"

	"icdesk/classifier/analysis"
)

// Profile is the distinct features of a text, in order of term. Unlike a Bag, it counts without limit.
type Profile []feature

type feature struct {
	term      analysis.Term
	count     int
	intervals []interval // only with Positions
}

// interval is a stretch of a report whose length is scaled to 100. Those of one word are in order, and apart.
type interval struct{ from, to float32 }

func profileOf(terms []analysis.Term) Profile {
	slices.Sort(terms)
	var p Profile
	for _, term := range terms {
		if last := len(p) - 1; last >= 0 && p[last].term == term {
			p[last].count++
		} else {
			p = append(p, feature{term: term, count: 1})
		}
	}
	return p
}

// Profile represents a text. No word is stemmed, and none is dropped.
func (r Reading) Profile(analyzer *analysis.Analyzer, source string) Profile {
	text := analyzer.Analyze(source)
	words := make([]analysis.Term, len(text.Tokens))
	for i, token := range text.Tokens {
		words[i] = analysis.TermOf(token.Form)
	}
	switch r.Representation {
	case Words:
		return profileOf(words)
	case Sections:
		var terms []analysis.Term
		for _, sentence := range analyzer.Context(text).Sentences {
			if part := partOf(sentence.Section); r.Parts&part != 0 {
				for _, word := range words[sentence.Body:sentence.End] {
					terms = append(terms, word.Then(analysis.Term(part)))
				}
			}
		}
		return profileOf(terms)
	}
	return r.intervalsOf(words)
}

// partOf takes text under no known heading for findings.
func partOf(section analysis.Section) Parts {
	switch section {
	case analysis.Indication, analysis.History, analysis.FamilyHistory:
		return Clinical
	case analysis.Conclusion, analysis.Plan:
		return Conclusion
	}
	return Findings
}

// intervalsOf follows the thesis's figure 6.6, and gives each interval a margin of half the word distance.
func (r Reading) intervalsOf(words []analysis.Term) Profile {
	places := make([]int, len(words))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(cmp.Compare(words[a], words[b]), cmp.Compare(a, b)) })
	margin := float64(r.WordDistance) / 2
	scaled := func(place int, offset float64) float32 {
		return float32(min(100, max(0, (float64(place)+0.5+offset)*100/float64(len(words)))))
	}
	var p Profile
	for len(places) > 0 {
		word, run := words[places[0]], 1
		for run < len(places) && words[places[run]] == word && places[run]-places[run-1] <= r.WordDistance {
			run++
		}
		if len(p) == 0 || p[len(p)-1].term != word {
			p = append(p, feature{term: word})
		}
		f := &p[len(p)-1]
		if f.count++; r.Representation == Positions {
			f.intervals = append(f.intervals, interval{scaled(places[0], -margin), scaled(places[run-1], margin)})
		}
		places = places[run:]
	}
	return p
}
