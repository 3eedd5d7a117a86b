package table

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

const (
	workbookPart = "xl/workbook.xml"
	linksPart    = "xl/_rels/workbook.xml.rels"
	// maxWorkbookBytes is unzipped.
	maxWorkbookBytes = 2 << 30
)

// workbook streams the parts of an .xlsx file. excelize only formats its numbers, since that
// library either holds a whole sheet in memory or unpacks it to a temporary file, in clear.
type workbook struct {
	parts   []*zip.File
	sheets  []sheet // the visible ones
	shared  *sharedStrings
	formats *numberFormats
}

// IsWorkbook reports whether the file is an Excel workbook, whatever its name.
func (f *File) IsWorkbook() bool {
	archive, err := zip.NewReader(f.content, f.size)
	return err == nil && findPart(archive.File, workbookPart) != nil
}

func (f *File) sheets(score Score) ([]Table, error) {
	if f.workbook == nil {
		book := &workbook{shared: &sharedStrings{}}
		if err := book.open(f); err != nil {
			return nil, errors.Join(workbookError(f.Name, err), book.shared.close())
		}
		f.workbook = book
	}
	var tables []Table
	for _, sheet := range f.workbook.sheets {
		name := f.Name
		if len(f.workbook.sheets) > 1 {
			name = fmt.Sprintf("%s, sheet %q", f.Name, sheet.name)
		}
		found, err := findHeader(name, f.workbook.rows(sheet, name), score)
		if err != nil {
			return nil, err
		}
		if found.Header != nil {
			tables = append(tables, found)
		}
	}
	return tables, nil
}

var errLargeWorkbook = fmt.Errorf("it is larger than %d GB unzipped, the limit; split it, or save it as CSV", maxWorkbookBytes>>30)

func workbookError(name string, err error) error {
	if _, onDisk := errors.AsType[*fs.PathError](err); onDisk || errors.Is(err, errLargeWorkbook) || errors.Is(err, errLongElement) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return fmt.Errorf("%s is damaged; save it again, or as CSV (%w)", name, err)
}

func (b *workbook) open(f *File) error {
	archive, err := zip.NewReader(f.content, f.size)
	if err != nil {
		return err
	}
	b.parts = archive.File
	var size uint64
	for _, part := range b.parts { // archive/zip reads no more of a part than it declares
		if size += min(part.UncompressedSize64, maxWorkbookBytes+1); size > maxWorkbookBytes {
			return errLargeWorkbook
		}
	}
	var contents struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links workbookLinks
	if err := errors.Join(decodePart(findPart(b.parts, workbookPart), &contents), decodePart(findPart(b.parts, linksPart), &links)); err != nil {
		return err
	}
	for _, listed := range contents.Sheets {
		if listed.State == "" || listed.State == "visible" {
			b.sheets = append(b.sheets, sheet{listed.Name, b.linked(links, func(l workbookLink) bool { return l.ID == listed.Link })})
		}
	}
	ofType := func(name string) *zip.File {
		return cmp.Or(b.linked(links, func(l workbookLink) bool { return path.Base(l.Type) == name }), findPart(b.parts, "xl/"+name+".xml"))
	}
	if b.formats, err = readNumberFormats(ofType("styles"), contents.Properties.Date1904); err != nil {
		return err
	}
	return b.shared.read(ofType("sharedStrings"))
}

type (
	workbookLinks struct {
		All []workbookLink `xml:"Relationship"`
	}
	workbookLink struct {
		ID     string `xml:"Id,attr"`
		Type   string `xml:"Type,attr"`
		Target string `xml:"Target,attr"`
	}
)

// linked is nil if there is no such part.
func (b *workbook) linked(links workbookLinks, wanted func(workbookLink) bool) *zip.File {
	i := slices.IndexFunc(links.All, wanted)
	if i < 0 {
		return nil
	}
	name, absolute := strings.CutPrefix(strings.ReplaceAll(links.All[i].Target, `\`, "/"), "/")
	if !absolute {
		name = path.Join(path.Dir(workbookPart), name)
	}
	return findPart(b.parts, name)
}

func findPart(parts []*zip.File, name string) *zip.File {
	for _, part := range parts {
		if strings.EqualFold(strings.ReplaceAll(part.Name, `\`, "/"), name) {
			return part
		}
	}
	return nil
}

var errLongElement = fmt.Errorf("a row or a cell is longer than %d MB, the limit", maxRowBytes>>20)

// eachElement decodes a part's elements of one name, or its root if that is empty, for as long as visit says so.
// It tells visit how far through the part it is.
func eachElement[T any](part *zip.File, name string, visit func(element T, done float64) bool) error {
	if part == nil {
		return errors.New("a part of it is missing")
	}
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	room := &io.LimitedReader{R: content}
	decoder := xml.NewDecoder(room)
	decoder.CharsetReader = charset.NewReaderLabel
	for {
		room.N = maxRowBytes
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok && (start.Name.Local == name || name == "") {
			var element T
			err = decoder.DecodeElement(&element, &start)
			if err == nil && !visit(element, min(1, float64(decoder.InputOffset())/float64(part.UncompressedSize64))) {
				return nil
			}
		}
		switch {
		case room.N <= 0:
			return errLongElement
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}

func decodePart[T any](part *zip.File, root *T) error {
	return eachElement(part, "", func(element T, _ float64) bool {
		*root = element
		return false
	})
}
