package exchange

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"regexp"
	"strings"
	"unicode/utf8"

	"icdesk/internal/exchange/document"
	"icdesk/internal/report"
	"icdesk/internal/table"
)

var lineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readDocument reads the whole file as one report.
func (s source) readDocument() error {
	text, err := documentText(s.file, s.kind)
	if err != nil {
		return fmt.Errorf("%s: %w", s.file.Name, err)
	}
	row := Row{Where: s.file.Name}
	row.Report, row.Refused = record{Text: text}.report(s.options, nil)
	s.emit(row, 1, 1)
	return nil
}

func documentText(file *table.File, k kind) (string, error) {
	switch k {
	case docxKind:
		return document.DOCX(file.Bytes())
	case pdfKind:
		return document.PDF(file.Bytes())
	case rtfKind:
		if start := head(file.Bytes()); !strings.HasPrefix(string(start), document.RTFStart) { // a byte-order mark
			text, err := io.ReadAll(io.LimitReader(marked(file), maxLineBytes))
			if err != nil {
				return "", err
			}
			return document.RTFText(string(text))
		}
		return document.RTF(file.Bytes())
	}
	text, err := file.Text()
	if err != nil {
		return "", err
	}
	// Twice the limit leaves room for the carriage returns that are dropped.
	content, err := io.ReadAll(io.LimitReader(text, 2*report.MaxTextBytes+2))
	return lineFeeds.Replace(string(content)), err
}

var htmlStart = regexp.MustCompile(`(?i)^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|body|div|p)\b`)

// embeddedText reads a document that came inside a message. Senders often give the wrong content
// type, so that only says what the content cannot.
func embeddedText(data []byte, contentType string, o Options, depth int) (string, error) {
	const name = "the document in it"
	file := table.InMemory(name, data, o.codePage())
	switch kind := kindOf(file); kind {
	case rtfKind, docxKind, pdfKind:
		text, err := documentText(file, kind)
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		return text, nil
	case cdaKind:
		if depth > 0 {
			return "", errors.New("it holds a CDA document inside another; import the inner one by itself")
		}
		m := readCDA(file, o, depth+1)
		if m.fault != nil {
			return "", fmt.Errorf("%s: %w", name, m.fault)
		}
		return m.text()
	}
	if err := refuseBinary(name, head(file.Bytes())); err != nil {
		return "", err
	}
	mediaType, parameters, _ := mime.ParseMediaType(contentType)
	text, err := decodeText(data, parameters["charset"], o)
	switch {
	case err != nil:
		return "", err
	case strings.HasSuffix(mediaType, "html"), mediaType != "text/plain" && htmlStart.MatchString(text):
		return document.Markup(text)
	case strings.HasSuffix(mediaType, "xml"), strings.HasSuffix(mediaType, "json"), strings.HasPrefix(text, "<?xml"):
		return "", errors.New(name + " is XML or JSON data, not a report's text")
	}
	return text, nil
}

// decodeText reads a piece of a file that may declare its own encoding. What is valid UTF-8 is taken
// as that, since systems that convert a message on its way seldom correct the declaration.
func decodeText(data []byte, declared string, o Options) (string, error) {
	if utf8.Valid(data) && !strings.HasPrefix(strings.ToLower(declared), "utf-16") {
		return strings.TrimPrefix(string(data), "\uFEFF"), nil
	}
	page := o.codePage()
	if page.Named == "" && !strings.EqualFold(declared, "utf-8") {
		page.Named = declared
	}
	text, err := table.InMemory("it", data, page).Text()
	if err != nil {
		return "", err
	}
	decoded, err := io.ReadAll(text)
	return string(decoded), err
}

// withoutRTF reads the RTF that databases keep in a text column. Evidence counts in the text as it stands.
func withoutRTF(row Row) Row {
	if row.Refused == nil && len(row.Report.Evidence) == 0 && strings.Contains(row.Report.Text, document.RTFStart) {
		if row.Report.Text, row.Refused = document.RTFText(row.Report.Text); row.Refused == nil && row.Report.Text == "" {
			row.Refused = errNoText
		}
	}
	return row
}
