package codebook

import "icdesk/internal/report"

// IndexKind tells the Alphabetic Index from the tables that come with it.
type IndexKind string

// The kinds of index.
const (
	Diseases       IndexKind = "Alphabetic Index"
	Neoplasms      IndexKind = "Table of Neoplasms"
	Drugs          IndexKind = "Table of Drugs and Chemicals"
	ExternalCauses IndexKind = "External Cause Index"
)

// Index leads from words to codes.
type Index struct {
	Kind    IndexKind
	Columns []string // a table's headings, one for each of a term's Codes
	Terms   []Term   // in book order, each before its subterms
}

// Term is one line of an index.
type Term struct {
	Level    int    // 0 for a main term
	Title    string // "Abdomen, abdominal"
	Optional string // the nonessential modifiers: "(acute) (chronic)"
	// Codes may be incomplete, and have no trailing dash. A table has one per column, empty where
	// the cell is. Elsewhere the first is the code, and a second is its manifestation.
	Codes        []report.Code
	See, SeeAlso string
}
