package analysis

import "strings"

// phrases is a trie of word sequences, keyed by the hash of the words so far.
type phrases struct {
	rules map[Term]*rule
	known [1 << 10]uint64 // one bit for each key: most words start no phrase, and so skip the map
}

// keyOf hashes a word's form. Cues go by form, as stems would confuse "rule out" with "ruled out".
// Numbers share the keys of the patterns <n> and <year>.
func keyOf(form string) Term {
	switch {
	case form == "" || form[0] < '0' || form[0] > '9':
		return TermOf(form)
	case len(form) == 4 && (form[:2] == "19" || form[:2] == "20") && !strings.ContainsAny(form, ".,"):
		return TermOf("<year>")
	}
	return TermOf("<n>")
}

// add enters every reading of a pattern, in which a|b is a choice and (a|b) may be left out.
func (p *phrases) add(prefix Term, pattern []string, class rule) {
	if len(pattern) == 0 {
		if prefix != 0 {
			p.rules[prefix].merge(class)
		}
		return
	}
	choices := strings.Trim(pattern[0], "()")
	if choices != pattern[0] {
		p.add(prefix, pattern[1:], class)
	}
	if prefix != 0 {
		p.rules[prefix].longer = true
	}
	for word := range strings.SplitSeq(choices, "|") {
		key := prefix.Then(keyOf(word))
		if p.rules[key] == nil {
			p.rules[key] = &rule{}
			p.known[key>>54] |= 1 << (key & 63)
		}
		p.add(key, pattern[1:], class)
	}
}

func (p *phrases) mayHold(key Term) bool { return p.known[key>>54]&(1<<(key&63)) != 0 }

// noRule stands for every word that a pack does not list.
var noRule = &rule{}

// word returns the rule of one word on its own.
func (p *phrases) word(token Token) *rule {
	if p.mayHold(token.key) {
		if r := p.rules[token.key]; r != nil {
			return r
		}
	}
	return noRule
}

// longest finds the longest phrase that starts the tokens and has none of the barred gaps inside.
func (p *phrases) longest(tokens []Token, barred Gap) (found *rule, length int) {
	found = noRule
	var key Term
	for i := range tokens {
		key = key.Then(tokens[i].key)
		if !p.mayHold(key) || i > 0 && tokens[i].Gap&barred != 0 {
			break
		}
		r := p.rules[key]
		if r == nil {
			break
		}
		if r.whole {
			found, length = r, i+1
		}
		if !r.longer {
			break
		}
	}
	return found, length
}
