package concept

import (
	"iter"
	"slices"
	"strings"
)

// slipIndex finds the words that are one slip from another. A slip spares either the first
// three letters or the last two, and is rarely in the first letter, so words are filed under both.
type slipIndex map[slipKey][]string

type slipKey struct {
	letters [3]byte
	ending  bool
}

// slipKeys takes a word of at least five letters.
func slipKeys(word string) [2]slipKey {
	return [2]slipKey{{[3]byte{word[0], word[1], word[2]}, false}, {[3]byte{word[0], word[len(word)-2], word[len(word)-1]}, true}}
}

func newSlipIndex(lists ...iter.Seq[string]) slipIndex {
	index := slipIndex{}
	for _, words := range lists {
		for word := range words {
			if len(word) >= leastSlip-1 {
				for _, key := range slipKeys(word) {
					index[key] = append(index[key], word)
				}
			}
		}
	}
	return index
}

// near visits, perhaps twice, every word that is at most one slip from one of at least leastSlip letters.
func (index slipIndex) near(word string, visit func(known string)) {
	for _, key := range slipKeys(word) {
		for _, known := range index[key] {
			if withinOneSlip(word, known) {
				visit(known)
			}
		}
	}
}

// withinOneSlip reports whether word is the known one but for a letter that is wrong, missing or added, or two that are swapped.
func withinOneSlip(word, known string) bool {
	if max(len(word), len(known))-min(len(word), len(known)) > 1 {
		return false
	}
	for word != "" && known != "" && word[0] == known[0] {
		word, known = word[1:], known[1:]
	}
	plain := known != "" && 'a' <= known[0] && known[0] <= 'z'
	switch {
	case len(word) < len(known):
		return plain && word == known[1:]
	case len(word) > len(known):
		return word[1:] == known
	}
	return word == "" || plain && word[1:] == known[1:] || len(word) > 1 && word[0] == known[1] && word[1] == known[0] && word[2:] == known[2:]
}

// likelySlip reports whether a word that is one edit from a known one is more likely a slip than a word of its own.
// It is if it only lacks a letter, or has the same consonants, perhaps swapped or doubled. "Mitosis" is not "miosis".
func likelySlip(word, known string) bool {
	consonants := func(s string) []byte {
		letters := slices.DeleteFunc([]byte(s), func(letter byte) bool { return strings.IndexByte("aeiouy", letter) >= 0 })
		slices.Sort(letters)
		return slices.Compact(letters)
	}
	return len(word) < len(known) || slices.Equal(consonants(word), consonants(known))
}
