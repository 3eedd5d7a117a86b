package guideline

import (
	"slices"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Combination is one code for conditions that the classification presumes to be linked.
type Combination struct {
	Code     report.Code   // can be one of the Parts, when it already says what another does
	Parts    []report.Code // the given codes that trigger it, sorted
	Replaces []report.Code // those of them that must then not be coded
}

// combinationRule is a line of combinations.txt.
type combinationRule struct {
	pattern  string
	replaces []codebook.Range
	lead     []codebook.Range
	with     [][]codebook.Range
}

func loadCombinations(c codebook.Classification) []combinationRule {
	var rules []combinationRule
	for _, cells := range c.Rules("combinations") {
		rule := combinationRule{pattern: cells[0], replaces: codebook.ParseRanges(cells[1]), lead: codebook.ParseRanges(cells[2])}
		for _, cell := range cells[3:] {
			rule.with = append(rule.with, codebook.ParseRanges(cell))
		}
		rules = append(rules, rule)
	}
	return rules
}

// Combine returns the combination codes that follow from the codes that a report asserts. None of
// them is replaced by another. Given codes that Conflict can lead to combinations that do.
func (r *Rules) Combine(codes []report.Code) []Combination {
	codes = slices.Compact(slices.Sorted(slices.Values(codes)))
	var found []match
	for _, rule := range r.combinations {
		for _, lead := range codes {
			if m, ok := rule.apply(lead, codes); ok {
				found = merge(found, m)
			}
		}
	}
	var combinations []Combination
	for _, m := range found {
		c := Combination{Code: m.code, Parts: slices.Compact(slices.Sorted(slices.Values(m.parts)))}
		for _, part := range c.Parts {
			if part != c.Code && codebook.InAny(m.replaces, part) {
				c.Replaces = append(c.Replaces, part)
			}
		}
		if len(c.Replaces) > 0 || len(c.Parts) > 1 && !slices.Contains(codes, c.Code) {
			combinations = append(combinations, c)
		}
	}
	return combinations
}

// match is a rule that a report's codes satisfy.
type match struct {
	code     report.Code
	parts    []report.Code
	replaces []codebook.Range
}

func (rule combinationRule) apply(lead report.Code, codes []report.Code) (match, bool) {
	if !codebook.InAny(rule.lead, lead) {
		return match{}, false
	}
	parts := []report.Code{lead}
	for _, ranges := range rule.with {
		before := len(parts)
		for _, code := range codes {
			if codebook.InAny(ranges, code) {
				parts = append(parts, code)
			}
		}
		if len(parts) == before {
			return match{}, false
		}
	}
	code, ok := rule.codeFor(lead)
	return match{code, parts, rule.replaces}, ok
}

// codeFor fills the pattern from the leading code. It fails if that is too incomplete.
func (rule combinationRule) codeFor(lead report.Code) (report.Code, bool) {
	pattern, takesRest := strings.CutSuffix(rule.pattern, "*")
	code := []byte(pattern)
	if strings.LastIndexByte(pattern, '?') >= len(lead) || takesRest && len(pattern) >= len(lead) {
		return "", false
	}
	for i := range code {
		if code[i] == '?' {
			code[i] = lead[i]
		}
	}
	if takesRest {
		code = append(code, lead[len(code):]...)
	}
	return report.Code(code), true
}

// merge folds a match into an earlier one that has or replaces its code. Otherwise it is added,
// and takes in the earlier ones that it replaces.
func merge(found []match, m match) []match {
	at := slices.IndexFunc(found, func(earlier match) bool { return earlier.code == m.code })
	if at < 0 {
		at = slices.IndexFunc(found, func(earlier match) bool { return codebook.InAny(earlier.replaces, m.code) })
	}
	if at >= 0 {
		found[at].absorb(m)
		return found
	}
	var kept []match
	replaces := m.replaces
	for _, earlier := range found {
		if codebook.InAny(replaces, earlier.code) {
			m.absorb(earlier)
		} else {
			kept = append(kept, earlier)
		}
	}
	return append(kept, m)
}

func (m *match) absorb(other match) {
	m.parts = append(m.parts, other.parts...)
	m.replaces = slices.Concat(m.replaces, other.replaces)
}
