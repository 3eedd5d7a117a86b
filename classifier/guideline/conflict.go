package guideline

import (
	"slices"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// conflictRule is a line of conflicts.txt.
type conflictRule struct{ these, those []codebook.Range }

func loadConflicts(c codebook.Classification) []conflictRule {
	var rules []conflictRule
	for _, cells := range rowsFor("conflicts", c) {
		rules = append(rules, conflictRule{codebook.ParseRanges(cells[0]), codebook.ParseRanges(cells[1])})
	}
	return rules
}

// Conflict reports whether two codes are among the common pairs that are never coded together.
// It stands in for the Excludes1 notes of an edition that has none.
func (r *Rules) Conflict(a, b report.Code) bool {
	return a != b && slices.ContainsFunc(r.conflicts, func(rule conflictRule) bool {
		return rule.forbids(a, b) || rule.forbids(b, a)
	})
}

func (rule conflictRule) forbids(a, b report.Code) bool {
	return codebook.InAny(rule.these, a) && codebook.InAny(rule.those, b)
}
