package guideline

import (
	"cmp"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// beyondNCHS is the WHO codes that the built-in mortality list of 2011 lacks.
var beyondNCHS = regexp.MustCompile(`^(Z8[0-7]\.\d|U08\.9)$`)

func billable(c codebook.Classification, ranges []codebook.Range) []report.Code {
	var codes []report.Code
	for _, r := range ranges {
		entries := codebook.Builtin(c).Entries
		at, _ := slices.BinarySearchFunc(entries, r.First, func(e codebook.Entry, code report.Code) int { return cmp.Compare(e.Code, code) })
		for ; at < len(entries) && r.Contains(entries[at].Code); at++ {
			if entries[at].Billable {
				codes = append(codes, entries[at].Code)
			}
		}
	}
	return codes
}

func TestTablesGiveBillableCodes(t *testing.T) {
	for _, c := range []codebook.Classification{cm, who} {
		check := func(code report.Code) {
			if entry, _ := codebook.Builtin(c).Lookup(code); !entry.Billable && (c == cm || !beyondNCHS.MatchString(string(code))) {
				t.Errorf("%s: %q is not billable", c, code)
			}
		}
		rules := For(c)
		for _, rule := range slices.Concat(rules.personal, rules.family) {
			if rule.code == "" {
				continue
			}
			check(rule.code)
			if reason, _ := rules.Judge(rule.code, analysis.Historical|analysis.Resolved, report.Outpatient); reason != "" {
				t.Errorf("%s: the history code %s is itself suppressed", c, rule.code)
			}
		}
		for _, rule := range rules.combinations {
			for _, ranges := range append([][]codebook.Range{rule.lead}, rule.with...) {
				if len(billable(c, ranges)) == 0 {
					t.Errorf("%s: %s needs %s, which has no code", c, rule.pattern, ranges)
				}
			}
			for _, lead := range billable(c, rule.lead) {
				code, _ := rule.codeFor(lead)
				check(code)
			}
		}
	}
}

func TestEveryCancerHasHistoryCodes(t *testing.T) {
	for _, c := range []codebook.Classification{cm, who} {
		for _, code := range billable(c, codebook.ParseRanges("C00-C97")) {
			for _, a := range []analysis.Assertion{analysis.Historical, analysis.Family} {
				if _, instead := For(c).Judge(code, a, report.Outpatient); instead == "" {
					t.Errorf("%s: %s leads to no history code", c, code)
				}
			}
		}
	}
}

func TestNoCombinationIsReplacedByAnother(t *testing.T) {
	for _, c := range []codebook.Classification{cm, who} {
		rules := For(c)
		rapid.Check(t, func(t *rapid.T) {
			// Neighbouring lines are those that compete.
			at := rapid.IntRange(0, len(rules.combinations)-3).Draw(t, "line")
			var given []report.Code
			for _, rule := range rules.combinations[at : at+3] {
				for _, ranges := range append([][]codebook.Range{rule.lead}, rule.with...) {
					given = append(given, rapid.SampledFrom(billable(c, ranges)).Draw(t, "code"))
				}
			}
			found := rules.Combine(given)
			for _, a := range found {
				for _, b := range found {
					if slices.Contains(a.Replaces, b.Code) {
						t.Fatalf("%s: %v replaces %v", given, a, b)
					}
				}
			}
		})
	}
}
