package analysis

import (
	"strings"
	"unicode"
	"unicode/utf8"

	bleve "github.com/blevesearch/bleve/v2/analysis"
	"golang.org/x/text/unicode/norm"

	"icdesk/assets/languages"
)

// Term identifies a stem or another feature. It is a hash, so it does not depend on the order in
// which reports arrived, and it is the same after a restart.
type Term uint64

// TermOf hashes a string (FNV-1a).
func TermOf(s string) Term {
	hash := Term(14695981039346656037)
	for i := range len(s) {
		hash = (hash ^ Term(s[i])) * 1099511628211
	}
	return hash
}

// Then returns the term for t followed by next.
func (t Term) Then(next Term) Term {
	mixed := (t ^ t>>29) * 0x9E3779B97F4A7C15
	return mixed ^ mixed>>32 + next
}

// Word is what the chain makes of one spelling. Words are shared, and never change.
type Word struct {
	Form    string // lower case, without accents
	Stem    string
	Term    Term // of the stem
	Number  bool
	Capital bool // starts with a capital
	Upper   bool // has no lower-case letter

	key          Term  // finds the word among cues and headings
	cue, heading *rule // of the word on its own
}

// Conjunction reports whether the word is an "and" or an "or".
func (w *Word) Conjunction() bool { return w.cue.roles&conjunction != 0 }

// Year reports whether the word is a number that looks like a year.
func (w *Word) Year() bool { return w.key == yearKey }

// AppendGrams appends a term for every run of letters of the given lengths, the word's edges counting as letters.
func (w *Word) AppendGrams(terms []Term, shortest, longest int) []Term {
	var room [32]rune
	letters := append(room[:0], ' ')
	for _, letter := range w.Form {
		letters = append(letters, letter)
	}
	letters = append(letters, ' ')
	for start := range letters {
		gram := Term(1)
		for i, letter := range letters[start:min(len(letters), start+longest)] {
			if gram = gram.Then(Term(letter)); i+1 >= shortest {
				terms = append(terms, gram.Then(0))
			}
		}
	}
	return terms
}

func (a *Analyzer) newWord(spelling string) *Word {
	first, _ := utf8.DecodeRuneInString(spelling)
	word := &Word{
		Form:    Fold(spelling),
		Number:  unicode.IsDigit(first),
		Capital: unicode.IsUpper(first),
		Upper:   unicode.IsUpper(first) && !strings.ContainsFunc(spelling, unicode.IsLower),
	}
	word.Stem = a.stem(word.Form)
	word.Term = TermOf(word.Stem)
	word.key = keyOf(word.Form)
	word.cue, word.heading = a.grammar().cues.word(word.key), a.grammar().headings.word(word.key)
	return word
}

// Stem returns the term of a word that is already folded.
func (a *Analyzer) Stem(form string) Term { return TermOf(a.stem(form)) }

func (a *Analyzer) stem(form string) string {
	form = strings.Trim(a.respelling.Replace("^"+form+"$"), "^$")
	for _, ending := range a.unstemmed {
		if strings.HasSuffix(form, ending) {
			return form
		}
	}
	stream := bleve.TokenStream{{Term: []byte(form)}}
	for _, stemmer := range a.stemmers {
		stream = stemmer.Filter(stream)
	}
	return string(stream[0].Term)
}

// respelling reads a pack's "old > new" changes, which bring national spellings of a language together.
func respelling(l Language) *strings.Replacer {
	var pairs []string
	for _, line := range languages.Lines(string(l), "spelling") {
		from, to, _ := strings.Cut(line, " > ")
		pairs = append(pairs, from, to)
	}
	return strings.NewReplacer(pairs...)
}

// Fold lowers the case and removes accents and ligatures, however they were encoded.
func Fold(spelling string) string {
	lower := strings.ToLower(spelling)
	if utf8.RuneCountInString(lower) == len(lower) {
		return lower
	}
	var previous rune
	return norm.NFC.String(strings.Map(func(r rune) rune {
		ownLetter := r == '\u0306' && previous == 'и' || r == '\u0303' && previous == 'n' // й and ñ
		previous = r
		if unicode.In(r, unicode.Mn, unicode.Cf) && !ownLetter {
			return -1
		}
		return r
	}, ligatures.Replace(norm.NFKD.String(lower))))
}

var ligatures = strings.NewReplacer("œ", "oe", "æ", "ae")
