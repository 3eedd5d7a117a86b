package exchange

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"icdesk/internal/report"
)

const (
	sheetName   = "Reports"
	columnWidth = 18
)

// sheetWriter fills a sheet in memory: excelize's streaming writer would leave text in a temporary file.
type sheetWriter struct {
	book   *excelize.File
	header []string
	// columns lists, for each cell of a report, its own column and then those that continue it.
	columns [][]int
}

func writeXLSX(w io.Writer, reports iter.Seq2[report.Report, error], o WriteOptions) error {
	s := sheetWriter{book: excelize.NewFile(), header: exportHeader(o)}
	defer s.book.Close()
	if err := s.book.SetSheetName(s.book.GetSheetName(0), sheetName); err != nil {
		return err
	}
	for i := range s.header {
		s.columns = append(s.columns, []int{i + 1})
	}
	row := 1
	if err := each(reports, func(r report.Report) error {
		if row++; row > excelize.TotalRows {
			return fmt.Errorf("an Excel sheet holds %d reports at most; export as CSV or JSON Lines", excelize.TotalRows-1)
		}
		return s.writeRow(row, exportCells(r, o))
	}); err != nil {
		return err
	}
	if err := s.writeHeader(); err != nil {
		return err
	}
	return s.book.Write(w)
}

// writeRow stores every cell as a string, which Excel never takes for a formula, a number or a date.
func (s *sheetWriter) writeRow(row int, cells []string) error {
	for i, cell := range cells {
		for n, piece := range cellPieces(cell) {
			if n == len(s.columns[i]) {
				s.header = append(s.header, s.header[i]+continued)
				s.columns[i] = append(s.columns[i], len(s.header))
			}
			name, err := excelize.CoordinatesToCellName(s.columns[i][n], row)
			if err != nil {
				return err
			}
			if err := s.book.SetCellStr(sheetName, name, piece); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *sheetWriter) writeHeader() error {
	bold, err := s.book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	last, _ := excelize.ColumnNumberToName(len(s.header))
	return errors.Join(
		s.book.SetSheetRow(sheetName, "A1", &s.header),
		s.book.SetRowStyle(sheetName, 1, 1, bold),
		s.book.SetColWidth(sheetName, "A", last, columnWidth),
		s.book.SetPanes(sheetName, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
	)
}

// cellPieces cuts a value to the size of Excel's cells, and spells what XML cannot hold as Excel does.
func cellPieces(value string) []string {
	var pieces []string
	var piece strings.Builder
	units := 0
	for at, r := range value {
		written, size := string(r), utf16.RuneLen(r)
		if r < ' ' && r != '\n' && r != '\t' || r == 0xFFFE || r == 0xFFFF || strings.HasPrefix(value[at:], "_x") {
			written = fmt.Sprintf("_x%04X_", r)
			size = len(written)
		}
		if units+size > excelize.TotalCellChars {
			pieces, units = append(pieces, piece.String()), 0
			piece.Reset()
		}
		piece.WriteString(written)
		units += size
	}
	if units > 0 {
		pieces = append(pieces, piece.String())
	}
	return pieces
}
