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
	for _, cells := range c.Rules(table) {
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

// Needless returns a test of whether a present diagnosis makes a code needless: one of its routine
// symptoms, or the symptom or unspecified form that it Conflicts with.
func (r *Rules) Needless(diagnosis report.Code) func(report.Code) bool {
	var routine []codebook.Range
	for _, rule := range r.needless {
		if codebook.InAny(rule.these, diagnosis) {
			routine = append(routine, rule.those...)
		}
	}
	var conflicts []conflictRule
	for _, rule := range r.conflicts {
		if codebook.InAny(rule.those, diagnosis) {
			conflicts = append(conflicts, rule)
		}
	}
	return func(code report.Code) bool {
		vague := code[0] == 'R' || code[len(code)-1] == '9' && codebook.Category(code) == codebook.Category(diagnosis)
		return code != diagnosis && (codebook.InAny(routine, code) || vague && slices.ContainsFunc(conflicts, func(rule conflictRule) bool {
			return codebook.InAny(rule.these, code) && !rule.forbids(diagnosis, code)
		}))
	}
}

func (rule conflictRule) forbids(a, b report.Code) bool {
	return codebook.InAny(rule.these, a) && codebook.InAny(rule.those, b)
}
