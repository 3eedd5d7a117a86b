package concept

import (
	"sync"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
)

// Dictionary is the English words that are known to be spelled right. Fill it before the first Reader uses it.
type Dictionary struct {
	forms map[string]bool
	stems map[analysis.Term]bool

	indexing   sync.Once
	bySkeleton map[string][]string
}

// NewDictionary returns the words of the English pack. The code books add theirs.
func NewDictionary() *Dictionary {
	d := &Dictionary{forms: map[string]bool{}, stems: map[analysis.Term]bool{}}
	for _, list := range []string{"synonyms", "implies", "everyday"} {
		for _, line := range languages.Lines(string(analysis.English), list) {
			d.Add(analysis.For(analysis.English).Analyze(line).Tokens)
		}
	}
	return d
}

// Add takes in English words.
func (d *Dictionary) Add(tokens []analysis.Token) {
	for _, token := range tokens {
		if !token.Number && !d.forms[token.Form] {
			d.forms[token.Form], d.stems[token.Term] = true, true
		}
	}
}

// spelledLike returns the known word that has a skeleton, or one a slip away from it, and is most like form.
func (d *Dictionary) spelledLike(form, skeleton string, slip bool) string {
	d.indexing.Do(func() {
		d.bySkeleton = make(map[string][]string, len(d.forms))
		for known := range d.forms {
			key := Literal().speller.skeleton(known)
			d.bySkeleton[key] = append(d.bySkeleton[key], known)
		}
	})
	best := ""
	consider := func(key []byte) {
		for _, known := range d.bySkeleton[string(key)] {
			best = closer(form, best, known)
		}
	}
	if slip {
		oneEditAway(skeleton, consider)
	} else {
		consider([]byte(skeleton))
	}
	return best
}

// closer picks the word that is more like form. Ties go by the alphabet.
func closer(form, best, other string) string {
	if gain := likeness(form, other) - likeness(form, best); best == "" || gain > 0 || gain == 0 && other < best {
		return other
	}
	return best
}
