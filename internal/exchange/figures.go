package exchange

import (
	"encoding/csv"
	"errors"
	"io"
	"strconv"

	"icdesk/internal/table"

	"github.com/xuri/excelize/v2"
)

// Figures is a table of counts.
type Figures struct {
	Name     string // short enough to name a sheet
	Subject  string // what a row stands for
	Measures []string
	Rows     []FigureRow
}

// FigureRow is one subject, with a count for each measure.
type FigureRow struct {
	Name, Title string
	Counts      []int
}

// WriteFiguresCSV writes all tables as one, a count to a line, which is the shape that pivot tables take.
func WriteFiguresCSV(w io.Writer, tables []Figures) error {
	lines := [][]string{{byteOrderMark + "table", "name", "title", "measure", "count"}}
	for _, t := range tables {
		for _, row := range t.Rows {
			for i, n := range row.Counts {
				lines = append(lines, []string{t.Name, table.SafeCell(row.Name), table.SafeCell(row.Title), t.Measures[i], strconv.Itoa(n)})
			}
		}
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// WriteFiguresXLSX writes a sheet for each table, with names as text and counts as numbers.
func WriteFiguresXLSX(w io.Writer, tables []Figures) error {
	book := excelize.NewFile()
	defer book.Close()
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	errs := []error{err, book.SetSheetName(book.GetSheetName(0), tables[0].Name)}
	for _, t := range tables {
		_, err := book.NewSheet(t.Name)
		errs = append(errs, err, book.SetRowStyle(t.Name, 1, 1, bold), book.SetColWidth(t.Name, "A", "F", columnWidth))
		header := append(append([]string{t.Subject}, t.Measures...), "title")
		errs = append(errs, book.SetSheetRow(t.Name, "A1", &header))
		for i, row := range t.Rows {
			line := strconv.Itoa(i + 2)
			errs = append(errs, book.SetSheetRow(t.Name, "B"+line, &row.Counts))
			for column, text := range map[int]string{1: row.Name, len(header): row.Title} {
				if pieces := cellPieces(text); len(pieces) > 0 {
					letter, _ := excelize.ColumnNumberToName(column)
					errs = append(errs, book.SetCellStr(t.Name, letter+line, pieces[0]))
				}
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return book.Write(w)
}
