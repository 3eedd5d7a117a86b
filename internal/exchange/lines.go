package exchange

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"icdesk/internal/report"
)

// maxLineBytes leaves room for the longest text with every character escaped.
const maxLineBytes = 8 * report.MaxTextBytes

var errLongLine = fmt.Errorf("it is longer than %d MB; the limit for one report's text is %d MB", maxLineBytes>>20, report.MaxTextBytes>>20)

// eachLine visits the lines of JSON Lines or NDJSON that are not blank. A line is valid until the next is read.
func eachLine(text io.Reader, visit func(number int, line []byte, tooLong error) bool) error {
	lines := bufio.NewReaderSize(text, 64<<10)
	var buffer []byte
	for number, last := 1, false; !last; number++ {
		var err, tooLong error
		buffer, err = nextLine(lines, buffer[:0])
		if last = errors.Is(err, io.EOF); err != nil && !last {
			return err
		}
		if len(buffer) > maxLineBytes {
			tooLong = errLongLine
		}
		// Joining files leaves their byte-order marks at the starts of lines.
		if line := bytes.Trim(buffer, " \t\r\n\x1a\uFEFF"); len(line) > 0 && !visit(number, line, tooLong) {
			break
		}
	}
	return nil
}

// nextLine appends one line, and stops keeping it once it is past the limit.
func nextLine(lines *bufio.Reader, line []byte) ([]byte, error) {
	for {
		piece, err := lines.ReadSlice('\n')
		if len(line) <= maxLineBytes {
			line = append(line, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}
