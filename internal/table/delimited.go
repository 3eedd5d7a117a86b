package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

const (
	separators  = ",;\t|"
	noSeparator = '\x1f' // for a table of one column, whose commas are all text
	maxRowBytes = 32 << 20
)

var errLongRow = fmt.Errorf("it is longer than %d MB; look for a quotation mark that is never closed", maxRowBytes>>20)

// delimited takes the separator that gives the best header.
func (f *File) delimited(score Score) ([]Table, error) {
	if _, err := f.Text(); err != nil {
		return nil, err
	}
	var best Table
	var fault error
	for _, separator := range separators {
		// Under a wrong separator quotes go wrong too. Under the right one, Rows meets the fault again.
		candidate, err := findHeader(f.Name, f.records(separator), score)
		fault = err
		if candidate.beats(best) {
			best = candidate
		}
	}
	switch len(best.Header) {
	case 0:
		return nil, fault
	case 1:
		best, _ = findHeader(f.Name, f.records(noSeparator), score)
	}
	return []Table{best}, nil
}

func (f *File) records(separator rune) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		text, err := f.Text()
		if err != nil {
			yield(Row{}, err)
			return
		}
		raw := &tap{source: withLineFeeds(text)}
		reader := newCSVReader(raw, separator)
		for number, offset := 0, int64(0); ; {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			withEmptyLines := raw.unparsed.Next(int(reader.InputOffset() - offset))
			offset = reader.InputOffset()
			written := bytes.TrimLeft(withEmptyLines, "\r\n")
			number += 1 + bytes.Count(withEmptyLines[:len(withEmptyLines)-len(written)], []byte("\n"))
			row, err := mend(cells, err, written, separator)
			if err != nil {
				yield(Row{}, fmt.Errorf("%s, row %d: %w", f.Name, number, err))
				return
			}
			row.Number, row.Progress = number, text.Progress()
			for i, cell := range row.Cells {
				row.Cells[i] = plainCell(cell)
			}
			if !yield(row, nil) {
				return
			}
		}
	}
}

// mend looks again at a row as it was written, where encoding/csv is stricter than spreadsheets or loses something.
func mend(cells []string, err error, written []byte, separator rune) (Row, error) {
	line := bytes.TrimRight(written, "\r\n")
	switch {
	case errors.Is(err, csv.ErrBareQuote): // as in: 5" nail. Or a space stands before a quoted cell.
		reader := newCSVReader(bytes.NewReader(line), separator)
		reader.LazyQuotes, reader.TrimLeadingSpace = true, separator != '\t'
		cells, err = reader.Read()
	case errors.Is(err, csv.ErrQuote) && bytes.Contains(line, []byte("\n")):
		return Row{}, errors.New("a quotation mark is not closed, so the rows after it cannot be told apart; close it, and double any inside the text")
	case errors.Is(err, csv.ErrQuote) && separator == '\t': // many programs never quote between tabs
		return Row{Cells: strings.Split(string(line), "\t")}, nil
	case errors.Is(err, csv.ErrQuote):
		return Row{
			Broken:  errors.New("a quotation mark is out of place; put quotes around the whole cell, and double any inside it"),
			Written: strings.Split(string(line), string(separator)),
		}, nil
	case err == nil && string(written[len(line):]) == "\n" && bytes.Contains(line, []byte("\r\n")):
		// Rows end in LF here, so CR LF belongs to the text, and evidence offsets count it. The reader drops one CR.
		cells, err = newCSVReader(bytes.NewReader(bytes.ReplaceAll(line, []byte("\r\n"), []byte("\r\r\n"))), separator).Read()
	}
	return Row{Cells: cells}, err
}

func newCSVReader(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord = separator, -1
	return reader
}

// withLineFeeds mends the line ends of Excel's "CSV (Macintosh)", which are bare carriage returns.
func withLineFeeds(r io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(r, 64<<10)
	head, _ := buffered.Peek(buffered.Size())
	if at := bytes.IndexAny(head, "\r\n"); at < 0 || bytes.HasPrefix(bytes.TrimLeft(head[at:], "\r"), []byte("\n")) {
		return buffered
	}
	return transform.NewReader(buffered, runes.Map(func(r rune) rune {
		if r == '\r' {
			return '\n'
		}
		return r
	}))
}

// tap keeps what the CSV reader has taken in until it is accounted for, and bounds it.
type tap struct {
	source   io.Reader
	unparsed bytes.Buffer
}

func (t *tap) Read(p []byte) (int, error) {
	if t.unparsed.Len() > maxRowBytes {
		return 0, errLongRow
	}
	n, err := t.source.Read(p)
	t.unparsed.Write(p[:n])
	return n, err
}

// SafeCell puts an apostrophe before a CSV cell that a spreadsheet would run as a formula.
// Reading the table takes it off again.
func SafeCell(cell string) string {
	if looksLikeFormula(cell) || strings.HasPrefix(cell, "'") && keptZeros.MatchString(cell) {
		return "'" + cell
	}
	return cell
}

func plainCell(cell string) string {
	switch {
	case strings.HasPrefix(cell, `="`) && textFormula.MatchString(cell):
		return cell[2 : len(cell)-1]
	case strings.HasPrefix(cell, "'") && (looksLikeFormula(cell) || keptZeros.MatchString(cell)):
		return cell[1:]
	}
	return cell
}

// These are the two ways in which exports keep a spreadsheet from dropping leading zeros: ="0041" and '0041.
var (
	textFormula = regexp.MustCompile(`^="[^"]*"$`)
	keptZeros   = regexp.MustCompile(`^'+0\d*$`)
)

// looksLikeFormula sees past apostrophes, so that a text's own apostrophe survives the round trip.
func looksLikeFormula(cell string) bool {
	cell = strings.TrimLeftFunc(cell, func(r rune) bool { return r == '\'' || unicode.IsSpace(r) })
	return cell != "" && strings.IndexByte("=+-@", cell[0]) >= 0
}
