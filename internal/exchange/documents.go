package exchange

import (
	"fmt"
	"io"
	"strings"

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

// withoutRTF reads the RTF that databases keep in a text column. Evidence counts in the text as it stands.
func withoutRTF(row Row) Row {
	if row.Refused == nil && len(row.Report.Evidence) == 0 && strings.Contains(row.Report.Text, document.RTFStart) {
		if row.Report.Text, row.Refused = document.RTFText(row.Report.Text); row.Refused == nil && row.Report.Text == "" {
			row.Refused = errNoText
		}
	}
	return row
}
