// Package codebook knows the classifications, the form of their codes, and their editions.
package codebook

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
