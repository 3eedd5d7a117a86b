// Package keyword scans a text for a user's words: the keyword list that is Kleverwal's baseline, and
// the term rules of the thesis's section 2.4.2. Like them, it knows nothing of negation.
package keyword

import (
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// Entry ties words to a code.
type Entry struct {
	Code  report.Code `json:"code"`
	Words string      `json:"words"`
	Rule  Rule        `json:"rule,omitempty"` // empty in a keyword list
}

// Rule is what a term does to a suggested code.
type Rule string

// The rules.
const (
	Accept Rule = "accept" // a code that has such terms needs one of them
	Reject Rule = "reject"
	Boost  Rule = "boost" // the code counts double
)

// Rules lists them all.
var Rules = []Rule{Accept, Reject, Boost}

// List is entries made ready for scanning.
type List struct {
	analyzer *analysis.Analyzer
	byFirst  map[analysis.Term][]pattern
	guarded  map[report.Code]bool // has terms that accept it
}

type pattern struct {
	Entry
	stems []analysis.Token
}

func sameStem(a, b analysis.Token) bool { return a.Term == b.Term }

// NewList leaves out the entries that have no words, or only repeat another's stems.
func NewList(language analysis.Language, entries []Entry) *List {
	l := &List{analyzer: analysis.For(language), byFirst: map[analysis.Term][]pattern{}, guarded: map[report.Code]bool{}}
	for _, e := range entries {
		stems := l.analyzer.Analyze(e.Words).Tokens
		repeats := func(p pattern) bool {
			return p.Code == e.Code && p.Rule == e.Rule && slices.EqualFunc(p.stems, stems, sameStem)
		}
		if len(stems) > 0 && !slices.ContainsFunc(l.byFirst[stems[0].Term], repeats) {
			l.byFirst[stems[0].Term] = append(l.byFirst[stems[0].Term], pattern{e, stems})
			l.guarded[e.Code] = l.guarded[e.Code] || e.Rule == Accept
		}
	}
	return l
}

// Match is the first place where a text has an entry's stems in a row.
type Match struct {
	Entry
	report.Span
}

// Scan returns the matches of each code, in the order of the text.
func (l *List) Scan(text string) map[report.Code][]Match {
	tokens, matches := l.analyzer.Analyze(text).Tokens, map[report.Code][]Match{}
	for at, token := range tokens {
		for _, p := range l.byFirst[token.Term] {
			run := tokens[at:min(len(tokens), at+len(p.stems))]
			if slices.EqualFunc(run, p.stems, sameStem) && !slices.ContainsFunc(matches[p.Code], func(m Match) bool { return m.Entry == p.Entry }) {
				matches[p.Code] = append(matches[p.Code], Match{p.Entry, report.Span{Start: int(token.Start), End: int(run[len(run)-1].End)}})
			}
		}
	}
	return matches
}

// Judge returns what the rules multiply each code's score by, for one text: 0, 1 or 2.
func (l *List) Judge(text string) func(report.Code) float64 {
	matches := l.Scan(text)
	return func(code report.Code) float64 {
		has := func(rule Rule) bool {
			return slices.ContainsFunc(matches[code], func(m Match) bool { return m.Rule == rule })
		}
		switch {
		case has(Reject) || l.guarded[code] && !has(Accept):
			return 0
		case has(Boost):
			return 2
		}
		return 1
	}
}
