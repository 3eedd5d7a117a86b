package table

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// headRows is how many rows are searched for the header.
const headRows = 100

// Row is one row of a table.
type Row struct {
	Number   int // as a spreadsheet shows it
	Cells    []string
	Broken   error    // the cells cannot be trusted; later rows can
	Written  []string // all of a broken row's cells, for someone to mend
	Progress float64  // through the table, from 0 to 1
}

// Table is a CSV file or one sheet of a workbook.
type Table struct {
	Name   string // such as `week.xlsx, sheet "March"`
	Header []string
	Score  int   // the header's
	Sample []Row // the first rows below the header
	header int   // the header's row number
	rows   iter.Seq2[Row, error]
}

// Score rates a row as a header. Zero means that it has no name that the caller knows.
type Score func(cells []string) int

// Tables returns the tables in the file that are not empty. The header of each is the row that
// scores best, or else the first of the widest; whatever stands above it is a title.
func (f *File) Tables(score Score) ([]Table, error) {
	if f.IsWorkbook() {
		return f.sheets(score)
	}
	return f.delimited(score)
}

// findHeader returns a table with no header if there are no rows.
func findHeader(name string, rows iter.Seq2[Row, error], score Score) (Table, error) {
	best := Table{Name: name, rows: rows}
	seen := 0
	for row, err := range rows {
		if err != nil {
			return best, err
		}
		cells := withoutBlankEnd(row.Cells)
		if len(cells) == 0 {
			continue
		}
		candidate := Table{Name: name, Header: cells, Score: score(cells), header: row.Number, rows: rows}
		if candidate.beats(best) {
			best = candidate
		} else {
			best.Sample = append(best.Sample, best.fit(row))
		}
		if seen++; seen == headRows {
			break
		}
	}
	return best, nil
}

func (t Table) beats(other Table) bool {
	return t.Score > other.Score || other.Score == 0 && len(t.Header) > len(other.Header)
}

// Rows reads the rows below the header, each as wide as the header. It leaves out empty rows and
// repeats of the header. An error ends the sequence. It may be called again.
func (t Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for row, err := range t.rows {
			if err != nil {
				yield(Row{}, err)
				return
			}
			cells := withoutBlankEnd(row.Cells)
			filler := row.Broken == nil && (len(cells) == 0 || slices.Equal(cells, t.Header))
			if row.Number > t.header && !filler && !yield(t.fit(row), nil) {
				return
			}
		}
	}
}

// Where names a row for a message.
func (t Table) Where(row int) string { return fmt.Sprintf("%s, row %d", t.Name, row) }

func (t Table) fit(row Row) Row {
	if filled := len(withoutBlankEnd(row.Cells)); filled > len(t.Header) && row.Broken == nil {
		row.Broken = fmt.Errorf("it has %d cells and the header has %d; name every column, and put quotes around text that holds the separator", filled, len(t.Header))
	}
	if row.Broken != nil && row.Written == nil {
		row.Written = row.Cells
	}
	cells := make([]string, len(t.Header))
	copy(cells, row.Cells)
	row.Cells = cells
	return row
}

func withoutBlankEnd(cells []string) []string {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// Fold reduces a name to its letters and digits, in lower case, of the usual width and without accents,
// so that "Report ID", "report_id" and "ReportId" are one name.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) || unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(width.Fold.String(name)))
}
