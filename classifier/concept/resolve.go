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
	leastSkeleton = 4
	leastSlip     = 6
	leastTypo     = 7
	longestWord   = 40
)

// resolve makes sense of a word that no rule covers.
func (r *Reader) resolve(word *analysis.Word) []meaning {
	asWritten := []meaning{{word.Term, Plain}}
	if r.english == r && r.dictionary.stems[word.Term] || len(word.Form) > 2*longestWord || strings.ContainsFunc(word.Form, unicode.IsDigit) {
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
	if len(form) >= leastSkeleton && r.dictionary.forms[form] {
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
	oneEditAway(form, func(edited []byte) {
		if r.glossed[string(edited)] || r.english == r && r.dictionary.forms[string(edited)] {
			best = closer(form, best, string(edited))
		}
	})
	if best == "" {
		return nil
	}
	return atLeast(Guess, r.meanings(best, rewriteOnly))
}

// split reads a compound, or two words that lack their space, as its parts.
func (r *Reader) split(form string) []meaning {
	leastPart, kind := 4, Guess
	if len(r.joints) > 1 {
		leastPart, kind = 3, Cognate
	}
	for at := len(form) - leastPart; at >= 2; at-- {
		head := form[:at]
		if !utf8.RuneStart(form[at]) || !r.isPart(head, leastPart) {
			continue
		}
		for _, joint := range r.joints {
			tail, joined := strings.CutPrefix(form[at:], joint)
			if !joined || r.affixes[tail] || len(tail) < leastPart {
				continue
			}
			var rest []meaning
			if r.isPart(tail, leastPart) {
				rest = r.meanings(tail, rewriteOnly)
			} else if r.english != r && len(tail) >= leastSlip && !r.stopwords[head] {
				if rest = r.cognate(tail); rest == nil && len(r.joints) > 1 {
					rest = r.split(tail)
				}
			}
			if rest != nil {
				return atLeast(kind, slices.Concat(r.meanings(head, rewriteOnly), rest))
			}
		}
	}
	return nil
}

// isPart reports whether a piece of a word is a word of its own. An affix is not: "painless" is no pain.
func (r *Reader) isPart(piece string, least int) bool {
	switch {
	case r.affixes[piece]:
		return false
	case r.stopwords[piece]:
		return len(piece) >= 3 && len(r.joints) == 1
	case utf8.RuneCountInString(piece) < least:
		return false
	case r.english == r:
		return r.dictionary.forms[piece]
	}
	return r.glossed[piece] || len(r.joints) > 1 && slices.ContainsFunc(r.rewrites.byStem[r.analyzer.Stem(piece)], func(found *rule) bool {
		return len(found.words) == 1
	})
}
