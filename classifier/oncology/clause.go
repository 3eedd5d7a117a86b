package oncology

import (
	"math/bits"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
)

// clause is a source.Clause in this package's words.
type clause struct {
	d          *source.Document
	index      int
	words      []word
	roles      role // of all the words
	headsFirst bool // adjectives follow their noun, as in Spanish
	mentions   []mention
}

// mention is one naming of a tumour.
type mention struct {
	at int // the anchor
	// The words from lo up to hi describe it; those before near are not set off by "with", "and" or the like.
	lo, near, hi int
	limit        int // where the words of the next mention begin
	fits         []fit

	Morphology
	tokens, behaviourTokens, gradeTokens source.TokenSet
}

// eachClause visits the clauses that may speak of a tumour or hold one of some further roles.
func (r *Reader) eachClause(d *source.Document, further role, visit func(*clause)) {
	var room [source.MaxClause]word
	for i := range d.Clauses {
		words := r.words(room[:0], d, &d.Clauses[i])
		var roles role
		anchored := false
		for _, w := range words {
			roles, anchored = roles|w.role, anchored || w.names != nil
		}
		if anchored || roles&(head|metastasis|metastatic|further) != 0 {
			c := &clause{d: d, index: i, words: slices.Clone(words), roles: roles, headsFirst: headsFirst(r.language)}
			c.findMentions()
			visit(c)
		}
	}
}

func headsFirst(l analysis.Language) bool {
	return l == analysis.Spanish || l == analysis.Portuguese || l == analysis.French
}

// findMentions reads the head words, and then the names without one in what is left, the longest first.
func (c *clause) findMentions() {
	var taken source.TokenSet
	var headless []mention
	for at, w := range c.words {
		if w.tokens&taken != 0 || !w.is(head) && w.names == nil {
			continue
		}
		if m, ok := c.mentionAt(at); ok && w.is(head) {
			c.mentions, taken = append(c.mentions, m), taken|m.tokens
		} else if ok {
			headless = append(headless, m)
		}
	}
	slices.SortStableFunc(headless, func(a, b mention) int { return b.tokens.Len() - a.tokens.Len() })
	for _, m := range headless {
		if c.words[m.at].tokens&taken == 0 {
			c.mentions, taken = append(c.mentions, m), taken|m.tokens
		}
	}
	slices.SortFunc(c.mentions, func(a, b mention) int { return a.at - b.at })
}

func (c *clause) mentionAt(at int) (m mention, ok bool) {
	m = mention{at: at, lo: c.start(at), limit: len(c.words)}
	if next := slices.IndexFunc(c.words[at+1:], func(w word) bool { return w.is(head) }); next >= 0 {
		m.limit = max(at+1, c.start(at+1+next))
	}
	c.reach(&m)
	anchor := c.words[at]
	switch m.fits = c.fits(&m); {
	case len(m.fits) > 0:
		m.Morphology, m.tokens = m.fits[0].Morphology, m.fits[0].tokens
	case anchor.name == shortCancer && c.described(at):
		m.Morphology, m.tokens = anchor.plain(), anchor.tokens
	default:
		return m, false
	}
	if anchor.kin != nil && anchor.plain().Malignant() && m.Behaviour < InSitu {
		m.Behaviour = Malignant // "granulosa cell cancer"
	}
	c.qualify(&m)
	return m, true
}

// described reports whether a site or a word of spread stands beside a word.
func (c *clause) described(at int) bool {
	const telling = place | metastatic | metastasis | unknownPrimary
	next := c.run(at+1, filler|of|side|description)
	return c.has(next, telling) || c.has(at-1, telling) && !c.words[at].parted
}

func (c *clause) has(at int, roles role) bool {
	return at >= 0 && at < len(c.words) && c.words[at].is(roles)
}

// run returns the first word from at on that has none of some roles.
func (c *clause) run(at int, roles role) int {
	for c.has(at, roles) {
		at++
	}
	return at
}

// runBack returns the last word from at down that has none of some roles, or -1.
func (c *clause) runBack(at int, roles role) int {
	for c.has(at, roles) {
		at--
	}
	return at
}

// start returns the first of the words before an anchor that describe it.
func (c *clause) start(anchor int) int {
	rival := slices.ContainsFunc(c.words[:anchor], func(w word) bool { return w.is(head) })
	if c.headsFirst && rival && c.words[anchor].is(head) {
		return anchor
	}
	at := anchor
	for ; at > 0; at-- {
		if c.words[at].parted && (rival || !c.has(at-1, description|grade|behaviour|metastatic)) {
			break
		}
		joins := c.has(at-1, and|with|of) && c.has(c.runBack(at-2, filler), description|behaviour) && (!rival || c.has(at-1, and) && c.has(at, description))
		if !joins && !c.has(at-1, modifier|place|primary) {
			break
		}
	}
	return at
}

// reach finds how far the description goes on after the anchor. In "leukaemia with acute renal
// failure" it ends at "with", since what follows describes something else.
func (c *clause) reach(m *mention) {
	const strangersAllowed = 2
	m.near, m.hi = m.at+1, m.at+1
	strangers, apart, pause := 0, false, 0
	for at := m.at + 1; at < m.limit; at++ {
		w := c.words[at]
		if w.is(with|and|in) || w.parted {
			apart, pause = apart || !w.parted || w.is(with|and), at
		}
		if w.is(stop | metastasis | extension | spread | lesion | specimen) {
			return
		}
		if w.is(unknown) {
			if pause > 0 && !c.headsFirst && !w.parted {
				m.near, m.hi = min(m.near, pause), pause
			}
			if strangers++; pause > 0 && !c.number(w) || strangers > strangersAllowed {
				return
			}
		}
		if m.hi = at + 1; !apart && (strangers == 0 || !c.has(at, place)) && m.near == at {
			m.near = at + 1
		}
	}
}

func (c *clause) number(w word) bool {
	return c.d.Tokens[c.d.Clauses[c.index].First+w.tokens.First()].Number
}

// qualify applies the words of behaviour and grade that are no part of the name.
func (c *clause) qualify(m *mention) {
	for _, w := range c.words[m.lo:m.near] {
		if !w.is(behaviour) || m.Behaviour > Malignant || c.denied(w.tokens, m.tokens) || w.is(inSitu) && c.invades(m) {
			continue
		}
		m.behaviourTokens = w.tokens
		if w.tokens&m.tokens == 0 {
			m.Behaviour = map[role]Behaviour{benign: Benign, borderline: Uncertain, inSitu: InSitu, malignant: Malignant}[w.role]
		}
	}
	const gradeReach = 14 // words
	for _, w := range c.words[m.lo:min(m.limit, m.at+gradeReach)] {
		if w.is(stop) {
			break
		}
		if w.is(grade) && !w.tokens.Within(m.tokens) {
			m.Grade = max(m.Grade, Grade(1+bits.TrailingZeros64(uint64(w.role/grade1))))
			m.gradeTokens |= w.tokens
		}
	}
}

// denied reports whether some words are negated although the tumour's name is not.
func (c *clause) denied(tokens, name source.TokenSet) bool {
	return c.said(tokens).Has(analysis.Negated) && !c.said(name).Has(analysis.Negated)
}

func (c *clause) said(tokens source.TokenSet) analysis.Assertion { return c.d.Assert(c.index, tokens) }

func (c *clause) mention(tokens source.TokenSet, score float32) source.Mention {
	if tokens == 0 {
		return source.Mention{}
	}
	return source.Mention{Clause: c.index, Tokens: tokens, Assertion: c.said(tokens), Score: score}
}

// spreadOf returns the words that call a mention metastatic: "metastatic melanoma", "metastases of a melanoma".
func (c *clause) spreadOf(m *mention) (tokens source.TokenSet) {
	for _, w := range c.words[m.lo:m.hi] {
		if w.is(metastatic) && !c.denied(w.tokens, m.tokens) {
			return w.tokens
		}
	}
	at := m.lo - 1
	for strangers := 0; at >= 0 && strangers <= 2 && !c.has(at, head|stop|metastasis|metastatic); at-- {
		if c.has(at, unknown) {
			strangers++
		}
	}
	if c.has(at, metastasis|metastatic) && !c.has(m.lo-1, and) {
		return c.words[at].tokens
	}
	return 0
}
