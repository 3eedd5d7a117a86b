package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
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

// Text reads the file from its start. The first call checks the whole file, so that a wrong
// encoding is reported before any of the text is used.
func (f *File) Text() (Text, error) {
	if f.encoding == nil {
		chosen, err := f.chooseEncoding()
		if err != nil {
			return Text{}, err
		}
		_, err = io.Copy(refuseWide{}, transform.NewReader(decode(f.Bytes(), chosen), encoding.UTF8Validator))
		if errors.Is(err, encoding.ErrInvalidUTF8) {
			err = EncodingError(f.Name)
		}
		if err != nil {
			return Text{}, err
		}
		f.encoding = chosen
	}
	source := f.Bytes()
	return Text{decode(source, f.encoding), source}, nil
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

// garbled matches what other code pages, and damaged UTF-8, look like when read as Windows-1252.
var garbled = regexp.MustCompile(`[À-ÿ]{4}|[ÃÂ][\x{A0}-¿]|â€|[\x{80}-\x{9F}\x{FFFD}]|\pL[‚„†‡ˆ‰ŠŽŸ¡¢£¤¥§¨]\p{Ll}`)

// chooseEncoding leaves the choice to charset.DetermineEncoding. That looks at one kilobyte only,
// so it is shown the kilobyte where plain ASCII, which reads the same either way, ends.
func (f *File) chooseEncoding() (encoding.Encoding, error) {
	if f.label != "" {
		return lookup(f.label)
	}
	sample, before, err := afterASCII(f.Bytes())
	if err != nil || len(sample) == 0 {
		return encoding.Nop, err
	}
	// No HTML inside a report may name the encoding, and a last accent must not look cut off.
	sample = append(bytes.ReplaceAll(sample, []byte("<"), []byte(" ")), '\n')
	chosen, name, marked := charset.DetermineEncoding(sample, "")
	if marked || name == "utf-8" {
		return encoding.Nop, nil
	}
	if text, _ := chosen.NewDecoder().Bytes(slices.Insert(sample, 0, before)); garbled.Match(text) {
		return nil, EncodingError(f.Name)
	}
	return chosen, nil
}

// afterASCII returns the bytes from the first that is not ASCII, and the byte before them.
func afterASCII(r io.Reader) (sample []byte, before byte, err error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	for {
		block, err := buffered.Peek(buffered.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, 0, err
		}
		at := slices.IndexFunc(block, func(b byte) bool { return b >= utf8.RuneSelf })
		if at == 0 || len(block) == 0 {
			return block, before, nil
		}
		if at < 0 {
			at = len(block)
		}
		before = block[at-1]
		_, _ = buffered.Discard(at)
	}
}

// wideLetter is how unmarked UTF-16 and binary data look, even when they pass for UTF-8.
// Zero bytes that only pad a value do not match.
var wideLetter = regexp.MustCompile(`\x00[^\x00,;|\t\n]\x00`)

// refuseWide discards text, and fails on a wideLetter.
type refuseWide struct{}

func (refuseWide) Write(p []byte) (int, error) {
	if bytes.IndexByte(p, 0) >= 0 && wideLetter.Match(p) {
		return 0, encoding.ErrInvalidUTF8
	}
	return len(p), nil
}
