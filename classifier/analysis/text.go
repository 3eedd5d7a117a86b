package analysis

import "icdesk/internal/report"

// Text is an analysed text.
type Text struct {
	Source string
	Tokens []Token
}

// Token is one word at one place.
type Token struct {
	*Word
	Start, End int32 // bytes of the source
	Gap        Gap   // what stands between this word and the one before
}

// Span returns the token's place in the source.
func (t Token) Span() report.Span { return report.Span{Start: int(t.Start), End: int(t.End)} }

// Gap is the set of separators between two words.
type Gap uint16

// The separators.
const (
	Space Gap = 1 << iota
	Dash
	Slash
	Comma
	Colon
	Semicolon
	Stop
	Question
	Open
	Close
	Bullet
	Line
	Paragraph // a blank line
)

func gapOf(r rune) Gap {
	switch r {
	case '-', '‐', '‑', '–', '—', '−':
		return Dash
	case '/':
		return Slash
	case ',':
		return Comma
	case ':', '=':
		return Colon
	case ';':
		return Semicolon
	case '.', '!', '…':
		return Stop
	case '?', '¿':
		return Question
	case '(', '[':
		return Open
	case ')', ']':
		return Close
	case '•', '·', '*', '▪', '◦':
		return Bullet
	}
	return 0
}
