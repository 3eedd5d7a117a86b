package guideline

import (
	"slices"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// conflictRule is a line of conflicts.txt or needless.txt.
type conflictRule struct{ these, those []codebook.Range }

func loadConflicts(table string, c codebook.Classification) []conflictRule {
	var rules []conflictRule
	for _, cells := range rowsFor(table, c) {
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

// Needless reports whether a present diagnosis makes a code needless: one of its routine
// symptoms, or the symptom or unspecified form that it Conflicts with.
func (r *Rules) Needless(code, diagnosis report.Code) bool {
	if code == diagnosis {
		return false
	}
	if slices.ContainsFunc(r.needless, func(rule conflictRule) bool { return rule.forbids(diagnosis, code) }) {
		return true
	}
	return (code[0] == 'R' || code[len(code)-1] == '9') && slices.ContainsFunc(r.conflicts, func(rule conflictRule) bool {
		return rule.forbids(code, diagnosis) && !rule.forbids(diagnosis, code) && (code[0] == 'R' || codebook.Category(code) == codebook.Category(diagnosis))
	})
}

func (rule conflictRule) forbids(a, b report.Code) bool {
	return codebook.InAny(rule.these, a) && codebook.InAny(rule.those, b)
}
