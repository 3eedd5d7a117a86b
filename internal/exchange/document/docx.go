package document

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxUnzippedBytes limits a part of a Word document. archive/zip stops at the size that a part declares.
const maxUnzippedBytes = 200 << 20

var (
	wordBody  = regexp.MustCompile(`^word/document\d*\.xml$`)
	wordNotes = regexp.MustCompile(`^word/(foot|end)notes\.xml$`)
	// errImportedPart is for what report generators leave for Word to convert when it opens the file.
	errImportedPart = errors.New("part of it is in another format inside the Word file; open it in Word and save it again")
)

// IsDOCX reports whether the content is a Word document.
func IsDOCX(content *io.SectionReader) bool { return len(wordParts(content, wordBody)) > 0 }

func wordParts(content *io.SectionReader, name *regexp.Regexp) []*zip.File {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(archive.File, func(part *zip.File) bool { return !name.MatchString(part.Name) })
}

// DOCX reads a Word document's body, then its footnotes and endnotes. Page headers and footers,
// comments, field instructions, and hidden, deleted or struck-out text are left out.
func DOCX(content *io.SectionReader) (string, error) {
	var r wordReader
	room := uint64(maxUnzippedBytes)
	for _, part := range slices.Concat(wordParts(content, wordBody), wordParts(content, wordNotes)) {
		if part.UncompressedSize64 > room {
			return "", fmt.Errorf("it is larger than %d MB unzipped, the limit for a Word document", maxUnzippedBytes>>20)
		}
		room -= part.UncompressedSize64
		markup, err := part.Open()
		if err == nil {
			err = r.read(markup)
			markup.Close()
		}
		if errors.Is(err, errNesting) || errors.Is(err, errImportedPart) {
			return "", err
		}
		if err != nil {
			return "", fmt.Errorf("it is a damaged Word document; save or copy it again (%w)", err)
		}
	}
	return r.result()
}

type wordReader struct {
	page
	open     []string // the elements around this point
	skipFrom int      // the depth of the outermost element that is left out, or zero
	hidden   bool     // of the current run, as are the symbols
	symbols  map[byte]rune
	ticked   bool
	rowStart int
}

func (r *wordReader) read(markup io.Reader) error {
	decoder := xml.NewDecoder(markup)
	for !r.full() {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			switch r.open = append(r.open, token.Name.Local); {
			case len(r.open) > MaxNesting:
				return errNesting
			case token.Name.Local == "altChunk":
				return errImportedPart
			case r.skipFrom == 0:
				r.start(token)
			}
		case xml.EndElement:
			if r.skipFrom == 0 {
				r.end(token.Name.Local)
			} else if r.skipFrom == len(r.open) {
				r.skipFrom = 0
			}
			r.open = r.open[:len(r.open)-1]
		case xml.CharData:
			if r.skipFrom == 0 && !r.hidden && len(r.open) > 0 && r.open[len(r.open)-1] == "t" {
				r.add(strings.Map(func(c rune) rune { return symbol(r.symbols, c) }, string(token)))
			}
		}
	}
	return nil
}

func (r *wordReader) start(element xml.StartElement) {
	attribute := func(name string) string {
		for _, a := range element.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}
	on := !slices.Contains([]string{"0", "false", "off"}, attribute("val"))
	switch element.Name.Local {
	case "del", "moveFrom", "pPr", "rPrChange", "sdtPr", "Fallback": // a Fallback repeats a text box
		r.skipFrom = len(r.open)
	case "r":
		r.hidden, r.symbols = false, nil
	case "vanish", "strike", "dstrike":
		r.hidden = r.hidden || on
	case "rFonts":
		r.symbols = symbolFonts[strings.ToLower(attribute("ascii"))]
	case "sym":
		if code, err := strconv.ParseUint(attribute("char"), 16, 16); err == nil && !r.hidden {
			r.addRune(symbol(symbolFonts[strings.ToLower(attribute("font"))], rune(code)))
		}
	case "checkBox":
		r.ticked = false
	case "default", "checked":
		r.ticked = on
	case "tab", "ptab":
		r.addRune('\t')
	case "br", "cr":
		r.addRune('\n')
	case "noBreakHyphen":
		r.addRune('-')
	case "txbxContent":
		r.endLine()
	case "tr":
		r.rowStart = len(r.text)
	}
}

func (r *wordReader) end(name string) {
	switch {
	case name == "p", name == "tr":
		r.addRune('\n')
	case name == "tc":
		r.endCell(r.rowStart)
	case name == "checkBox" && r.ticked:
		r.addRune('☒')
	case name == "checkBox":
		r.addRune('☐')
	}
}
