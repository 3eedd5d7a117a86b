package results

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"

	"icdesk/internal/table"
)

// WriteCSV writes all tables as one, a figure to a line, which is the shape that pivot tables take.
func (p Page) WriteCSV(w io.Writer) error {
	lines := [][]string{{"\uFEFFtable", "method", "name", "title", "column", "value", "low", "high"}}
	for _, note := range slices.Concat(p.Warnings, p.Notes) {
		lines = append(lines, []string{"Notes", "", "", table.SafeCell(note), "", "", "", ""})
	}
	number := func(value float64, given bool) string {
		if !given {
			return ""
		}
		return strconv.FormatFloat(math.Round(value*1e4)/1e4, 'f', -1, 64)
	}
	for _, t := range p.Tables {
		for _, row := range t.Rows {
			for i, c := range row.Cells {
				line := []string{t.Name, t.Method, row.Name, row.Title, t.Columns[i]}
				for j, text := range line {
					line[j] = table.SafeCell(text)
				}
				bounded := c.Interval() != ""
				lines = append(lines, append(line, number(c.Value, c.Form != Blank), number(c.Low, bounded), number(c.High, bounded)))
			}
		}
	}
	return csv.NewWriter(w).WriteAll(lines)
}
