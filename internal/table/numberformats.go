package table

import (
	"archive/zip"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const isoDateFormat = "yyyy-mm-dd"

var (
	builtInDateFormats = []int{14, 15, 16, 17, 22}
	// formatLiterals matches the parts of a number format that are shown as they stand.
	formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|\\.`)
)

// numberFormats shows a workbook's numbers as its styles say, such as 00042, by way of one cell of a scratch workbook.
type numberFormats struct {
	styleSheet
	scratch *excelize.File
	made    map[int]int // the scratch workbook's style for each format
}

type styleSheet struct {
	Custom []struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	} `xml:"numFmts>numFmt"`
	Styles []struct {
		Format int `xml:"numFmtId,attr"`
	} `xml:"cellXfs>xf"`
}

func readNumberFormats(styles *zip.File, date1904 bool) (*numberFormats, error) {
	f := &numberFormats{scratch: excelize.NewFile(), made: map[int]int{0: 0}}
	err := f.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904})
	if styles != nil {
		err = errors.Join(err, decodePart(styles, &f.styleSheet))
	}
	return f, err
}

func (f *numberFormats) show(number string, style int) (shown string, err error) {
	format := 0
	if 0 <= style && style < len(f.Styles) {
		format = f.Styles[style].Format
	}
	made, known := f.made[format]
	if !known {
		if made, err = f.scratch.NewStyle(f.exact(format)); err != nil {
			return "", err
		}
		f.made[format] = made
	}
	const sheet, cell = "Sheet1", "A1"
	if err := errors.Join(f.scratch.SetCellDefault(sheet, cell, number), f.scratch.SetCellStyle(sheet, cell, cell, made)); err != nil {
		return "", err
	}
	return f.scratch.GetCellValue(sheet, cell)
}

// exact replaces the formats that blur what a cell holds: 03/04/26 for a day, 1.2E+14 for an id.
func (f *numberFormats) exact(format int) *excelize.Style {
	for _, custom := range f.Custom {
		if custom.ID != format {
			continue
		}
		switch code := strings.ToLower(formatLiterals.ReplaceAllString(custom.Code, "")); {
		case strings.ContainsAny(code, "yd"):
			return &excelize.Style{CustomNumFmt: new(isoDateFormat)}
		case code == "general", custom.Code == "":
			return &excelize.Style{}
		}
		return &excelize.Style{CustomNumFmt: &custom.Code}
	}
	if slices.Contains(builtInDateFormats, format) {
		return &excelize.Style{CustomNumFmt: new(isoDateFormat)}
	}
	return &excelize.Style{NumFmt: format}
}
