package exchange

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"
)

const (
	headBytes     = 4 << 10
	readableKinds = "ICDesk reads JSON Lines, CSV, TSV, Excel (.xlsx) and plain text"
)

// unreadable lists the formats that are text but must not be taken for a report's own words.
var unreadable = []struct {
	start *regexp.Regexp
	kind  string
}{
	{regexp.MustCompile(`^\{\\rtf`), "an RTF document"},
	{regexp.MustCompile(`(?m)^\x0b?(MSH|FHS|BHS)\|\^~`), "an HL7 message"},
	{regexp.MustCompile(`(?s)^[{\[].*"resourceType"\s*:`), "a FHIR resource"},
	{regexp.MustCompile(`(?s)^<.*<(\w+:)?ClinicalDocument`), "a CDA document"},
	{regexp.MustCompile(`(?is)^<(\?xml|!doctype|!--|html|[a-z][\w:]*[\s>].*(</|xmlns))`), "an XML or HTML document"},
	{regexp.MustCompile(`^(age-encryption\.org/|-----BEGIN )`), "encrypted"},
	{regexp.MustCompile(`^(\[\s*[{\]]|\{\s*\n)`), "JSON that does not have one report on each line"},
}

var jsonLineStart = regexp.MustCompile(`^\{\s*"`)

// read picks the reader by the file's content, and by its name where the content leaves it open.
func (s source) read() error {
	if s.file.IsWorkbook() {
		return s.readTables()
	}
	if err := s.refuseOtherFormats(head(s.file.Bytes())); err != nil {
		return err
	}
	text, err := s.file.Text()
	if err != nil {
		return err
	}
	start := head(text)
	if err := s.refuseOtherFormats(start); err != nil {
		return err
	}
	extension := strings.ToLower(filepath.Ext(s.file.Name))
	switch {
	case len(start) == 0 && text.Progress() == 1 || s.file.Bytes().Size() == 0:
		return fmt.Errorf("%s is empty", s.file.Name)
	case jsonLineStart.Match(start), slices.Contains([]string{".jsonl", ".ndjson", ".json"}, extension):
		return s.readJSONL()
	case slices.Contains([]string{".csv", ".tsv", ".tab"}, extension), s.holdsTable():
		return s.readTables()
	}
	return s.readPlain()
}

func head(r io.Reader) []byte {
	start, _ := io.ReadAll(io.LimitReader(r, headBytes)) // the reader proper meets any fault again
	return bytes.TrimLeft(start, " \t\r\n")
}

func (s source) refuseOtherFormats(start []byte) error {
	for _, format := range unreadable {
		if format.start.Match(start) {
			return fmt.Errorf("%s is %s; %s", s.file.Name, format.kind, readableKinds)
		}
	}
	// Some signatures are two letters, as a report could start with, so the file must look binary too.
	kind := mimetype.Detect(start)
	binary := bytes.ContainsAny(start, "\x00\x01\x02\x03\x04") && kind.Extension() != "" && !strings.HasPrefix(kind.String(), "text/")
	switch {
	case kind.Is("application/x-ole-storage"), kind.Is("application/vnd.ms-excel"):
		return fmt.Errorf("%s is an old or password-protected Office file; save it as .xlsx without a password, or as CSV or text", s.file.Name)
	case binary && kind.Extension() == ".xlsx":
		return fmt.Errorf("%s is a damaged or incomplete workbook; save or copy it again", s.file.Name)
	case binary, kind.Is("application/pdf"):
		return fmt.Errorf("%s is a %s file; %s", s.file.Name, kind.Extension(), readableKinds)
	}
	return nil
}
