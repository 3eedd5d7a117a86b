package evaluate

import (
	"hash/fnv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fingerprint is the same for a report and its duplicates.
type Fingerprint uint64

// FingerprintOf goes by a text's letters alone, so that a copy is known with other spacing, capitals,
// accents, dates or numbers. To take two reports for duplicates by mistake only makes a test stricter.
func FingerprintOf(text string) Fingerprint {
	hash := fnv.New64a()
	hash.Write([]byte(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(text))))
	return Fingerprint(hash.Sum64())
}
