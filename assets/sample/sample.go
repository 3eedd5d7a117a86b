// Package sample holds the reports behind "Try the sample". They are fictitious and model-labelled.
package sample

import (
	_ "embed"
	"io"
	"strings"
)

//go:embed reports.jsonl
var reports string

// Reports returns the sample as JSON Lines: the history, coded in ICD-10-CM FY2022, then the uncoded queue.
func Reports() io.Reader { return strings.NewReader(reports) }
