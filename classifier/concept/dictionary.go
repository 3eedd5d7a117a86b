package concept

import (
	"maps"
	"sync"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
)

// Dictionary is the English words that are known to be spelled right. Fill it before the first Reader uses it.
type Dictionary struct {
	Forms map[string]bool
	Stems map[analysis.Term]bool

	indexing   sync.Once
	bySkeleton map[string][]string
	skeletons  slipIndex
}

// NewDictionary returns the words of the English pack. The code books add theirs.
func NewDictionary() *Dictionary {
	d := &Dictionary{Forms: map[string]bool{}, Stems: map[analysis.Term]bool{}}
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
		if !token.Number && !d.Forms[token.Form] {
			d.Forms[token.Form], d.Stems[token.Term] = true, true
		}
	}
}

// spelledLike returns the known word that has a skeleton, or one a slip away from it, and is most like form.
func (d *Dictionary) spelledLike(form, skeleton string, slip bool) string {
	d.indexing.Do(func() {
		d.bySkeleton = make(map[string][]string, len(d.Forms))
		for known := range d.Forms {
			key := Literal().speller.skeleton(known)
			d.bySkeleton[key] = append(d.bySkeleton[key], known)
		}
		d.skeletons = newSlipIndex(maps.Keys(d.bySkeleton))
	})
	best := ""
	consider := func(key string) {
		for _, known := range d.bySkeleton[key] {
			best = closer(form, best, known)
		}
	}
	if slip {
		d.skeletons.near(skeleton, consider)
	} else {
		consider(skeleton)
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
