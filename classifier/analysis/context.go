package analysis

import (
	"slices"
	"sort"

	"icdesk/internal/report"
)

// Context is what a text says about its words: where they stand, and whether they are denied, doubted or past.
type Context struct {
	Sentences []Sentence // cover every token, in order

	marks  []mark  // one for each token
	scopes []scope // sentence by sentence
}

type mark struct {
	said Assertion // by all the scopes over the token
	cue  bool
}

// scope is the reach of one cue: the tokens from first up to end.
type scope struct {
	sentence         int32 // its first token
	first, end       int32
	cueFirst, cueEnd int32
	flags            Assertion
}

// Context reads the sentences, sections and cues of a text that this analyzer has analysed.
func (a *Analyzer) Context(text *Text) *Context {
	c := &Context{marks: make([]mark, len(text.Tokens)), Sentences: make([]Sentence, 0, len(text.Tokens)/12+1)}
	r := reader{Context: c, grammar: a.grammar(), analyzer: a, source: text.Source, tokens: text.Tokens}
	r.units = make([]unit, 0, min(len(text.Tokens), maxSentence))
	r.unticked = r.findUnticked()
	for first := 0; first < len(r.tokens); first = r.sentence.End {
		head := r.headAt(first)
		r.sentence = Sentence{First: first, Body: head.end, End: r.sentenceEnd(first, head)}
		r.readUnits()
		r.followSection(head)
		r.carryList(head)
		r.applyCues()
		r.applySigns()
		r.applyForm()
		c.Sentences = append(c.Sentences, r.sentence)
	}
	return c
}

// reader is the state of one pass over a text.
type reader struct {
	*Context
	*grammar
	analyzer *Analyzer
	source   string
	tokens   []Token
	unticked []report.Span // those not yet passed

	sentence Sentence
	units    []unit // of the sentence's body
	roles    role   // of all those units
	gaps     Gap    // before them

	section Section
	inline  bool      // the section's heading shares a line with its text
	stay    bool      // the section tells of a hospital stay
	opened  bool      // the last sentence was a heading and nothing else
	entries Assertion // by the heading, for its own line or the list below it
	carried Assertion // by a line such as "Denies:", for the list below it
	listed  bool      // that list has bullets or numbers
}

// At returns what the text says about one token.
func (c *Context) At(token int) Assertion { return c.marks[token].said.settled() }

// Cue reports whether the token is a word of a cue that acts on other words, such as "denies".
// The small words of a cue, such as the "of" of "history of", are not.
func (c *Context) Cue(token int) bool { return c.marks[token].cue }

// Assert returns what the text says about a mention: ascending tokens of one sentence, perhaps with gaps.
// A cue among those tokens is part of the mention's name, and does not act on it.
func (c *Context) Assert(tokens []int) Assertion {
	var said Assertion
	for _, token := range tokens {
		if c.marks[token].cue {
			return c.assertWithOwnCues(tokens)
		}
		said |= c.marks[token].said
	}
	return said.settled()
}

func (c *Context) assertWithOwnCues(tokens []int) Assertion {
	sentence := int32(c.Sentences[sort.Search(len(c.Sentences), func(i int) bool { return c.Sentences[i].End > tokens[0] })].First)
	var said, own Assertion
	for _, s := range c.scopes[sort.Search(len(c.scopes), func(i int) bool { return c.scopes[i].sentence >= sentence }):] {
		if s.sentence != sentence {
			break
		}
		switch {
		case slices.ContainsFunc(tokens, func(t int) bool { return int(s.cueFirst) <= t && t < int(s.cueEnd) && c.marks[t].cue }):
			own |= s.flags
		case slices.ContainsFunc(tokens, func(t int) bool { return int(s.first) <= t && t < int(s.end) }):
			said |= s.flags
		}
	}
	// "Old infarction" has said that it is past, so a past history around it adds nothing.
	// A second negation does add: "no migraine without aura".
	if own.Has(Family) {
		own |= Historical
	}
	if own.Has(Historical) {
		own |= Resolved
	}
	return (said &^ (own & (Historical | Resolved | Family | Hypothetical))).settled()
}

// settled drops the flags that a stronger one overrules.
func (a Assertion) settled() Assertion {
	if a.Has(Negated) {
		a &^= Uncertain | Likely | Queried | Treated | Resolved
	}
	if a.Has(Treated) {
		a &^= Resolved
	}
	if a.Has(Family) {
		a &^= Historical | Resolved | SomeoneElse
	}
	return a
}

// assert lays flags over the tokens from first up to end, on the word of the cue.
func (r *reader) assert(flags Assertion, first, end int, cue unit) {
	if first >= end {
		return
	}
	if flags.Has(Uncertain) && r.sentence.Section == Indication {
		flags |= Queried
	}
	for i := first; i < end; i++ {
		r.marks[i].said |= flags
	}
	for i := cue.first; i < cue.end; i++ {
		r.marks[i].cue = cue.end-cue.first == 1 || r.tokens[i].cue.roles&(roleFiller|rolePlace|roleLink|roleCopula) == 0
	}
	r.scopes = append(r.scopes, scope{int32(r.sentence.First), int32(first), int32(end), int32(cue.first), int32(cue.end), flags})
}
