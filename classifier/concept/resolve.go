package concept

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"icdesk/classifier/analysis"
)

// Shorter words have too many near neighbours for a guess to be safe.
const (
	leastSkeleton    = 4
	leastSlip        = 6
	leastTypo        = 7
	leastCognatePart = 5
	anySlip          = 9  // from here on a word with any one letter wrong is seldom another word
	leastRunOn       = 10 // the last two of three words that lack their spaces
	longestWord      = 40
)

// resolve makes sense of a word that no rule covers.
func (r *Reader) resolve(word *analysis.Word) []meaning {
	asWritten := []meaning{{word.Term, Plain}}
	if r.english == r && r.dictionary.Stems[word.Term] || len(word.Form) > 2*longestWord || strings.ContainsFunc(word.Form, unicode.IsDigit) {
		return asWritten
	}
	for _, attempt := range []func(string) []meaning{r.cognate, r.typo, r.split, r.nearCognate} {
		if means := attempt(word.Form); means != nil {
			return means
		}
	}
	return asWritten
}

func (r *Reader) fromEnglish(form string, kind Kind) []meaning {
	if form == "" {
		return nil
	}
	return atLeast(kind, Literal().meanings(form, rewriteOnly))
}

func (r *Reader) cognate(form string) []meaning {
	if r.english == r {
		if len(form) < leastTypo {
			return nil
		}
		return r.fromEnglish(r.dictionary.spelledLike(form, r.speller.skeleton(form), false), Guess)
	}
	if len(form) >= leastSkeleton && r.dictionary.Forms[form] {
		return r.fromEnglish(form, Cognate)
	}
	if skeleton := r.speller.skeleton(form); len(skeleton) >= leastSkeleton {
		return r.fromEnglish(r.dictionary.spelledLike(form, skeleton, false), Cognate)
	}
	return nil
}

func (r *Reader) nearCognate(form string) []meaning {
	if skeleton := r.speller.skeleton(form); len(skeleton) >= leastSlip && (r.english != r || len(skeleton) > leastSlip+2) {
		return r.fromEnglish(r.dictionary.spelledLike(form, skeleton, true), Guess)
	}
	return nil
}

// typo mends one slip, towards the dictionary in English and towards the glossary in another language.
func (r *Reader) typo(form string) []meaning {
	if len(form) < leastTypo {
		return nil
	}
	best := ""
	r.mendable().near(form, func(known string) {
		if len(form) >= anySlip || likelySlip(form, known) {
			best = closer(form, best, known)
		}
	})
	if best == "" {
		return nil
	}
	return atLeast(Guess, r.meanings(best, rewriteOnly))
}

// split reads a compound, or words that lack their spaces, as its parts.
// Of several ways, it takes the one with the surest parts, and then the longest last part.
func (r *Reader) split(form string) []meaning { return r.splitOnce(form, map[string][]meaning{}) }

// splitOnce remembers the endings that it has tried, since very many ways can lead to each.
func (r *Reader) splitOnce(form string, tried map[string][]meaning) []meaning {
	best, known := tried[form]
	if known {
		return best
	}
	leastPart, kind := 4, Guess
	if r.compounds() {
		leastPart, kind = 3, Cognate
	}
	bestCost := 0
	for at := 2; at <= len(form)-leastPart; at++ {
		if !utf8.RuneStart(form[at]) {
			continue
		}
		head, headCost := r.part(form[:at], leastPart, r.compounds())
		if headCost == noPart {
			continue
		}
		for _, joint := range r.joints {
			tail, joined := strings.CutPrefix(form[at:], joint)
			if !joined || r.affixes[tail] || len(tail) < leastPart {
				continue
			}
			foreign := r.english != r && !r.stopwords[form[:at]]
			rest, cost := r.part(tail, leastPart, foreign)
			if cost == noPart && (len(tail) >= leastSlip && foreign && r.compounds() || len(tail) >= leastRunOn && r.english == r && len(form) <= longestWord) {
				rest, cost = r.splitOnce(tail, tried), splitPart
			}
			if cost += headCost + min(1, len(joint)); rest != nil && (best == nil || cost < bestCost) {
				best, bestCost = atLeast(kind, slices.Concat(head, rest)), cost
			}
		}
	}
	tried[form] = best
	return best
}

func (r *Reader) compounds() bool { return r.english != r && len(r.joints) > 1 }

// What it costs a split to have a part of each sort.
const (
	listedPart  = 0
	stemmedPart = 2
	cognatePart = 3
	splitPart   = 5
	noPart      = -1
)

// part reads a piece of a word.
func (r *Reader) part(piece string, least int, cognates bool) (means []meaning, cost int) {
	switch {
	case r.isPart(piece, least) && (r.glossed[piece] || !r.compounds()):
		return r.meanings(piece, rewriteOnly), listedPart
	case r.isPart(piece, least):
		return r.meanings(piece, rewriteOnly), stemmedPart
	case cognates && len(piece) >= leastCognatePart && !r.affixes[piece]:
		if means = r.cognate(piece); means != nil {
			return means, cognatePart
		}
	}
	return nil, noPart
}

// isPart reports whether a piece of a word is a word of its own. An affix is not: "painless" is no pain.
func (r *Reader) isPart(piece string, least int) bool {
	switch {
	case r.affixes[piece]:
		return false
	case r.stopwords[piece]:
		return len(piece) >= 3 && !r.compounds()
	case utf8.RuneCountInString(piece) < least:
		return false
	case r.english == r:
		return r.dictionary.Forms[piece]
	}
	return r.glossed[piece] || r.compounds() && slices.ContainsFunc(r.rewrites.byStem[r.analyzer.Stem(piece)], func(found *rule) bool {
		return len(found.words) == 1
	})
}
