package table

import (
	"archive/zip"
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

type sheet struct {
	name string
	part *zip.File
}

type (
	sheetRow struct {
		Number int         `xml:"r,attr"`
		Cells  []sheetCell `xml:"c"`
	}
	sheetCell struct {
		Place  string   `xml:"r,attr"`
		Style  int      `xml:"s,attr"`
		Type   string   `xml:"t,attr"`
		Value  string   `xml:"v"` // of a formula, its last result
		Inline richText `xml:"is"`
	}
	richText struct {
		Plain string   `xml:"t"`
		Runs  []string `xml:"r>t"`
	}
)

func (t richText) String() string { return unescaped(t.Plain + strings.Join(t.Runs, "")) }

// escapes is how Excel spells the UTF-16 units that XML cannot hold.
var escapes = regexp.MustCompile(`(?:_x[[:xdigit:]]{4}_)+`)

func unescaped(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(run[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

func (b *workbook) rows(s sheet, name string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		var number int
		var fault error
		err := eachElement(s.part, "row", func(stored sheetRow, done float64) bool {
			number = max(stored.Number, number+1) // the number is optional
			row := Row{Number: number, Progress: done}
			row.Cells, fault = b.cells(stored)
			return fault == nil && yield(row, nil)
		})
		if err := cmp.Or(fault, err); err != nil {
			yield(Row{}, workbookError(name, err))
		}
	}
}

func (b *workbook) cells(row sheetRow) (cells []string, err error) {
	column := 0
	for _, cell := range row.Cells {
		if column++; cell.Place != "" {
			if column, _, err = excelize.CellNameToCoordinates(cell.Place); err != nil {
				return nil, err
			}
		}
		value, err := b.value(cell)
		if err != nil {
			return nil, fmt.Errorf("cell %s: %w", cell.Place, err)
		}
		if value != "" {
			cells = append(cells, make([]string, max(0, column-len(cells)))...)
			cells[column-1] = value
		}
	}
	return cells, nil
}

func (b *workbook) value(cell sheetCell) (string, error) {
	switch {
	case cell.Value == "":
		return cell.Inline.String(), nil
	case cell.Type == "s":
		return b.shared.at(cell.Value)
	case cell.Type == "b":
		return strings.ToUpper(strconv.FormatBool(cell.Value == "1" || cell.Value == "true")), nil
	case cell.Type == "" || cell.Type == "n":
		return b.formats.show(cell.Value, cell.Style)
	}
	return unescaped(cell.Value), nil
}
