// Package exchange reads and writes files of reports.
package exchange

import (
	"icdesk/internal/report"
	"icdesk/internal/table"
)

// Options says how to read a file. The zero value guesses nothing that could be wrong.
type Options struct {
	// ParseCode checks a code and returns its canonical form. When nil, codes are taken as written.
	ParseCode func(string) (report.Code, error)
	// Labels says that codes are free labels, which may hold spaces and commas.
	Labels bool
	// Certificates lets a table have a column for each line of a death certificate.
	Certificates bool
	// Listed tells the labels on the workspace's own list, by which their column is known whatever its header. It may be nil.
	Listed func(string) bool
	// IgnoreCodes skips codes, evidence, decisions and status.
	IgnoreCodes bool
	// FinalCodes makes history of the diagnosis codes in HL7, FHIR and CDA, which are otherwise provisional.
	FinalCodes bool
	// Encoding is a name such as windows-1251. It is the code page of the files that are not Unicode.
	Encoding string
	// UsualCodePage is that of the reports' language, where it is not Windows-1252. A file's own declaration overrides it.
	UsualCodePage string
	DateOrder     DateOrder
	Columns       Columns
	// Passphrase opens an encrypted file.
	Passphrase string
	Progress   Progress // may be nil

	within *table.File // that is being read; it notes a code page that is assumed for a piece of it
}

func (o Options) codePage() table.Encoding {
	return table.Encoding{Named: o.Encoding, Usual: o.UsualCodePage}
}

// Columns names a table's columns by their headers, in place of the usual names.
type Columns struct {
	ID, Date, Patient string
	Text, Codes       []string
	Ignored           []string // whatever their names suggest
}

// DateOrder says how to read a date like 03/04/2026. When empty, the file's other dates must show it.
type DateOrder string

// The date orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// AmbiguityError is the error, of a file or of a row, that an option settles.
type AmbiguityError = table.AmbiguityError

// Option names a field of Options by its command-line flag.
type Option = table.Option

// The options that an AmbiguityError can ask for.
const (
	EncodingOption             = table.EncodingOption
	DateOrderOption     Option = "date-order"
	IDColumnOption      Option = "id-column"
	TextColumnOption    Option = "text-column"
	CodeColumnOption    Option = "code-column"
	DateColumnOption    Option = "date-column"
	PatientColumnOption Option = "patient-column"
)

// Encodings are the usual values of Options.Encoding.
var Encodings = table.Encodings
