package table

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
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

// Text reads the file from its start. What is not Unicode is in the code page that the user named, or
// else in Windows-1252. The first call checks the whole file, so that a fault is reported before any of the text is used.
func (f *File) Text() (Text, error) {
	if f.encoding == nil {
		named, err := lookup(cmp.Or(f.label, "windows-1252"))
		if err != nil {
			return Text{}, err
		}
		// One name serves a whole folder, and must not garble the Unicode files in it.
		if err = f.readAs(encoding.Nop, false); err != nil {
			err = f.readAs(named, f.label == "")
		}
		if err != nil {
			return Text{}, err
		}
	}
	source := f.Bytes()
	return Text{decode(source, f.encoding), source}, nil
}

// readAs gives the file an encoding, if all of it is text in that.
func (f *File) readAs(e encoding.Encoding, assumed bool) error {
	_, err := io.Copy(textCheck{assumed}, transform.NewReader(decode(f.Bytes(), e), encoding.UTF8Validator))
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return EncodingError(f.Name)
	}
	if err == nil {
		f.encoding = e
	}
	return err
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

// garbled matches what other code pages, and UTF-8, look like when read as Windows-1252.
var garbled = regexp.MustCompile(`[À-ÿ]{4}|[ÃÂ][\x{A0}-¿]|â€|[\x{80}-\x{9F}\x{FFFD}]|\pL[‚„†‡ˆ‰ŠŽŸ¡¢£¤¥§¨]\p{Ll}`)

// textCheck discards text, and fails on what must not be stored. Unicode, or a code page that the user named, is never garbled.
type textCheck struct{ assumed bool }

func (c textCheck) Write(p []byte) (int, error) {
	if bytes.IndexByte(p, 0) >= 0 && wideLetter.Match(p) {
		return 0, encoding.ErrInvalidUTF8
	}
	if c.assumed {
		for word := range bytes.SplitSeq(bytes.ToValidUTF8(p, nil), []byte(" ")) { // a write may end inside a letter
			if utf8.RuneCount(word) < len(word) && garbled.Match(word) {
				return 0, encoding.ErrInvalidUTF8
			}
		}
	}
	return len(p), nil
}
