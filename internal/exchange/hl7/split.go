// Package hl7 reads the syntax of HL7 version 2: messages, segments, fields and escapes.
package hl7

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
)

// MaxBytes is the longest message, with the documents in it.
const MaxBytes = 40 << 20

// ErrLong ends a file at a message that is past the limit.
var ErrLong = fmt.Errorf("a message is longer than %d MB, the limit", MaxBytes>>20)

// header is a segment's name and then the delimiters that it declares.
var header = regexp.MustCompile(`(?:^|[\r\n\x0b])(MSH|FHS|BHS)[|!#$%*;@^][[:punct:]]{3}`)

// Find returns where the first message or batch starts, or -1.
func Find(text []byte) int {
	if !bytes.Contains(text, []byte("MSH")) && !bytes.Contains(text, []byte("FHS")) && !bytes.Contains(text, []byte("BHS")) { // far quicker than the pattern
		return -1
	}
	if match := header.FindSubmatchIndex(text); match != nil {
		return match[2]
	}
	return -1
}

// Split streams the messages of a file, with a line feed after each segment. It drops batch wrappers,
// MLLP frames and whatever else stands between messages. A message is valid until the next is read.
func Split(r io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		lines := bufio.NewScanner(r)
		lines.Buffer(make([]byte, 16<<10), MaxBytes)
		lines.Split(lineSplitter())
		var message []byte
		for lines.Scan() {
			// Joining files leaves byte-order marks, and examples copied from a guide spell out their line ends.
			line := bytes.TrimSuffix(bytes.TrimLeft(lines.Bytes(), "\uFEFF\x1a"), []byte("<CR>"))
			starts := bytes.HasPrefix(line, []byte("MSH")) && Find(line[:min(len(line), 8)]) == 0
			if len(message) > 0 && (starts || endsMessage(line, message[3])) {
				if !yield(message, nil) {
					return
				}
				message = message[:0]
			}
			if len(line) > 0 && (starts || len(message) > 0) {
				if message = append(append(message, line...), '\n'); len(message) > MaxBytes {
					yield(nil, ErrLong)
					return
				}
			}
		}
		switch err := lines.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			yield(nil, ErrLong)
		case err != nil:
			yield(nil, err)
		case len(message) > 0:
			yield(message, nil)
		}
	}
}

const frameStart, frameEnd = '\x0b', '\x1c'

// lineSplitter gives the end of a frame a line of its own.
func lineSplitter() bufio.SplitFunc {
	searched := 0 // a long line arrives in many pieces
	return func(data []byte, atEOF bool) (int, []byte, error) {
		from := searched
		searched = 0
		for i := from; i < len(data); i++ {
			switch b := data[i]; {
			case b >= ' ':
			case b == frameEnd:
				return max(i, 1), data[:max(i, 1)], nil
			case b == '\r', b == '\n', b == frameStart:
				return i + 1, data[:i], nil
			}
		}
		if atEOF && len(data) > 0 {
			return len(data), data, nil
		}
		searched = len(data)
		return 0, nil, nil
	}
}

func endsMessage(line []byte, separator byte) bool {
	if len(line) == 3 || len(line) > 3 && line[3] == separator {
		switch string(line[:3]) {
		case "FHS", "BHS", "BTS", "FTS":
			return true
		}
	}
	return len(line) == 1 && line[0] == frameEnd
}
