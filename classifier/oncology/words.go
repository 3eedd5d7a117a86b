package oncology

import (
	"regexp"
	"slices"
	"strings"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
)

// word is an atom at its place in a clause.
type word struct {
	*atom
	tokens source.TokenSet
	parted bool // from the word before, by punctuation
}

const parting = analysis.Comma | analysis.Colon | analysis.Stop | analysis.Semicolon | analysis.Open | analysis.Close

// lookUp returns the atoms of the longest wording at a token, and how many tokens it takes.
func (r *Reader) lookUp(tokens []analysis.Token, at int) (atoms []*atom, length int) {
	for _, w := range r.wordings[keyOf(tokens[at].Form)] {
		if w.capitals && !tokens[at].Upper || w.common && amongCapitals(tokens, at) {
			continue
		}
		if end := r.follow(w.keys[1:], tokens, at+1); end > 0 {
			return w.atoms, end - at
		}
	}
	return nil, 1
}

// follow returns where some keys end in the tokens, or 0 if they are not there.
func (r *Reader) follow(keys []key, tokens []analysis.Token, at int) int {
	for ; len(keys) > 0; at++ {
		if at == len(tokens) || tokens[at].Gap&(analysis.Comma|analysis.Semicolon) != 0 {
			return 0
		}
		if k := keyOf(tokens[at].Form); k == keys[0] {
			keys = keys[1:]
		} else if !r.skipped[k] {
			return 0
		}
	}
	return at
}

func amongCapitals(tokens []analysis.Token, at int) bool {
	shouts := func(i int) bool { return i >= 0 && i < len(tokens) && tokens[i].Upper && len(tokens[i].Form) > 1 }
	return shouts(at-1) || shouts(at+1)
}

// words appends the words of a clause.
func (r *Reader) words(words []word, d *source.Document, c *source.Clause) []word {
	tokens, senses := d.Tokens[c.First:c.End], c.Senses
	for at := 0; at < len(tokens); {
		atoms, length := r.lookUp(tokens, at)
		var room [4]*atom
		if atoms == nil {
			for len(senses) > 0 && int(senses[0].First) < c.First+at {
				senses = senses[1:]
			}
			atoms = r.otherwise(room[:0], tokens[at], senses, c.First+at)
		}
		if restates(words, atoms, tokens[at]) {
			atoms = nil
		}
		for i, a := range atoms {
			words = append(words, word{a, (source.TokenSet(1)<<length - 1) << at, i == 0 && tokens[at].Gap&parting != 0})
		}
		at += length
	}
	return words
}

// restates reports whether a token is shorthand in brackets for the name before it: "renal cell carcinoma (RCC)".
func restates(before []word, atoms []*atom, token analysis.Token) bool {
	const longestName = 8
	if len(atoms) < 2 || token.Gap&analysis.Open == 0 {
		return false
	}
	before = before[max(0, len(before)-longestName):]
	return !slices.ContainsFunc(atoms, func(a *atom) bool {
		return !a.is(joining|place) && !slices.ContainsFunc(before, func(w word) bool { return w.atom == a })
	})
}

// otherwise makes sense of a word that the vocabulary lacks: it may be a stage, or the concept
// reader may have translated it, expanded it or mended its spelling.
func (r *Reader) otherwise(atoms []*atom, token analysis.Token, senses []concept.Sense, at int) []*atom {
	if a := stageOf(token.Form); a != nil {
		return append(atoms, a)
	}
	own := senses
	if end := slices.IndexFunc(senses, func(s concept.Sense) bool { return int(s.First) != at }); end >= 0 {
		own = senses[:end]
	}
	for _, sense := range own {
		if !sense.Stated() {
			continue
		}
		// A word that only shares a stem, or has a part that is not known, means something else.
		a := r.senses[sense.Term]
		if a == nil || sense.Term == token.Term || sense.Last != sense.First {
			return append(atoms[:0], otherWord)
		}
		atoms = append(atoms, a)
	}
	if len(atoms) == 0 {
		return append(atoms, otherWord)
	}
	return atoms
}

var stage = regexp.MustCompile(`^(?:[a-z0-9]*[tn][0-4x][a-d]?)?[cpy]*m([01x])(?:[a-d]|s[0-3x]|[a-d]s[0-3x])?$`)

// stageOf reads the M of a TNM stage, as in "M1b", "cM0" and "pT3N1M1".
func stageOf(form string) *atom {
	if !strings.ContainsAny(form, "01x") {
		return nil
	}
	switch parts := stage.FindStringSubmatch(form); {
	case parts == nil:
		return nil
	case parts[1] == "1":
		return m1
	}
	return m0
}
