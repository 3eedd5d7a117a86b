package exchange

import (
	"errors"

	"icdesk/internal/report"
)

// ErrSkipped marks a Row.Refused that is no failure, such as a stray file in a folder.
var ErrSkipped = errors.New("skipped")

// Row is one report of a file.
type Row struct {
	Report report.Report
	Where  string // such as "week.csv, row 7"
	// Refused says why this row is bad; the others go on. It does not repeat Where.
	Refused  error
	Remark   string // what was left out of a report that is otherwise good
	Original Original

	// Withdrawn says how the sender took back the report with this id and patient. Such a row is also skipped.
	Withdrawn string
	// ExaminationID is the id that a message's report gets where another examination has its own.
	ExaminationID string
	// Export names the file, if that is a table or JSON Lines and gives the report a status. The exports
	// of several workstations may each hold their own version of a report.
	Export string
}
