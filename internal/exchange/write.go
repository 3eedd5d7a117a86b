package exchange

import (
	"bufio"
	"fmt"
	"io"
	"iter"

	"icdesk/internal/report"
)

// Format is a kind of export file.
type Format string

// The export formats.
const (
	JSONL Format = "jsonl"
	CSV   Format = "csv"
	XLSX  Format = "xlsx"
	FHIR  Format = "fhir"
)

// Formats lists every export format.
var Formats = []Format{JSONL, CSV, XLSX, FHIR}

// WriteOptions says what goes into an export.
type WriteOptions struct {
	// WithoutText leaves out the text, and the words of the evidence.
	WithoutText bool
	// Title returns a code's title in the report's edition. It may be nil.
	Title func(report.Report, report.Code) string
	// CodeSystem is the URI of the classification, for FHIR.
	CodeSystem string
	// Certificates gives tables columns for the underlying cause, and Tumours those for tumours.
	Certificates, Tumours bool
	// Passphrase, if given, encrypts the file with age.
	Passphrase string
}

// Write exports the reports, and stops at the first error. XLSX ranges over them twice.
func Write(w io.Writer, f Format, reports iter.Seq2[report.Report, error], o WriteOptions) error {
	if passphrase := o.Passphrase; passphrase != "" {
		o.Passphrase = ""
		return encrypted(w, passphrase, func(sealed io.Writer) error { return Write(sealed, f, reports, o) })
	}
	if o.Title == nil {
		o.Title = func(report.Report, report.Code) string { return "" }
	}
	buffered := bufio.NewWriterSize(w, 64<<10)
	var err error
	switch f {
	case JSONL:
		err = writeJSONL(buffered, reports, o)
	case CSV:
		err = writeCSV(buffered, reports, o)
	case XLSX:
		err = writeXLSX(buffered, reports, o)
	case FHIR:
		err = writeFHIR(buffered, reports, o)
	default:
		err = fmt.Errorf("%q is not an export format; use jsonl, csv, xlsx or fhir", f)
	}
	if err != nil {
		return err
	}
	return buffered.Flush()
}

func writeEach(reports iter.Seq2[report.Report, error], write func(report.Report) error) error {
	for r, err := range reports {
		if err == nil {
			err = write(r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// decisionOn returns the decision that put a code on the report. A code that came with the
// report has none, and is put down to the report's coder.
func decisionOn(r report.Report, code report.Code) report.Decision {
	for _, d := range r.Decisions {
		if d.Code == code {
			return d
		}
	}
	return report.Decision{Code: code, Coder: r.Coder}
}
