package exchange

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"icdesk/internal/table"
)

// reasonHeader is the first column of a file of refused rows, so that cells past the header can stay last.
const reasonHeader = "refused because"

// objectStart takes in the reason of an earlier refusal.
var objectStart = regexp.MustCompile(`^\{?\s*("refused":\s*"(?:[^"\\]|\\.)*",\s*)?`)

// Original is a row as its file has it: a table's cells, or a line of JSON. A document or a message has none.
type Original struct {
	Header, Cells []string
	Line          string
}

// Size is about the memory that it holds.
func (o Original) Size() int {
	size := len(o.Line)
	for _, cell := range o.Cells {
		size += len(cell)
	}
	return size
}

// Ending is that of the file which holds such rows.
func (o Original) Ending() string {
	if o.Line != "" {
		return ".jsonl"
	}
	return ".csv"
}

// Alike reports whether two rows can stand in one file.
func (o Original) Alike(other Original) bool {
	return o.Ending() == other.Ending() && slices.Equal(o.Header, other.Header)
}

// RefusedRow is a row to correct.
type RefusedRow struct {
	Original
	Reason string
}

// WriteRefused writes rows that are Alike, each with its reason, in a form that Read takes again.
// Of rows without an original, only the reasons are written.
func WriteRefused(w io.Writer, rows []RefusedRow) error {
	out := bufio.NewWriter(w) // keeps the first error for Flush
	if rows[0].Line != "" {
		for _, row := range rows {
			reason, _ := json.Marshal(row.Reason)
			rest := objectStart.ReplaceAllString(row.Line, "")
			fmt.Fprintf(out, "{\"refused\": %s, %s\n", reason, rest)
		}
		return out.Flush()
	}
	earlier := 0
	if slices.Index(rows[0].Header, reasonHeader) == 0 {
		earlier = 1
	}
	_, _ = out.WriteString(byteOrderMark)
	writer := csv.NewWriter(out)
	_ = writer.Write(safeCells(append([]string{reasonHeader}, rows[0].Header[earlier:]...)))
	for _, row := range rows {
		_ = writer.Write(safeCells(append([]string{row.Reason}, row.Cells[min(earlier, len(row.Cells)):]...)))
	}
	writer.Flush()
	return out.Flush()
}

// original gives a report's first row what its further rows add, and a date that needs no other to be understood.
func (r *tableReader) original(row table.Row) Original {
	if row.Broken != nil {
		return Original{Header: r.Header, Cells: row.Written}
	}
	cells := slices.Clone(row.Cells)
	if g := r.groups[r.groupKey(row)]; g != nil && g.row == row.Number && g.joined {
		for i, column := range r.codes {
			if cells[column] = ""; i == 0 {
				cells[column] = strings.Join(g.codes, "; ")
			}
		}
		for kind, value := range map[field]string{dateField: g.date, patientField: g.patient} {
			if column, has := r.single[kind]; has {
				cells[column] = value
			}
		}
	}
	if column, has := r.single[dateField]; has {
		if day, err := parseDate(scalar(cells[column]).value(), r.options.DateOrder); err == nil {
			cells[column] = string(day)
		}
	}
	return Original{Header: r.Header, Cells: cells}
}
