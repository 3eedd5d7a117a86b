package exchange

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"icdesk/internal/report"
)

const (
	sheetName   = "Reports"
	sheetPart   = "xl/worksheets/sheet1.xml"
	rowsEnd     = "</sheetData>"
	columnWidth = 18
)

// sheetWriter streams rows into a workbook that excelize made. Its own streaming writer would leave text in a temporary file.
type sheetWriter struct {
	header []string
	// columns lists, for each cell of a report, its own column and then those that continue it.
	columns [][]int
	rows    int
}

// writeXLSX reads the reports twice, since the header must name the columns that long values run on in.
func writeXLSX(w io.Writer, reports iter.Seq2[report.Report, error], o WriteOptions) error {
	s := sheetWriter{header: exportHeader(o), rows: 1}
	for i := range s.header {
		s.columns = append(s.columns, []int{i})
	}
	if err := writeEach(reports, func(r report.Report) error { return s.makeRoom(exportCells(r, o)) }); err != nil {
		return err
	}
	frame, err := s.emptyWorkbook()
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.BestSpeed) })
	for _, part := range frame.File {
		if part.Name != sheetPart {
			err = errors.Join(err, archive.Copy(part))
		}
	}
	empty, readErr := fs.ReadFile(frame, sheetPart)
	sheet, createErr := archive.Create(sheetPart)
	if err := errors.Join(err, readErr, createErr); err != nil {
		return err
	}
	head, tail, _ := strings.Cut(string(empty), rowsEnd)
	out, row := bufio.NewWriter(sheet), 1 // it keeps the first error
	_, _ = out.WriteString(head)
	if err := writeEach(reports, func(r report.Report) error {
		row++
		return s.writeRow(out, row, exportCells(r, o))
	}); err != nil {
		return err
	}
	_, _ = out.WriteString(rowsEnd + tail)
	return errors.Join(out.Flush(), archive.Close())
}

func (s *sheetWriter) makeRoom(cells []string) error {
	if s.rows++; s.rows > excelize.TotalRows {
		return fmt.Errorf("an Excel sheet holds %d reports at most; export as CSV or JSON Lines", excelize.TotalRows-1)
	}
	for i, cell := range cells {
		if len(cell)*len("_x0000_") <= excelize.TotalCellChars {
			continue
		}
		for pieces := len(cellPieces(cell)); len(s.columns[i]) < pieces; {
			s.columns[i] = append(s.columns[i], len(s.header))
			s.header = append(s.header, s.header[i]+continued)
		}
	}
	return nil
}

// writeRow stores every cell as a string, which Excel never takes for a formula, a number or a date.
func (s *sheetWriter) writeRow(out *bufio.Writer, row int, cells []string) error {
	values := make([]string, len(s.header))
	for i, cell := range cells {
		for n, piece := range cellPieces(cell) {
			values[s.columns[i][n]] = piece
		}
	}
	fmt.Fprintf(out, `<row r="%d">`, row)
	for i, value := range values {
		if name, _ := excelize.CoordinatesToCellName(i+1, row); value != "" {
			fmt.Fprintf(out, `<c r="%s" t="inlineStr"><is><t xml:space="preserve">`, name)
			_ = xml.EscapeText(out, []byte(value))
			_, _ = out.WriteString("</t></is></c>")
		}
	}
	_, err := out.WriteString("</row>")
	return err
}

func (s *sheetWriter) emptyWorkbook() (*zip.Reader, error) {
	book := excelize.NewFile()
	defer book.Close()
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	last, _ := excelize.ColumnNumberToName(len(s.header))
	var saved bytes.Buffer
	if err := errors.Join(err,
		book.SetSheetName(book.GetSheetName(0), sheetName),
		book.SetSheetRow(sheetName, "A1", &s.header),
		book.SetRowStyle(sheetName, 1, 1, bold),
		book.SetColWidth(sheetName, "A", last, columnWidth),
		book.SetPanes(sheetName, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		book.SetSheetDimension(sheetName, fmt.Sprintf("A1:%s%d", last, s.rows)),
		book.Write(&saved),
	); err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(saved.Bytes()), int64(saved.Len()))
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
