package workspace

import (
	"slices"
	"unicode/utf8"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// Locate finds the first place where a text has these whole words in a row, whatever their case, accents and spacing.
func (w *Workspace) Locate(text, words string) (report.Span, bool) {
	analyzer := analysis.For(w.settings.Language)
	all, wanted := analyzer.Analyze(text).Tokens, analyzer.Analyze(words).Tokens
	for at := 0; len(wanted) > 0 && at+len(wanted) <= len(all); at++ {
		if run := all[at : at+len(wanted)]; slices.EqualFunc(run, wanted, func(a, b analysis.Token) bool { return a.Form == b.Form }) {
			return report.Span{Start: int(run[0].Start), End: int(run[len(run)-1].End)}, true
		}
	}
	return report.Span{}, false
}

// SharedWords returns the words of each text that the other has too. A short word counts only in a shared pair.
func (w *Workspace) SharedWords(a, b string) (inA, inB []report.Span) {
	analyzer := analysis.For(w.settings.Language)
	first, second := analyzer.Analyze(a).Tokens, analyzer.Analyze(b).Tokens
	return sharedWith(first, second), sharedWith(second, first)
}

func sharedWith(tokens, other []analysis.Token) []report.Span {
	long := func(t analysis.Token) bool { return utf8.RuneCountInString(t.Form) > 4 && !t.Number }
	has := map[analysis.Term]bool{}
	for i, t := range other {
		if has[t.Term] = true; i > 0 {
			has[other[i-1].Term.Then(t.Term)] = true
		}
	}
	paired := func(i int) bool {
		return i > 0 && i < len(tokens) && tokens[i].Gap&^(analysis.Space|analysis.Dash) == 0 &&
			(long(tokens[i-1]) || long(tokens[i])) && has[tokens[i-1].Term.Then(tokens[i].Term)]
	}
	var spans []report.Span
	for i, t := range tokens {
		switch {
		case paired(i):
			spans[len(spans)-1].End = int(t.End)
		case paired(i+1) || has[t.Term] && long(t):
			spans = append(spans, t.Span())
		}
	}
	return spans
}
