package exchange

import (
	"fmt"
	"io"
	"strings"

	"icdesk/internal/report"
)

var lineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readPlain reads the whole file as one report.
func (s source) readPlain() error {
	text, err := s.file.Text()
	if err != nil {
		return err
	}
	// Twice the limit leaves room for the carriage returns that are dropped.
	content, err := io.ReadAll(io.LimitReader(text, 2*report.MaxTextBytes+2))
	if err != nil {
		return fmt.Errorf("%s: %w", s.file.Name, err)
	}
	row := Row{Where: s.file.Name, Progress: 1}
	row.Report, row.Refused = record{Text: lineFeeds.Replace(string(content))}.report(s.options, nil)
	s.emit(row, 1)
	return nil
}
