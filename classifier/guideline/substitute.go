package guideline

import (
	"icdesk/assets/codebooks"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// substitution is a line of history-personal.txt, history-family.txt or newborn.txt.
type substitution struct {
	conditions []codebook.Range
	code       report.Code // empty where the conditions are not worth a history code
}

func loadSubstitutions(table string, c codebook.Classification) []substitution {
	column := 0
	if c == codebook.ICD10 {
		column = 1
	}
	var rules []substitution
	for _, cells := range codebooks.Rules(table) {
		rules = append(rules, substitution{codebook.ParseRanges(cells[2]), report.Code(cells[column])})
	}
	return rules
}

func substitute(rules []substitution, condition report.Code) report.Code {
	for _, rule := range rules {
		if codebook.InAny(rule.conditions, condition) {
			return rule.code
		}
	}
	return ""
}

// InNewborn returns the perinatal code that a condition takes in a newborn, if it has one.
func (r *Rules) InNewborn(code report.Code) report.Code { return substitute(r.newborn, code) }
