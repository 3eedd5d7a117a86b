package phrase

import (
	"context"
	"slices"
	"strings"
	"sync"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// mostWays bounds the phrases that one line of a code book turns into.
const mostWays = 8

// wording turns the lines of a code book in one language into phrases.
type wording struct {
	reader                          *concept.Reader
	fillers, residual               map[string][][]string // runs of forms, by their first
	without, or, joins, unspecified []string
}

func runsOf(language analysis.Language, list string) map[string][][]string {
	runs := map[string][][]string{}
	for _, line := range languages.Lines(string(language), list) {
		forms := strings.Fields(analysis.Fold(line))
		runs[forms[0]] = append(runs[forms[0]], forms)
	}
	return runs
}

func newWording(language analysis.Language, reader *concept.Reader) *wording {
	w := &wording{reader: reader, fillers: runsOf(language, "fillers"), residual: runsOf(language, "residual")}
	for _, line := range languages.Lines(string(language), "titles") {
		switch role, forms, _ := strings.Cut(line, ":"); role {
		case "without":
			w.without = strings.Fields(forms)
		case "joins":
			w.joins = strings.Fields(forms)
		case "or":
			w.or = strings.Fields(forms)
		case "unspecified":
			w.unspecified = strings.Split(strings.TrimSpace(forms), ", ")
		}
	}
	return w
}

var englishWording = sync.OnceValue(func() *wording { return newWording(analysis.English, concept.Literal()) })

// runAt returns the length of the first of runs that the tokens start with, or 0.
func runAt(runs map[string][][]string, tokens []analysis.Token) int {
	for _, run := range runs[tokens[0].Form] {
		if len(run) <= len(tokens) && slices.EqualFunc(run, tokens[:len(run)], func(form string, t analysis.Token) bool { return form == t.Form }) {
			return len(run)
		}
	}
	return 0
}

// essential returns the tokens that a report must have: no asides in brackets, no fillers, and
// nothing after "without", which is what a silent report is taken to mean.
func (w *wording) essential(text string) (tokens []analysis.Token, residual bool) {
	all := w.reader.Analyzer().Analyze(text).Tokens
	tokens = all[:0]
	aside, denied := false, false
	for at := 0; at < len(all); at++ {
		token := all[at]
		aside = token.Gap&analysis.Open != 0 || aside && token.Gap&analysis.Close == 0
		filler := runAt(w.fillers, all[at:])
		denied = filler == 0 && slices.Contains(w.without, token.Form) || denied && token.Gap&analysis.Comma == 0
		if aside || denied {
			continue
		}
		if filler > 0 {
			at += filler - 1
		} else if length := runAt(w.residual, all[at:]); length > 0 {
			at, residual = at+length-1, true
		} else {
			tokens = append(tokens, token)
		}
	}
	return tokens, residual
}

// joinsParts reports whether a line names two things together.
func (w *wording) joinsParts(tokens []analysis.Token) bool {
	return slices.ContainsFunc(tokens, func(t analysis.Token) bool { return t.Conjunction() || slices.Contains(w.joins, t.Form) })
}

// ways returns the term sets that a line can be read as. "Bronchus or lung" gives one for each word.
func (w *wording) ways(tokens []analysis.Token) [][]analysis.Term {
	for at := 1; at < len(tokens)-1; at++ {
		if slices.Contains(w.or, tokens[at].Form) {
			both := w.ways(slices.Concat(tokens[:at], tokens[at+2:]))
			if len(both) < mostWays {
				both = append(both, w.ways(slices.Concat(tokens[:at-1], tokens[at+1:]))...)
			}
			return both[:min(len(both), mostWays)]
		}
	}
	return [][]analysis.Term{w.reader.Terms(nil, tokens)}
}

// laterEncounter reports whether an entry differs from an earlier one only by a 7th character.
// Those that stand for an episode of care are letters; the first encounter's is A.
func laterEncounter(entry codebook.Entry) bool {
	const full = len("S72.001A")
	return len(entry.Code) == full && entry.Code[full-1] > 'A' && entry.Code[full-1] <= 'S' && entry.Code[3] == '.'
}

// title is what an entry's title says.
type title struct {
	code            report.Code
	terms           []analysis.Term
	residual, joins bool
}

// titles reads the entries' titles, leaving out later encounters.
func (w *wording) titles(entries []codebook.Entry) []title {
	const run = 2000
	runs := make([][]title, (len(entries)+run-1)/run)
	_ = source.Each(context.Background(), len(runs), func(i int) {
		for _, entry := range entries[i*run : min((i+1)*run, len(entries))] {
			if !laterEncounter(entry) {
				tokens, residual := w.essential(entry.Title)
				for _, terms := range w.ways(tokens) {
					runs[i] = append(runs[i], title{entry.Code, terms, residual, w.joinsParts(tokens)})
				}
			}
		}
	})
	return slices.Concat(runs...)
}

var builtinTitles = sync.OnceValue(func() []title { return englishWording().titles(codebook.Builtin(codebook.ICD10CM).Entries) })

// isDefault reports whether an entry is the one for a report that says no more.
func (w *wording) isDefault(entry codebook.Entry) bool {
	title := analysis.Fold(entry.Title)
	return slices.ContainsFunc(w.unspecified, func(mark string) bool { return strings.HasSuffix(title, mark) })
}

// isVague reports whether an entry leaves anything unspecified.
func (w *wording) isVague(entry codebook.Entry) bool {
	title := analysis.Fold(entry.Title)
	return slices.ContainsFunc(w.unspecified, func(mark string) bool { return strings.Contains(title, mark) })
}
