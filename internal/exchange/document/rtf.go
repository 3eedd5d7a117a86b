package document

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// RTFStart is how every RTF document begins.
const RTFStart = `{\rtf`

var errCutRTF = errors.New("it is an RTF document that is cut short; save or copy it again")

// rtfGroup is the state that a closing brace restores.
type rtfGroup struct {
	skipped, fontTable      bool
	hidden, deleted, struck bool
	font                    int
	fallback                int // how many characters follow each \u, for readers that lack Unicode
}

type rtfFont struct {
	codePage int
	name     []byte
	symbols  map[byte]rune
}

type rtfReader struct {
	in *bufio.Reader
	page
	rtfGroup
	outer       []rtfGroup
	fonts       map[int]rtfFont
	codePage    int
	defaultFont int
	decoded     bool   // bytes past ASCII are UTF-8, whatever the document declares
	pending     []byte // text in the font's code page, kept together since a character may take two bytes
	toSkip      int    // what remains of a \u's fallback
	surrogate   rune
	rowStart    int
	err         error
}

// RTF reads a Rich Text document. Page headers and footers, comments, pictures, field instructions,
// and hidden, deleted or struck-out text are left out.
func RTF(in io.Reader) (string, error) { return readRTF(in, false) }

// RTFText reads the RTF documents within a text that is already decoded, and keeps the words around them.
func RTFText(text string) (string, error) { return readRTF(strings.NewReader(text), true) }

func readRTF(in io.Reader, decoded bool) (string, error) {
	r := rtfReader{in: bufio.NewReader(in), decoded: decoded}
	for r.err == nil && !r.full() {
		b, err := r.in.ReadByte()
		switch {
		case errors.Is(err, io.EOF) && len(r.outer) == 0:
			return r.result()
		case errors.Is(err, io.EOF):
			return "", errCutRTF
		case err != nil:
			return "", err
		case b >= utf8.RuneSelf && r.decoded:
			_ = r.in.UnreadByte()
			letter, _, _ := r.in.ReadRune()
			r.sign(letter)
		case len(r.outer) == 0:
			r.outside(b)
		case b == '{':
			r.open()
		case b == '}':
			r.close()
		case b == '\\':
			r.control()
		case b != '\r' && b != '\n':
			r.character(b)
		}
	}
	if r.err != nil {
		return "", r.err
	}
	return r.result()
}

// outside reads a byte that is before, between or after documents.
func (r *rtfReader) outside(b byte) {
	switch next, _ := r.in.Peek(len(RTFStart) - 1); {
	case b == '{' && string(next) == RTFStart[1:]:
		r.rtfGroup, r.fonts, r.codePage, r.defaultFont = rtfGroup{fallback: 1}, map[int]rtfFont{}, 1252, 0
		r.open()
	case b == '\\' && bytes.HasPrefix(next, []byte("par")):
		r.err = errors.New("it is an RTF document whose braces do not match; open it and save it again")
	case b != '}' && (b != '\n' || !bytes.HasSuffix(r.text, []byte("\n"))):
		r.addRune(rune(b))
	}
}

func (r *rtfReader) open() {
	r.flush()
	if r.outer, r.toSkip = append(r.outer, r.rtfGroup), 0; len(r.outer) > MaxNesting {
		r.err = errNesting
	}
}

func (r *rtfReader) close() {
	r.flush()
	last := len(r.outer) - 1
	r.rtfGroup, r.outer, r.toSkip = r.outer[last], r.outer[:last], 0
	if last == 0 {
		r.endLine()
	}
}

func (r *rtfReader) shown() bool {
	return !r.skipped && !r.fontTable && !r.hidden && !r.deleted && !r.struck
}

func (r *rtfReader) character(b byte) {
	switch {
	case r.toSkip > 0:
		r.toSkip--
	case r.fontTable && !r.skipped:
		r.nameFont(b)
	case r.shown():
		if r.pending = append(r.pending, b); len(r.pending) > 1<<16 && (b == ' ' || len(r.pending) > 1<<20) {
			r.flush()
		}
	}
}

func (r *rtfReader) nameFont(b byte) {
	font := r.fonts[r.font]
	if b == ';' {
		font.symbols = symbolFonts[strings.ToLower(string(bytes.TrimSpace(font.name)))]
		font.name = nil
	} else if len(font.name) < 64 {
		font.name = append(font.name, b)
	}
	r.fonts[r.font] = font
}

// sign adds a character that is already Unicode.
func (r *rtfReader) sign(sign rune) {
	r.flush()
	if r.toSkip > 0 {
		r.toSkip--
	} else if r.shown() {
		r.addRune(sign)
	}
}

func (r *rtfReader) flush() {
	if len(r.pending) == 0 {
		return
	}
	font, text := r.fonts[r.font], r.pending
	r.pending = r.pending[:0]
	if font.symbols != nil {
		for _, b := range text {
			r.addRune(symbol(font.symbols, rune(b)))
		}
		return
	}
	if font.codePage == 0 {
		font.codePage = r.codePage
	}
	if bytes.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf }) {
		if text, r.err = fromCodePage(text, font.codePage); r.err != nil {
			return
		}
	}
	r.add(string(text))
}

// control reads what follows a backslash.
func (r *rtfReader) control() {
	word := r.take(32, func(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' })
	if word == "" {
		r.controlSymbol()
		return
	}
	digits := ""
	if next, _ := r.in.Peek(2); len(next) == 2 && next[0] == '-' && isDigit(next[1]) {
		digits = r.take(1, func(byte) bool { return true })
	}
	digits += r.take(10, isDigit)
	number, err := strconv.Atoi(digits)
	if err != nil {
		number = 1 // a bare word switches its property on
	}
	r.take(1, func(b byte) bool { return b == ' ' })
	r.flush()
	r.controlWord(word, number)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func (r *rtfReader) take(most int, wanted func(byte) bool) string {
	next, _ := r.in.Peek(most)
	n := 0
	for n < len(next) && wanted(next[n]) {
		n++
	}
	taken := string(next[:n])
	_, _ = r.in.Discard(n)
	return taken
}

func (r *rtfReader) controlSymbol() {
	switch b, _ := r.in.ReadByte(); b {
	case '\'':
		digits := r.take(2, func(b byte) bool { return isDigit(b) || 'a' <= b|0x20 && b|0x20 <= 'f' })
		if code, err := strconv.ParseUint(digits, 16, 8); err == nil {
			r.character(byte(code))
		}
	case '\\', '{', '}':
		r.character(b)
	case '\r', '\n':
		r.sign('\n')
	case '~':
		r.sign(' ')
	case '_':
		r.sign('-')
	case '*': // a reader may ignore the group, but a text box or a footnote holds words of the report
		r.flush()
		if next, _ := r.in.Peek(9); !bytes.HasPrefix(next, []byte(`\shpinst`)) && string(next) != `\footnote` {
			r.skipped = true
		}
	}
}

// unicode adds a UTF-16 unit, which RTF writes as a signed number.
func (r *rtfReader) unicode(number int) {
	unit := rune(uint16(number))
	r.toSkip = 0
	switch {
	case 0xD800 <= unit && unit < 0xDC00:
		r.surrogate = unit
	case utf16.IsSurrogate(unit):
		r.sign(utf16.DecodeRune(r.surrogate, unit))
	case unit>>8 == 0xF0:
		r.sign(symbol(r.fonts[r.font].symbols, unit))
	default:
		r.sign(unit)
	}
	r.toSkip = r.fallback
}
