package exchange

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"unicode/utf8"

	"icdesk/internal/report"
	"icdesk/internal/table"
)

// maxLineBytes leaves room for the longest text with every character escaped.
const maxLineBytes = 8 * report.MaxTextBytes

var errLongLine = fmt.Errorf("it is longer than %d MB; the limit for one report's text is %d MB", maxLineBytes>>20, report.MaxTextBytes>>20)

// ReadJSONL reads JSON Lines from a stream, as Read does from a file. A stream has no known length
// or hash, so there is no progress, and a missing id comes from the line's own hash.
func ReadJSONL(r io.Reader, name string, o Options) iter.Seq2[Row, error] {
	return rowsOf(o, func(emit func(Row) bool) error {
		text, err := table.Decode(r, o.Encoding)
		if err != nil {
			return err
		}
		return readLines(text, name, o, func(row Row, number int, line []byte) bool {
			if row.Report.ID == "" {
				hash := sha256.Sum256(line)
				row.Report.ID = madeUpID(hash[:], number)
			}
			return emit(row)
		})
	})
}

func (s source) readJSONL() error {
	text, err := s.file.Text()
	if err != nil {
		return err
	}
	return readLines(text, s.file.Name, s.options, func(row Row, number int, _ []byte) bool {
		return s.emit(row, number, text.Progress())
	})
}

func readLines(text io.Reader, name string, o Options, emit func(row Row, number int, line []byte) bool) error {
	lines := bufio.NewReaderSize(text, 64<<10)
	sexes := sexLettersFor(string(sexField), nil)
	var buffer []byte
	for number, last := 1, false; !last; number++ {
		var err error
		buffer, err = nextLine(lines, buffer[:0])
		if last = errors.Is(err, io.EOF); err != nil && !last {
			return fmt.Errorf("%s: %w", name, err)
		}
		// Joining files leaves their byte-order marks at the starts of lines.
		line := bytes.Trim(buffer, " \t\r\n\x1a\uFEFF")
		if len(line) == 0 {
			continue
		}
		row := Row{Where: fmt.Sprintf("%s, line %d", name, number), Refused: errLongLine}
		if len(buffer) <= maxLineBytes {
			row.Report, row.Refused = parseLine(line, o, sexes)
			row.Original.Line = string(line)
		}
		if !emit(row, number, line) {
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

func parseLine(line []byte, o Options, sexes sexLetters) (report.Report, error) {
	if !utf8.Valid(line) {
		return report.Report{}, table.EncodingError("it")
	}
	var rec record
	var err error
	if o.IgnoreCodes {
		err = json.Unmarshal(line, &uncodedRecord{record: &rec})
	} else {
		err = json.Unmarshal(line, &rec)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return report.Report{ID: rec.ID.trimmed()}, fmt.Errorf(`its field %q holds the wrong kind of value; a report looks like {"id": "R-1", "text": "...", "codes": ["K35.80"]}`, wrong.Field)
	}
	if err != nil {
		return report.Report{}, fmt.Errorf("it is not one whole JSON report (%w)", err)
	}
	return rec.report(o, sexes)
}

// uncodedRecord hides a record's coding, so that no fault in it can refuse the report.
type uncodedRecord struct {
	*record
	Codes      json.RawMessage `json:"codes"`
	Underlying json.RawMessage `json:"underlying"`
	Status     json.RawMessage `json:"status"`
	Evidence   json.RawMessage `json:"evidence"`
	Decisions  json.RawMessage `json:"decisions"`
	Tumours    json.RawMessage `json:"tumours"`
}

func writeJSONL(w io.Writer, reports iter.Seq2[report.Report, error], o WriteOptions) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return writeEach(reports, func(r report.Report) error { return encoder.Encode(newRecord(r, o)) })
}
