package mortality

import (
	"cmp"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/fusion"
	"icdesk/classifier/phrase"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// term is the code for words that certifiers use, where the code book lacks them or means another thing.
type term struct {
	code  report.Code
	vague bool // any other reading of the same condition is better
	firm  bool // it holds even within a longer phrase
}

// hit is some words of a line, read as a code.
type hit struct {
	term
	words       []report.Span
	probability float64
	source      source.Name
	event       *event
	// whole is set where the words are one condition, whatever stands between them: "fall from a ladder".
	whole bool
}

const (
	termProbability = 0.95
	leastHit        = 0.02
	plainHit        = 0.35
)

var (
	neoplasms      = codebook.Range{First: "C00", Last: "D48"}
	externalCauses = codebook.Range{First: "V01", Last: "Y36"}
)

func (h *hit) touches(span report.Span) bool { return slices.ContainsFunc(h.words, span.Overlaps) }

func (h *hit) overlaps(other *hit) bool { return slices.ContainsFunc(other.words, h.touches) }

// extends reports whether h plainly reads all of another's words, and more.
func (h *hit) extends(other *hit) bool {
	return h.probability >= plainHit && (!other.firm || h.firm) &&
		!slices.ContainsFunc(other.words, func(s report.Span) bool { return !h.touches(s) }) &&
		slices.ContainsFunc(h.words, func(s report.Span) bool { return !other.touches(s) })
}

// lineScan is the state of reading one line.
type lineScan struct {
	*Coder
	*source.Document
	words  []word
	pieces []Condition
	hits   []*hit
	intent intent
}

func (s *lineScan) spans(mentions ...source.Mention) (spans []report.Span) {
	for _, m := range mentions {
		if m.Tokens != 0 {
			for _, at := range s.Clauses[m.Clause].Places(nil, m.Tokens) {
				spans = append(spans, s.Tokens[at].Span())
			}
		}
	}
	return spans
}

func (s *lineScan) wordsIn(span report.Span) []word {
	first, _ := slices.BinarySearchFunc(s.words, span.Start, func(w word, at int) int { return cmp.Compare(w.Start, at) })
	end, _ := slices.BinarySearchFunc(s.words, span.End, func(w word, at int) int { return cmp.Compare(w.Start, at) })
	return s.words[first:end]
}

// denied goes by a single word only, since a longer term may hold the very words that look like a denial.
func (s *lineScan) denied(words []report.Span) bool {
	at := slices.IndexFunc(s.Tokens, func(t analysis.Token) bool { return t.Span().Overlaps(words[0]) })
	return len(words) == 1 && at >= 0 && s.Context.At(at).Has(analysis.Negated)
}

func (s *lineScan) add(h hit) {
	if h.code = s.inBook(h.code, s.Asserted); len(h.words) > 0 && h.code != "" {
		s.hits = append(s.hits, &h)
	}
}

func (s *lineScan) findTerms() {
	for _, piece := range s.pieces {
		s.terms.each(s.wordsIn(piece.Span), func(t term, at []report.Span) {
			if !s.denied(at) {
				s.add(hit{term: t, words: at, probability: termProbability, source: source.Vocabulary})
			}
		})
	}
}

func (s *lineScan) findEvents() {
	var found []hit
	s.events.each(s.words, func(e *event, at []report.Span) {
		named := hit{term: term{code: e.codes[accident]}, words: at, probability: 0.9, source: source.CodingRule, event: e, whole: true}
		if !s.denied(at) && !slices.ContainsFunc(s.hits, func(h *hit) bool { return h.extends(&named) }) {
			found = append(found, named)
		}
	})
	for _, h := range found {
		giver := slices.IndexFunc(found, func(other hit) bool { return other.event.gives == h.event.needs })
		if h.event.needs != "" && giver >= 0 {
			h.words = slices.Concat(h.words, found[giver].words)
		}
		if h.event.needs == "" || giver >= 0 {
			s.add(h)
		}
	}
	s.intents.each(s.words, func(i intent, at []report.Span) {
		if !s.denied(at) {
			e := eventNamed("unspecified")
			s.intent = max(s.intent, i)
			s.add(hit{term: term{code: e.codes[accident], vague: true}, words: at, probability: 0.6, source: source.CodingRule, event: e})
		}
	})
}

func (s *lineScan) findTumours() {
	for _, t := range s.tumours.Tumours(s.Document) {
		if t.Assertion.Has(analysis.Negated | analysis.Family) {
			continue
		}
		w := t.Words
		if !t.MetastasesOnly || len(t.Secondaries) == 0 {
			words := s.spans(w.Morphology, w.Site, w.Behaviour)
			if words == nil {
				words = s.spans(w.Spread)
			}
			s.add(hit{term: term{code: t.ICD10(), firm: true}, words: words, probability: termProbability, source: source.Vocabulary, whole: true})
		}
		for i, m := range t.Secondaries {
			words := s.spans(m.Words)
			if i == 0 && t.MetastasesOnly {
				words = s.spans(m.Words, w.Spread)
			}
			s.add(hit{term: term{code: m.ICD10(), firm: true}, words: words, probability: 0.9, source: source.Vocabulary})
		}
	}
}

// findPhrases comes last: the code book is a second opinion on tumours and events that are read already.
func (s *lineScan) findPhrases() {
	var candidates source.Candidates
	// As for inpatients, WHO's rules code a doubtful diagnosis as if it were certain.
	phrase.Finder{Book: s.book, Memory: s.nothingLearned, Rules: s.rules, Setting: report.Inpatient}.Nominate(s.Document, &candidates)
	read := len(s.hits)
	for _, c := range candidates.List {
		if len(c.Mentions) == 0 || c.Mentions[0].Assertion.Has(analysis.Negated|analysis.Family) {
			continue
		}
		x := &c.Features
		x[source.Chapter], x[source.CodeLength], x[source.FirstPosition], x[source.Generalises] = float32(c.Code[0]), float32(len(c.Code)), 0, 0
		x[source.PhraseScore] = c.Mentions[0].Score
		h := hit{term: term{code: c.Code}, words: s.spans(c.Mentions[0]), probability: min(0.9, fusion.FromPhrases(x)), source: c.Source}
		for _, other := range s.hits[:read] {
			if neoplasms.Contains(h.code) && neoplasms.Contains(other.code) && other.firm || externalCauses.Contains(h.code) && other.event != nil && !other.vague {
				h.probability = min(h.probability, 0.1)
			}
		}
		if c.Source == source.OwnPhrase && x[source.Coverage] >= 1 {
			h.probability, h.firm = 0.99, true
		}
		if h.probability >= leastHit {
			s.add(h)
		}
	}
}

// findPrimary reads a line such as "lung primary", which leaves it to the line above to say that it is a cancer.
func (s *lineScan) findPrimary() {
	named := false
	s.primaries.each(s.words, func(role, []report.Span) { named = true })
	if !named || len(s.pieces) != 1 || slices.ContainsFunc(s.hits, func(h *hit) bool { return h.probability >= plainHit }) {
		return
	}
	for _, t := range s.tumours.Tumours(s.analyse("carcinoma " + s.Source)) {
		if t.SiteStated() && len(s.words) <= 3 {
			s.add(hit{term: term{code: t.ICD10()}, words: []report.Span{s.pieces[0].Span}, probability: 0.7, source: source.CodingRule})
		}
	}
}
