package table

import (
	"bytes"
	"errors"
	"io"
	"regexp"

	"golang.org/x/text/encoding"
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
		found, assumed, err := f.expected.choose(f.Name, aroundFirstAccent(f.Bytes()))
		if err != nil {
			return Text{}, err
		}
		_, err = io.Copy(textCheck{}, transform.NewReader(decode(f.Bytes(), found), encoding.UTF8Validator))
		if errors.Is(err, encoding.ErrInvalidUTF8) {
			err = EncodingError(f.Name)
		}
		if err != nil {
			return Text{}, err
		}
		f.encoding, f.Assumed = found, assumed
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
