package oncology

import (
	"slices"

	"icdesk/classifier/source"
)

// name is a morphology's name, as a set of atoms.
type name struct {
	Morphology
	anchor *atom
	others []*atom
	weight float32 // the heaviest name that fits is the one meant
}

// addName anchors a name at its first head word or, like "mycosis fungoides", at its longest word.
func (r *Reader) addName(m Morphology, text string, bonus float32) {
	if r.titles[m] == "" {
		r.titles[m] = text
	}
	atoms := slices.DeleteFunc(r.atomsOf(text), func(a *atom) bool { return a.is(joining) })
	if slices.ContainsFunc(atoms, func(a *atom) bool { return a.is(metastatic | metastasis) }) {
		return // spread is read apart from the name
	}
	at := slices.IndexFunc(atoms, func(a *atom) bool { return a.is(head) })
	if at < 0 {
		for i, a := range atoms {
			if a.is(description) && (at < 0 || len(a.name) > len(atoms[at].name)) {
				at = i
			}
		}
	}
	if at < 0 {
		return
	}
	n := &name{Morphology: m, anchor: atoms[at], weight: bonus}
	n.others = slices.Delete(atoms, at, at+1)
	for _, a := range n.others {
		n.weight += a.weight()
	}
	n.anchor.names = append(n.anchor.names, n)
}

// weight is how much a word says about the type of a tumour.
func (a *atom) weight() float32 {
	switch {
	case a.is(behaviour) || a.name == invasive:
		return 0.4
	case a.is(place | grade):
		return 0.7
	}
	return 1
}

const (
	invasive = "invasive"
	distant  = "distant"
	origin   = "origin"
	// shortCancer is "ca", which is calcium unless a site or a description goes with it.
	shortCancer = "ca"
	// borrowing makes a head's own name win over one of its kin.
	borrowing = 0.1
	// imported makes a user's name win over the same built-in one.
	imported = 0.04
)

// fit is a name that the words around an anchor bear out.
type fit struct {
	*name
	tokens source.TokenSet
	rank   float32
}

// plain returns the morphology of an anchor on its own.
func (a *atom) plain() Morphology {
	for _, n := range a.names {
		if len(n.others) == 0 {
			return n.Morphology
		}
	}
	return Morphology{Type: anyNeoplasm, Behaviour: Malignant}
}

// fits returns the names that fit a mention's words, the best first. Of two as good, ICD-O takes the higher code.
func (c *clause) fits(m *mention) []fit {
	var found []fit
	anchor := c.words[m.at]
	try := func(n *name, tokens source.TokenSet, bonus float32) {
		if others, ok := c.bearOut(n, m); ok {
			found = append(found, fit{n, tokens | others, n.weight + bonus})
		}
	}
	for _, n := range anchor.names {
		try(n, anchor.tokens, 0)
	}
	own := anchor.plain()
	for _, kin := range anchor.kin {
		for _, n := range kin.names {
			if n.Type > own.Type && slices.ContainsFunc(n.others, func(a *atom) bool { return !a.is(place) }) {
				try(n, anchor.tokens, -borrowing)
			}
		}
	}
	if anchor.is(head) && own.Type == anyNeoplasm { // "atypical carcinoid tumor" is an atypical carcinoid
		for _, next := range c.words[max(m.lo, m.at-1):min(m.hi, m.at+2)] {
			for _, n := range next.names {
				if !next.is(head) && n.Behaviour <= Malignant {
					try(n, anchor.tokens|next.tokens, 1)
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b fit) int {
		switch {
		case a.rank > b.rank+imported/2:
			return -1
		case b.rank > a.rank+imported/2:
			return 1
		}
		return b.Type - a.Type
	})
	return found
}

// bearOut finds the other words of a name around its anchor.
func (c *clause) bearOut(n *name, m *mention) (tokens source.TokenSet, ok bool) {
	hi := m.hi
	if slices.ContainsFunc(n.others, func(a *atom) bool { return a.is(head) }) {
		hi = c.run(m.at+1, modifier|head|of|in|place|primary)
	}
	for _, a := range n.others {
		end := hi
		if a.is(place | inSitu | benign) {
			end = m.near
		}
		at := slices.IndexFunc(c.words[m.lo:end], func(w word) bool { return w.atom == a })
		if at < 0 {
			return 0, false
		}
		tokens |= c.words[m.lo+at].tokens
	}
	return tokens, n.Behaviour != InSitu || !c.invades(m)
}

func (c *clause) invades(m *mention) bool {
	return slices.ContainsFunc(c.words[m.lo:m.hi], func(w word) bool { return w.name == invasive })
}
