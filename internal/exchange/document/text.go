// Package document takes the text out of RTF, Word, PDF and markup, as a reader of the page would see it.
// Its errors are worded to follow a file's name and a colon.
package document

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"icdesk/internal/report"
)

// MaxNesting is how deep a document's groups or elements may go. Real ones stay under 50.
const MaxNesting = 500

// Errors of input that is past a limit.
var (
	ErrLongText = fmt.Errorf("its text is longer than %d MB, the limit for one report", report.MaxTextBytes>>20)
	errNesting  = fmt.Errorf("it is nested more than %d levels deep, the limit", MaxNesting)
)

// page collects text. A table's row becomes a line, with a tab between its cells.
type page struct{ text []byte }

func (p *page) add(text string) {
	for _, r := range text {
		p.addRune(r)
	}
}

func (p *page) addRune(r rune) {
	const softHyphen, byteOrderMark, brokenWord = '\u00AD', '\uFEFF', '\uFFFE'
	switch {
	case r == '\n':
		p.text = append(bytes.TrimRight(p.text, " \t"), '\n')
	case r == '\u00A0':
		p.text = append(p.text, ' ')
	case r == '\t', !unicode.IsControl(r) && r != softHyphen && r != byteOrderMark && r != brokenWord:
		p.text = utf8.AppendRune(p.text, r)
	}
}

// space parts two words, unless they are apart already.
func (p *page) space() {
	if len(p.text) > 0 && p.text[len(p.text)-1] > ' ' {
		p.addRune(' ')
	}
}

// endLine starts a new line, unless the text is at the start of a line or a cell.
func (p *page) endLine() {
	if p.text = bytes.TrimRight(p.text, " "); len(p.text) > 0 && p.text[len(p.text)-1] > ' ' {
		p.addRune('\n')
	}
}

// endCell takes back the line break of the cell's last paragraph, but not that of the row before.
func (p *page) endCell(rowStart int) {
	rowStart = min(rowStart, len(p.text))
	p.text = append(p.text[:rowStart+len(bytes.TrimRight(p.text[rowStart:], " \n"))], '\t')
}

func (p *page) full() bool { return len(p.text) > report.MaxTextBytes }

func (p *page) result() (string, error) {
	if p.full() {
		return "", ErrLongText
	}
	return strings.TrimSpace(string(p.text)), nil
}

// symbolFonts holds the signs of fonts that draw something other than their characters' codes.
// Without it, 5 µg would read as 5 mg, and an empty box as a ticked one.
var symbolFonts = map[string]map[byte]rune{
	"symbol": {
		'a': 'α', 'b': 'β', 'g': 'γ', 'd': 'δ', 'k': 'κ', 'l': 'λ', 'm': 'µ', 'D': 'Δ',
		0xA3: '≤', 0xAD: '↑', 0xAE: '→', 0xAF: '↓', 0xB3: '≥', 0xB4: '×', 0xB7: '•', 0xB9: '≠', 0xBB: '≈',
	},
	"wingdings": {
		0x6F: '☐', 0x71: '☐', 0xA8: '☐', 0x78: '☒', 0xFD: '☒', 0xFE: '☑', 0xFC: '✓', 0xFB: '✗',
		0x6C: '•', 0xA7: '•', 0xD8: '•', 0xE0: '→',
	},
}

// symbol reads a character of a font. Word stores a symbol font's characters from U+F000 on.
func symbol(font map[byte]rune, r rune) rune {
	if font == nil || r>>8 != 0 && r>>8 != 0xF0 {
		return r
	}
	if sign, ok := font[byte(r)]; ok {
		return sign
	}
	return r & 0xFF
}
