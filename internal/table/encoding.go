package table

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
)

// Encoding is the code page of a file that is not Unicode. One serves a whole folder, so it leaves Unicode files alone.
type Encoding struct {
	Named string // by the user or by the file, and so beyond doubt
	Usual string // for the language; empty for Windows-1252
}

// sample is a stretch of a file, with the place of its first byte that is not ASCII.
type sample struct {
	bytes  []byte
	accent int
}

func aroundFirstAccent(file *io.SectionReader) sample {
	const before, length = 200, 16 << 10
	in, at := bufio.NewReader(file), int64(0)
	for b, err := in.ReadByte(); err == nil && b < utf8.RuneSelf; b, err = in.ReadByte() {
		at++
	}
	// A failed read is met again when the file is checked. The libraries ignore the last letter, hence the line end.
	read, _ := io.ReadAll(io.NewSectionReader(file, max(0, at-before), length))
	return sample{append(read, '\n'), min(int(min(at, before)), len(read))}
}

// choose never acts on a guess: one that would give other letters than the usual code page only leads to a question.
func (e Encoding) choose(name string, s sample) (page encoding.Encoding, assumed string, err error) {
	label := cmp.Or(e.Named, e.Usual, "windows-1252")
	if page, err = lookup(label); err != nil {
		return nil, "", err
	}
	const oneLetter = 16 // and room to spare; a longer stretch could hide a file that turns into something else
	opening := s.bytes[s.accent:min(len(s.bytes), s.accent+oneLetter)]
	if found, kind, _ := charset.DetermineEncoding(opening, ""); strings.HasPrefix(kind, "utf-") {
		return found, "", nil
	}
	if e.Named != "" || len(opening) == 1 {
		return page, "", nil
	}
	usual, _ := page.NewDecoder().Bytes(s.bytes)
	for _, guess := range chardet.DetectAll(s.bytes) {
		other, _ := htmlindex.Get(guess.Charset)
		if _, isCodePage := other.(*charmap.Charmap); !isCodePage {
			continue
		}
		if guessed, _ := other.NewDecoder().Bytes(s.bytes); !bytes.Equal(guessed, usual) {
			problem := fmt.Sprintf("%s is not Unicode, and its code page could be %s or %s", name, strings.ToLower(guess.Charset), label)
			return nil, "", &AmbiguityError{Problem: problem, Option: EncodingOption, Choices: Encodings}
		}
		if !bytes.ContainsRune(usual, utf8.RuneError) { // a byte that the code page lacks
			return page, label, nil
		}
		break
	}
	return nil, "", EncodingError(name)
}

func lookup(label string) (encoding.Encoding, error) {
	web, name := charset.Lookup(label)
	if label == "" || name == "utf-8" {
		return encoding.Nop, nil // the UTF-8 decoder would hide bad bytes
	}
	if web != nil {
		return web, nil
	}
	if registered, _ := ianaindex.IANA.Encoding(label); registered != nil {
		return registered, nil
	}
	return nil, fmt.Errorf("%q is not an encoding; use a name such as utf-8, windows-1252 or windows-1251", label)
}
