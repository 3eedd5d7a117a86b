package codebook

import (
	"slices"
	"strings"

	"icdesk/internal/report"
)

// Range is the codes from First to Last, with all their subdivisions. One code is a range too.
type Range struct{ First, Last report.Code }

// Contains reports whether a code lies in the range, in the book's order.
func (r Range) Contains(code report.Code) bool {
	if Compare(code, r.First) < 0 {
		return false
	}
	last := r.Last
	if last == "J4A" && r.First != last { // the block is named J40-J4A, though J45 and J47 follow J4A in it
		last = "J47"
	}
	return Compare(code[:min(len(code), len(last))], last) <= 0
}

func (r Range) String() string {
	if r.First == r.Last {
		return string(r.First)
	}
	return string(r.First + "-" + r.Last)
}

// ParseRanges reads codes and ranges that are set apart by spaces, as in "C51-C58 D06".
func ParseRanges(text string) []Range {
	var ranges []Range
	for field := range strings.FieldsSeq(text) {
		first, last, isRange := strings.Cut(field, "-")
		if !isRange {
			last = first
		}
		ranges = append(ranges, Range{report.Code(first), report.Code(last)})
	}
	return ranges
}

// InAny reports whether any of the ranges contains the code.
func InAny(ranges []Range, code report.Code) bool {
	for _, r := range ranges {
		// Rules ask this of every pair of codes, and the first letter nearly always settles it.
		if code != "" && r.First[0] <= code[0] && code[0] <= r.Last[0] && r.Contains(code) {
			return true
		}
	}
	return false
}

// IsNeoplasm reports whether a code is in the chapter of neoplasms, from C00 to D49.
func IsNeoplasm(code report.Code) bool { return code >= "C00" && code < "D5" }

// IsSecondary reports whether a code is that of a metastasis.
func IsSecondary(code report.Code) bool {
	return slices.Contains([]report.Code{"C77", "C78", "C79", "C7B"}, Category(code))
}

// IsExternalCause reports whether a code is in the chapter of external causes, from V to Y.
func IsExternalCause(code report.Code) bool { return code >= "V" && code < "Z" }
