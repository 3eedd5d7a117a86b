// Package concept says what the words of a text mean, in the English of the code book. It expands
// shorthand, translates, joins synonyms, and mends spelling, so that phrases can be matched exactly.
package concept

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
	"icdesk/internal/memo"
)

// Kind is how sure a sense is, from the surest down.
type Kind uint8

// The kinds.
const (
	Plain    Kind = iota // the word itself, or what a language pack gives for it
	Cognate              // the same word in English spelling
	Implied              // what the word entails: a tibia is in the leg
	Guess                // a mended typo, a part of a split word, or the first of several meanings
	Fallback             // a further meaning
)

// Sense is one concept that the tokens from First to Last stand for.
type Sense struct {
	Term        analysis.Term
	First, Last int32
	Kind        Kind
	Entailed    bool // added for what another sense implies
}

// Stated reports whether the text says this in so many words.
func (s Sense) Stated() bool { return !s.Entailed && s.Kind != Fallback }

type meaning struct {
	term analysis.Term
	kind Kind
}

// Reader reads one language. It is safe for concurrent use.
type Reader struct {
	analyzer      *analysis.Analyzer
	english       *Reader     // itself, for English
	dictionary    *Dictionary // nil when nothing is to be guessed
	speller       speller
	stopwords     map[string]bool
	affixes       map[string]bool
	everyday      map[string]bool
	joints        []string         // what can stand between the parts of a word; more than "" in English, and where compounds are the rule
	glossed       map[string]bool  // the single words that have a rewrite
	mendable      func() slipIndex // the words that a typo can be mended to
	abbreviations ruleSet
	rewrites      ruleSet
	implications  map[analysis.Term][]implication

	entries memo.Map[*analysis.Word, *entry]
}

// entry is all that a word can be.
type entry struct {
	expansions []expansion // tried in order
	alone      []meaning
	letter     bool // a one-letter stop word, which can also be a name: hepatitis A
}

type expansion struct {
	*rule
	means []meaning
}

// NewReader returns a reader that knows a language's pack and the user's own abbreviations, given as
// lines of "short > long". With a dictionary it also makes sense of words that neither has.
func NewReader(language analysis.Language, dictionary *Dictionary, abbreviations []string) *Reader {
	r := newReader(language, dictionary, abbreviations)
	r.implications = Literal().implications
	return r
}

func newReader(language analysis.Language, dictionary *Dictionary, abbreviations []string) *Reader {
	r := &Reader{
		analyzer: analysis.For(language), dictionary: dictionary, speller: spellerFor(language),
		stopwords: language.Words("stopwords"), affixes: language.Words("affixes"), everyday: language.Words("everyday"),
		joints: append([]string{""}, languages.Lines(string(language), "joints")...), glossed: map[string]bool{},
		abbreviations: newRuleSet(), rewrites: newRuleSet(),
	}
	r.mendable = sync.OnceValue(func() slipIndex {
		if r.english == r {
			return newSlipIndex(maps.Keys(r.glossed), maps.Keys(dictionary.Forms))
		}
		return newSlipIndex(maps.Keys(r.glossed))
	})
	r.addAbbreviations(slices.Concat(abbreviations, languages.Lines(string(language), "abbreviations")))
	if language == analysis.English {
		r.english = r
		r.addRewrites(languages.Lines(string(language), "synonyms"))
	} else {
		r.english = Literal()
		r.addRewrites(languages.Lines(string(language), "glossary"))
	}
	return r
}

// Read returns the senses of a text's tokens, in text order. Stop words have none.
func (r *Reader) Read(tokens []analysis.Token) []Sense {
	senses := r.imply(r.senses(make([]Sense, 0, len(tokens)), tokens))
	if r.english == r {
		return r.readSpread(senses, tokens)
	}
	return senses
}

// Terms returns what a phrase says in so many words: its senses, without what they imply or might also mean.
func (r *Reader) Terms(terms []analysis.Term, tokens []analysis.Token) []analysis.Term {
	var room [32]Sense
	for _, sense := range r.senses(room[:0], tokens) {
		if sense.Stated() && !slices.Contains(terms, sense.Term) {
			terms = append(terms, sense.Term)
		}
	}
	return terms
}

// TermsOf is Terms for a phrase that is not analysed yet.
func (r *Reader) TermsOf(phrase string) []analysis.Term {
	return r.Terms(nil, r.analyzer.Analyze(phrase).Tokens)
}

// In returns a reader of another language, with the same dictionary.
func (r *Reader) In(language analysis.Language) *Reader {
	return NewReader(language, r.dictionary, nil)
}

// Analyzer is that of the reader's language.
func (r *Reader) Analyzer() *analysis.Analyzer { return r.analyzer }

func (r *Reader) senses(senses []Sense, tokens []analysis.Token) []Sense {
	for at := 0; at < len(tokens); {
		means, length := r.entry(tokens[at].Word).read(tokens, at)
		for _, m := range means {
			senses = append(senses, Sense{Term: m.term, Kind: m.kind, First: int32(at), Last: int32(at + length - 1)})
		}
		at += length
	}
	return senses
}

func (e *entry) read(tokens []analysis.Token, at int) (means []meaning, length int) {
	for _, x := range e.expansions {
		if x.matches(tokens, at) {
			return x.means, len(x.words)
		}
	}
	if e.letter {
		follows := at > 0 && tokens[at].Gap&^(analysis.Space|analysis.Dash) == 0
		ends := at+1 == len(tokens) || tokens[at+1].Gap != analysis.Space
		if !follows || !ends && (!tokens[at].Upper || shouted(tokens, at)) {
			return nil, 1
		}
	}
	return e.alone, 1
}

func (r *Reader) entry(word *analysis.Word) *entry {
	if known, ok := r.entries.Load(word); ok {
		return known
	}
	return r.entries.Store(word, r.newEntry(word, expandAll))
}

// stage is how much is left to do to a word. Each rewrite lowers it, so no rule can loop.
type stage int

const (
	takeAsWritten stage = iota
	rewriteOnly
	resolveToo
	expandAll
)

func (r *Reader) newEntry(word *analysis.Word, s stage) *entry {
	e := &entry{}
	var rules []*rule
	if s == expandAll {
		rules = r.abbreviations.starting(word)
	}
	abbreviations := len(rules)
	if s >= rewriteOnly {
		rules = append(rules, r.rewrites.starting(word)...)
	}
	stop := r.stopwords[word.Form]
	for i, found := range rules {
		next := resolveToo
		if i >= abbreviations && r.english == r {
			next = takeAsWritten
		}
		if i >= abbreviations && (stop || r.everyday[strings.TrimSuffix(word.Form, "s")]) && len(found.words) == 1 && !strings.HasPrefix(word.Form, found.words[0].Form) {
			continue // a common word that merely shares a stem
		}
		e.expansions = append(e.expansions, expansion{found, found.into.meanings(found.meanings, next)})
	}
	slices.SortStableFunc(e.expansions, func(a, b expansion) int { return len(b.words) - len(a.words) })
	e.letter = stop && len(word.Form) == 1
	switch {
	case stop && !e.letter:
	case s < resolveToo || r.dictionary == nil || word.Number || e.letter:
		e.alone = []meaning{{word.Term, Plain}}
	default:
		e.alone = r.resolve(word)
	}
	return e
}

// meanings reads the right side of a rule.
func (r *Reader) meanings(text string, s stage) []meaning {
	var all []meaning
	alternatives := strings.Split(text, "|")
	for i, alternative := range alternatives {
		least := Plain
		if len(alternatives) > 1 {
			least = Guess + Kind(min(i, 1))
		}
		tokens := r.analyzer.Analyze(alternative).Tokens
		for at := 0; at < len(tokens); {
			means, length := r.newEntry(tokens[at].Word, s).read(tokens, at)
			all, at = append(all, atLeast(least, means)...), at+length
		}
	}
	return all
}

func atLeast(kind Kind, means []meaning) []meaning {
	lowered := slices.Clone(means)
	for i := range lowered {
		lowered[i].kind = max(lowered[i].kind, kind)
	}
	return lowered
}
