package analysis

import (
	"cmp"
	"strings"
)

// phrases is a trie of word sequences, keyed by the hash of the words so far.
type phrases map[Term]*rule

var yearKey = TermOf("<year>")

// keyOf hashes a word's form. Cues go by form, as stems would confuse "rule out" with "ruled out".
// Numbers share the keys of the patterns <n> and <year>.
func keyOf(form string) Term {
	switch {
	case form == "" || form[0] < '0' || form[0] > '9':
		return TermOf(form)
	case len(form) == 4 && (form[:2] == "19" || form[:2] == "20") && !strings.ContainsAny(form, ".,"):
		return yearKey
	}
	return TermOf("<n>")
}

// add enters every reading of a pattern, in which a|b is a choice and (a|b) may be left out.
func (p phrases) add(prefix Term, pattern []string, class rule) {
	if len(pattern) == 0 {
		if prefix != 0 {
			p[prefix].merge(class)
		}
		return
	}
	choices := strings.Trim(pattern[0], "()")
	if choices != pattern[0] {
		p.add(prefix, pattern[1:], class)
	}
	if prefix != 0 {
		p[prefix].longer = true
	}
	for word := range strings.SplitSeq(choices, "|") {
		key := prefix.Then(keyOf(word))
		if p[key] == nil {
			p[key] = &rule{}
		}
		p.add(key, pattern[1:], class)
	}
}

// noRule stands for every word that a pack does not list.
var noRule = &rule{}

// word returns the rule of one word on its own. Each Word keeps it, so most tokens need no look-up.
func (p phrases) word(key Term) *rule { return cmp.Or(p[key], noRule) }

// longest finds the longest phrase that starts the tokens and has none of the barred gaps inside,
// given the rule of their first word.
func (p phrases) longest(first *rule, tokens []Token, barred Gap) (found *rule, length int) {
	found, length = first, 1
	key := tokens[0].key
	for i, r := 1, first; r.longer && i < len(tokens) && tokens[i].Gap&barred == 0; i++ {
		key = key.Then(tokens[i].key)
		if r = p.word(key); r.whole {
			found, length = r, i+1
		}
	}
	return found, length
}
