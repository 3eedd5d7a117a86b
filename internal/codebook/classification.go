// Package codebook knows the classifications, the form of their codes, and their editions.
package codebook

import "icdesk/assets/codebooks"

// Classification is the system that a workspace's codes belong to.
type Classification string

// The classifications. With None, the codes are whatever labels the history holds.
const (
	ICD10CM Classification = "icd10cm"
	ICD10   Classification = "icd10"
	None    Classification = "none"
)

// Classifications lists every classification, the default first.
var Classifications = []Classification{ICD10CM, ICD10, None}

// String returns the name to show. Files and flags use string(c).
func (c Classification) String() string {
	switch c {
	case ICD10CM:
		return "ICD-10-CM"
	case ICD10:
		return "ICD-10"
	case None:
		return "Own labels"
	}
	return string(c)
}

// Rules returns the rows of a built-in table that hold for the classification, less the first cell, which says so.
func (c Classification) Rules(table string) (rows [][]string) {
	for _, cells := range codebooks.Rules(table) {
		if cells[0] == "" || cells[0] == string(c) {
			rows = append(rows, cells[1:])
		}
	}
	return rows
}
