package table

import (
	"archive/zip"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	isoDateFormat   = "yyyy-mm-dd"
	generalFormat   = 0
	noFormat        = -1 // excelize then returns the value as stored
	shortDateFormat = 14 // the built-in formats 14 to 17 are dates
	lastDateFormat  = 17
)

// formatLiterals matches the parts of a number format that are shown as they stand.
var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|\\.`)

// IsWorkbook reports whether the file is an Excel workbook, whatever its name.
func (f *File) IsWorkbook() bool {
	archive, err := zip.NewReader(f.content, f.size)
	return err == nil && slices.ContainsFunc(archive.File, func(part *zip.File) bool { return part.Name == "xl/workbook.xml" })
}

func (f *File) sheets(score Score) ([]Table, error) {
	// With equal limits excelize never unpacks to a temporary file, which would leave report text on disk.
	book, err := excelize.OpenReader(f.Bytes(), excelize.Options{
		UnzipSizeLimit: maxInMemoryBytes, UnzipXMLSizeLimit: maxInMemoryBytes, ShortDatePattern: isoDateFormat,
	})
	if err != nil {
		return nil, fmt.Errorf("%s is damaged, or larger than %d MB unzipped; save it again, or as CSV (%w)", f.Name, maxInMemoryBytes>>20, err)
	}
	showExactValues(book)
	sheets := slices.DeleteFunc(book.GetSheetList(), func(sheet string) bool {
		visible, _ := book.GetSheetVisible(sheet)
		return !visible
	})
	var tables []Table
	for i, sheet := range sheets {
		name := f.Name
		if len(sheets) > 1 {
			name = fmt.Sprintf("%s, sheet %q", f.Name, sheet)
		}
		last := lastRow(book, sheet)
		progress := func(row int) float64 { return (float64(i) + float64(row)/float64(last)) / float64(len(sheets)) }
		found, err := findHeader(name, sheetRows(book, sheet, progress), score)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if found.Header != nil {
			tables = append(tables, found)
		}
	}
	return tables, nil
}

// showExactValues replaces the formats that blur what a cell holds: 03/04/26 for a day, 1.2E+14 for an id.
func showExactValues(book *excelize.File) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return
	}
	if custom := book.Styles.NumFmts; custom != nil {
		for _, format := range custom.NumFmt {
			if strings.ContainsAny(formatLiterals.ReplaceAllString(format.FormatCode, ""), "yYdD") {
				format.FormatCode, format.FormatCode16 = isoDateFormat, ""
			}
		}
	}
	for i, style := range book.Styles.CellXfs.Xf {
		switch id := style.NumFmtID; {
		case id == nil, *id == generalFormat:
			book.Styles.CellXfs.Xf[i].NumFmtID = new(noFormat)
		case *id > shortDateFormat && *id <= lastDateFormat:
			*id = shortDateFormat
		}
	}
}

// lastRow counts, because the size that a sheet declares is often wrong.
func lastRow(book *excelize.File, sheet string) int {
	last := 0
	if rows, err := book.Rows(sheet); err == nil {
		defer rows.Close()
		for rows.Next() {
			last++
		}
	}
	return last
}

func sheetRows(book *excelize.File, sheet string, progress func(row int) float64) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		rows, err := book.Rows(sheet)
		if err != nil {
			yield(Row{}, err)
			return
		}
		defer rows.Close()
		for number := 1; rows.Next(); number++ {
			cells, err := rows.Columns()
			if !yield(Row{Number: number, Cells: cells, Progress: progress(number)}, err) || err != nil {
				return
			}
		}
		if err := rows.Error(); err != nil {
			yield(Row{}, err)
		}
	}
}
