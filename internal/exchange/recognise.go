package exchange

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"icdesk/internal/exchange/document"
	"icdesk/internal/exchange/hl7"
	"icdesk/internal/table"
)

const (
	headBytes     = 4 << 10
	readableKinds = "ICDesk reads JSON Lines, CSV, TSV, Excel (.xlsx), text, RTF, Word (.docx), PDF, HL7 v2, FHIR in JSON, and CDA"
)

// kind is what a file's content shows it to be.
type kind int

const (
	otherKind kind = iota // JSON Lines, a table, plain text, or nothing that ICDesk reads
	workbookKind
	rtfKind
	docxKind
	pdfKind
	hl7Kind
	fhirKind
	cdaKind
)

func (k kind) isMessages() bool { return k == hl7Kind || k == fhirKind || k == cdaKind }

// strayError is the error of a file that holds no reports at all. In a folder, it is no failure.
type strayError struct{ error }

// unreadable lists the formats that are text but must not be taken for a report's own words.
var unreadable = []struct {
	start *regexp.Regexp
	kind  string
}{
	{regexp.MustCompile(`(?s)^<.*xmlns="http://hl7\.org/fhir"`), "FHIR in XML"},
	{regexp.MustCompile(`(?is)^<(\?xml|!doctype|!--|html|[a-z][\w:]*[\s>].*(</|xmlns))`), "an XML or HTML document"},
	{regexp.MustCompile(`^-----BEGIN `), "encrypted, or a key"},
	{regexp.MustCompile(`^(\[\s*[{\]]|\{\s*\n)`), "JSON that does not have one report on each line"},
}

var jsonLineStart = regexp.MustCompile(`^\{\s*"`)

func kindOf(file *table.File) kind {
	start := head(marked(file))
	starts := func(signature string) bool { return bytes.HasPrefix(start, []byte(signature)) }
	switch message := hl7.Find(start); {
	case starts("PK") && file.IsWorkbook():
		return workbookKind
	case starts("PK") && document.IsDOCX(file.Bytes()):
		return docxKind
	case starts("%PDF-"):
		return pdfKind
	case starts(document.RTFStart):
		return rtfKind
	case starts("<") && isCDA(file):
		return cdaKind
	case (starts("{") || starts("[")) && isFHIR(marked(file)):
		return fhirKind
	case message == 0, message > 0 && !hasExtension(file, tableExtensions): // a log may stand before the first
		return hl7Kind
	}
	return otherKind
}

var tableExtensions = []string{".csv", ".tsv", ".tab"}

func hasExtension(file *table.File, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(file.Name)))
}

// marked reads a file as its byte-order mark says, and without one as it stands.
func marked(file *table.File) io.Reader {
	text, _ := table.Decode(file.Bytes(), "") // only a name can be wrong
	return text
}

// read picks the reader by the file's content, and by its name where the content leaves it open.
func (s source) read() error {
	switch s.kind {
	case workbookKind:
		return s.readTables()
	case rtfKind, docxKind, pdfKind:
		return s.readDocument()
	case hl7Kind, fhirKind, cdaKind:
		return s.readMessages()
	}
	if err := refuseBinary(s.file.Name, head(s.file.Bytes())); err != nil {
		return err
	}
	text, err := s.file.Text()
	if err != nil {
		return err
	}
	start := head(text)
	for _, format := range unreadable {
		if format.start.Match(start) {
			return fmt.Errorf("%s is %s; %s", s.file.Name, format.kind, readableKinds)
		}
	}
	switch {
	case len(start) == 0 && text.Progress() == 1 || s.file.Bytes().Size() == 0:
		return fmt.Errorf("%s is empty", s.file.Name)
	case jsonLineStart.Match(start), hasExtension(s.file, []string{".jsonl", ".ndjson", ".json"}):
		return s.readJSONL()
	case hasExtension(s.file, tableExtensions), s.holdsTable():
		return s.readTables()
	}
	return s.readDocument()
}

func head(r io.Reader) []byte {
	start, _ := io.ReadAll(io.LimitReader(r, headBytes)) // the reader proper meets any fault again
	return bytes.TrimLeft(start, " \t\r\n")
}

// refuseBinary names a file that is not text.
func refuseBinary(name string, start []byte) error {
	// Some signatures are two letters, as a report could start with, so the file must look binary too.
	if !bytes.ContainsAny(start, "\x00\x01\x02\x03\x04") && !bytes.Contains(start, []byte("%PDF-")) {
		return nil
	}
	switch kind := mimetype.Detect(start); {
	case bytes.HasPrefix(start, []byte("\xD0\xCF\x11\xE0")):
		return fmt.Errorf("%s is an old (.doc, .xls) or password-protected Office file; save it as .docx or .xlsx without a password", name)
	case kind.Extension() == ".xlsx", kind.Extension() == ".docx":
		return fmt.Errorf("%s is a damaged or incomplete %s file; save or copy it again", name, kind.Extension())
	case kind.Extension() == ".zip":
		return errors.New(name + " is a zip archive, or a damaged Office file; unpack it, and import its folder")
	case strings.HasPrefix(kind.String(), "image/"):
		return strayError{fmt.Errorf("%s is a picture; if it is a scanned report, run text recognition (OCR) on it first", name)}
	case kind.Is("application/pdf"):
		return fmt.Errorf("%s is a PDF with other data before it; open it and save it again", name)
	case strings.Contains(kind.String(), "opendocument"):
		return fmt.Errorf("%s is an OpenDocument file; save it as .docx or .xlsx", name)
	case kind.Extension() != "" && !strings.HasPrefix(kind.String(), "text/"):
		return strayError{fmt.Errorf("%s is a %s file; %s", name, kind.Extension(), readableKinds)}
	}
	return nil
}
