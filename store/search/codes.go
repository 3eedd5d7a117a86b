package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// CodeEntry is a code with the names that it can be found by.
type CodeEntry struct {
	Code     report.Code
	Title    string // when empty, the code is its own title
	Synonyms []string
	Everyday []string // names for which this is the usual code
}

// Codes searches a code book as the coder types. It never changes, and is safe for concurrent use.
// bleve completes and corrects the words; the postings are kept here, with the weights that rank them.
type Codes struct {
	analyzer   *analysis.Analyzer
	codes      []listedCode // sorted by term
	names      []name       // in the order of their codes
	words      map[string]*titleWord
	byStem     map[string][]*titleWord
	spellings  spellings
	spelledOut map[string]string // by abbreviation
}

type listedCode struct {
	code report.Code
	term string
}

// name is a title or synonym. Its weight is all that it says; the less of that is left over by
// a search, the better it answers it.
type name struct {
	code   int32
	weight int32
}

type titleWord struct {
	uses     []use
	ordinary bool // printed somewhere in lower case, so no mere abbreviation
}

type use struct {
	name   int32
	weight int32
}

// What a word or a character of the code adds to a name's weight.
const (
	headWeight      = 100
	qualifierWeight = 30 // after a comma: "Pneumonia, unspecified organism"
	asideWeight     = 10 // in brackets, which ICD-10 uses for words that do not change the code
	commonDivisor   = 3  // lightens the words in more than one name of commonShare: "of", "unspecified"
	commonShare     = 10
	detailWeight    = 40 // each character after the category
	everydayBonus   = 30 // an everyday name beats a title that says as much
	residualWeight  = 10 // a 9 there, or a later 0, which mostly mean "unspecified"
)

// NewCodes indexes a code book.
func NewCodes(lang analysis.Language, entries []CodeEntry) (*Codes, error) {
	c := &Codes{analyzer: analysis.For(lang), spelledOut: abbreviations(lang), words: map[string]*titleWord{}, byStem: map[string][]*titleWord{}}
	terms, order := make([]string, len(entries)), make([]int, len(entries))
	for i, entry := range entries {
		terms[i], order[i] = codeTerm(string(entry.Code)), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(terms[a], terms[b]) })
	for _, i := range order {
		entry := entries[i]
		c.codes = append(c.codes, listedCode{entry.Code, terms[i]})
		c.addName(cmp.Or(entry.Title, string(entry.Code)), 0)
		for _, synonym := range entry.Synonyms {
			c.addName(synonym, 0)
		}
		for _, everyday := range entry.Everyday {
			c.addName(everyday, everydayBonus+detail(entry.Code))
		}
	}
	var vocabulary []byte
	for form, word := range c.words {
		vocabulary = append(append(vocabulary, form...), '\n')
		if len(word.uses)*commonShare > len(c.names) {
			for i := range word.uses {
				u := &word.uses[i]
				c.names[u.name].weight -= u.weight - u.weight/commonDivisor
				u.weight /= commonDivisor
			}
		}
	}
	var err error
	if c.spellings, err = newSpellings(vocabulary); err != nil {
		return nil, fmt.Errorf("cannot index the code book: %w", err)
	}
	return c, nil
}

// addName gives a name to the code listed last.
func (c *Codes) addName(text string, bonus int32) {
	code := len(c.codes) - 1
	added := name{code: int32(code), weight: detail(c.codes[code].code) - bonus}
	qualifier, aside := false, false
	for _, token := range c.analyzer.Analyze(text).Tokens {
		aside = token.Gap&analysis.Open != 0 || aside && token.Gap&analysis.Close == 0
		qualifier = qualifier || !aside && token.Gap&analysis.Comma != 0
		weight := int32(headWeight)
		if aside {
			weight = asideWeight
		} else if qualifier {
			weight = qualifierWeight
		}
		word := c.words[token.Form]
		if word == nil {
			word = &titleWord{}
			c.words[token.Form] = word
			c.byStem[token.Stem] = append(c.byStem[token.Stem], word)
		}
		word.ordinary = word.ordinary || !token.Upper
		word.uses = append(word.uses, use{int32(len(c.names)), weight})
		added.weight += weight
	}
	c.names = append(c.names, added)
}

// detail weighs how far a code narrows its category. Placeholders do not, nor the A of an initial encounter.
func detail(code report.Code) (weight int32) {
	_, subdivision, _ := strings.Cut(string(code), ".")
	if len(subdivision) == 4 {
		subdivision = strings.TrimSuffix(subdivision, "A")
	}
	for place, character := range subdivision {
		switch {
		case character == 'X':
		case character == '9', character == '0' && place > 0:
			weight += residualWeight
		default:
			weight += detailWeight
		}
	}
	return weight
}

// abbreviations gives each of a language's abbreviations its first meaning. Searches are typed in any case.
func abbreviations(lang analysis.Language) map[string]string {
	meanings := map[string]string{}
	for _, line := range languages.Lines(string(lang), "abbreviations") {
		forms, all, _ := strings.Cut(line, " > ")
		first, _, _ := strings.Cut(all, "|")
		for form := range strings.SplitSeq(strings.ToLower(forms), ",") {
			form = strings.Trim(form, " !")
			meanings[form] = cmp.Or(meanings[form], strings.TrimSpace(first))
		}
	}
	return meanings
}

// spellOut replaces the abbreviations that are not also ordinary words of the book.
func (c *Codes) spellOut(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if form := strings.ToLower(word); c.words[form] == nil || !c.words[form].ordinary && len(form) > 1 {
			words[i] = cmp.Or(c.spelledOut[form], word)
		}
	}
	return strings.Join(words, " ")
}
