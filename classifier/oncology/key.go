package oncology

import "strings"

// key stands for a word, its plural and its cognates: "lymphomas" and "linfoma" have one key.
type key uint64

// keyOf takes a folded word. It allocates nothing, since every word of every report passes through it.
func keyOf(form string) key {
	const asWritten, respelt = 14695981039346656037, 0x9E3779B97F4A7C15
	var room [48]byte
	if len(form) <= 3 || len(form) <= 6 && !strings.ContainsAny(form, "aeiouy") { // small words and shorthand
		return hash(asWritten, append(room[:0], form...))
	}
	letters := respell(room[:0], singular(form))
	for len(letters) > 4 && isVowel(letters[len(letters)-1]) {
		letters = letters[:len(letters)-1]
	}
	return hash(respelt, letters)
}

func hash(seed key, letters []byte) key {
	for _, letter := range letters {
		seed = (seed ^ key(letter)) * 1099511628211
	}
	return seed
}

func isVowel(letter byte) bool {
	return letter == 'a' || letter == 'e' || letter == 'i' || letter == 'o' || letter == 'u'
}

// singular keeps the s of "serous" and "testis", and that of "secondaries", which is no plural of "secondary".
func singular(form string) string {
	if len(form) <= 4 || form[len(form)-1] != 's' || strings.HasSuffix(form, "ous") || strings.HasSuffix(form, "is") || strings.HasSuffix(form, "ies") {
		return form
	}
	return form[:len(form)-1]
}

// respell appends a word without the letters by which British, American and Spanish spellings differ.
func respell(letters []byte, form string) []byte {
	at := func(i int) byte {
		if i < 0 || i >= len(form) {
			return 0
		}
		return form[i]
	}
	for i := range len(form) {
		letter, before, next := form[i], at(i-1), at(i+1)
		switch {
		case letter == 'h' && (before == 'c' || before == 't' || before == 'r' || before == 'p'),
			letter == 'u' && (before == 'o' || before == 'q'),
			(letter == 'a' || letter == 'o') && next == 'e' && i+2 < len(form),
			letter == 'e' && i == 0 && next == 's' && !isVowel(at(2)):
			continue
		case letter == 'p' && next == 'h':
			letter = 'f'
		case letter == 'k', letter == 'q', letter == 'z', letter == 's' && (next == 'e' || next == 'i' || next == 'y'):
			letter = 'c'
		case letter == 'y':
			letter = 'i'
		case letter == 'v':
			letter = 'b'
		case letter == 'm' && (next == 'p' || next == 'f' || next == 'b'):
			letter = 'n'
		}
		if len(letters) == 0 || letters[len(letters)-1] != letter || letter <= '9' || isVowel(letter) {
			letters = append(letters, letter)
		}
	}
	return letters
}
