// Package codebooks embeds the built-in code books. NOTICE.md gives their source and format.
package codebooks

import _ "embed" // for the tables below

// ICD10CM is the table of the billable ICD-10-CM codes of FY2022.
//
//go:embed icd10cm-2022.tsv.gz
var ICD10CM string

// NCHS is the table of the NCHS ICD-10 mortality list of 2011.
//
//go:embed nchs-2011.tsv.gz
var NCHS string
