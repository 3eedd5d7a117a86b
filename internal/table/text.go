package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text is a file's content as UTF-8.
type Text struct {
	io.Reader
	source *io.SectionReader
}

// Progress says how much of the file has been read, from 0 to 1.
func (t Text) Progress() float64 {
	at, _ := t.source.Seek(0, io.SeekCurrent)
	return float64(at) / float64(max(t.source.Size(), 1))
}

// Text reads the file from its start. The first call checks the whole file, so that a fault is
// reported before any of the text is used.
func (f *File) Text() (Text, error) {
	if f.encoding == nil {
		named, err := lookup(f.label)
		if err != nil {
			return Text{}, err
		}
		// A name only says which code page is meant. One serves a whole folder, and must not garble the Unicode files in it.
		found, name, _ := charset.DetermineEncoding(firstAccent(f.Bytes()), "")
		if f.label != "" && name != "utf-8" {
			found = named
		}
		_, err = io.Copy(textCheck{}, transform.NewReader(decode(f.Bytes(), found), encoding.UTF8Validator))
		if errors.Is(err, encoding.ErrInvalidUTF8) {
			err = EncodingError(f.Name)
		}
		if err != nil {
			return Text{}, err
		}
		f.encoding = found
	}
	source := f.Bytes()
	return Text{decode(source, f.encoding), source}, nil
}

// firstAccent returns the first bytes that are not ASCII, since the library looks at only a kilobyte.
// It also ignores the last letter that it is given, hence the added line end.
func firstAccent(r io.Reader) []byte {
	in := bufio.NewReader(io.MultiReader(r, strings.NewReader("\n")))
	for b, err := in.ReadByte(); err == nil && b < utf8.RuneSelf; b, err = in.ReadByte() {
		continue
	}
	_ = in.UnreadByte() // a failed read is met again when the file is checked
	sample, _ := in.Peek(16)
	return sample
}

// Decode reads a stream in the named encoding, or else as UTF-8, which the caller must check.
func Decode(r io.Reader, label string) (io.Reader, error) {
	named, err := lookup(label)
	if err != nil {
		return nil, err
	}
	return decode(r, named), nil
}

func decode(r io.Reader, e encoding.Encoding) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(e.NewDecoder()))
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

// wideLetter is how unmarked UTF-16 and binary data look, even when they pass for UTF-8.
// Zero bytes that only pad a value do not match.
var wideLetter = regexp.MustCompile(`\x00[^\x00,;|\t\n]\x00`)

// textCheck discards text, and fails on binary data.
type textCheck struct{}

func (textCheck) Write(p []byte) (int, error) {
	if bytes.IndexByte(p, 0) >= 0 && wideLetter.Match(p) {
		return 0, encoding.ErrInvalidUTF8
	}
	return len(p), nil
}
