package exchange

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"unicode/utf8"

	"icdesk/internal/report"
	"icdesk/internal/table"
)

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
	sexes := sexLettersFor(string(sexField), nil)
	err := eachLine(text, func(number int, line []byte, tooLong error) bool {
		row := Row{Where: fmt.Sprintf("%s, line %d", name, number), Refused: tooLong}
		if tooLong == nil {
			row.Report, row.Refused = parseLine(line, o, sexes)
			row.Original.Line = string(line)
		}
		return emit(row, number, line)
	})
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// notANumber finds the NaN that Python writes for a missing value, and the strings in which it is only a word.
var notANumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN`)

func withoutNaN(line []byte) []byte {
	if !bytes.Contains(line, []byte("NaN")) {
		return line
	}
	return notANumber.ReplaceAllFunc(line, func(found []byte) []byte {
		if found[0] == '"' {
			return found
		}
		return []byte("null")
	})
}

func parseLine(line []byte, o Options, sexes sexLetters) (report.Report, error) {
	if !utf8.Valid(line) {
		return report.Report{}, table.EncodingError("it")
	}
	line = withoutNaN(line)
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
