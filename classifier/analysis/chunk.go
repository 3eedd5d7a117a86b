package analysis

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis/tokenizer/character"
)

// chunk is the analysis of a run of characters without white space, such as "(fever,cough)".
// Chunks recur so often that remembering them saves nearly all tokenizing and stemming.
type chunk struct {
	tokens []Token // offsets count from the chunk's start
	after  Gap
}

// Unicode's word rules would keep "DX:LAC" and "fever.Cough" whole, so words are runs of letters and digits.
var tokenizer = character.NewCharacterTokenizer(func(r rune) bool {
	const softHyphen = '\u00ad'
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == softHyphen
})

type piece struct{ start, end int }

func (a *Analyzer) newChunk(text string) *chunk {
	c, end := &chunk{}, 0
	for _, p := range join(text, pieces(text)) {
		spelling := text[p.start:p.end]
		c.after |= gapsIn(text[end:p.start])
		before := text[end:p.start]
		end = p.end
		switch {
		case strings.HasSuffix(before, `\`) && (spelling == "par" || spelling == "line"): // left over from RTF
			c.after |= Line
			continue
		case len(c.tokens) > 0 && (before == "'" || before == "’") && strings.EqualFold(spelling, "s"):
			c.tokens[len(c.tokens)-1].End = int32(p.end)
			continue
		}
		if first, _ := utf8.DecodeRuneInString(spelling); unicode.IsLetter(first) && strings.Contains(spelling, ".") {
			spelling = strings.ToUpper(strings.ReplaceAll(spelling, ".", "")) // dots mark an abbreviation, as capitals do
		}
		if capitals := strings.TrimSuffix(spelling, "s"); len(capitals) > 1 && strings.TrimFunc(capitals, unicode.IsUpper) == "" { // "TIAs"
			spelling = capitals
		}
		if word := a.newWord(spelling); word.Form != "" {
			c.tokens = append(c.tokens, Token{Word: word, Start: int32(p.start), End: int32(p.end), Gap: c.after})
			c.after = 0
		}
	}
	c.after |= gapsIn(text[end:])
	return c
}

// pieces finds the runs of letters and digits, and parts a leading number from its unit: 72M, 10mg.
func pieces(text string) []piece {
	var found []piece
	for _, token := range tokenizer.Tokenize([]byte(text)) {
		digits := len(token.Term) - len(strings.TrimLeft(string(token.Term), "0123456789"))
		if 0 < digits && digits < len(token.Term) {
			found = append(found, piece{token.Start, token.Start + digits})
			token.Start += digits
		}
		found = append(found, piece{token.Start, token.End})
	}
	return found
}

// join makes one word of a decimal (38.5, K35.80) and of dotted initials (p.o.b).
func join(text string, found []piece) []piece {
	initial := func(p piece) bool {
		r, size := utf8.DecodeRuneInString(text[p.start:])
		return size == p.end-p.start && unicode.IsLetter(r)
	}
	digit := func(at int) bool { return '0' <= text[at] && text[at] <= '9' }
	var joined []piece
	for i, p := range found {
		if i > 0 {
			last := found[i-1]
			between := text[last.end:p.start]
			decimal := (between == "." || between == ",") && digit(last.end-1) && digit(p.start)
			if decimal || between == "." && initial(last) && initial(p) {
				joined[len(joined)-1].end = p.end
				continue
			}
		}
		joined = append(joined, p)
	}
	return joined
}

func gapsIn(text string) Gap {
	var gap Gap
	for _, r := range text {
		gap |= gapOf(r)
	}
	if gap&Stop != 0 && strings.Contains(text, "....") { // the dots that lead to a form's answer
		return gap&^Stop | Colon
	}
	return gap
}
