package codebook

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"icdesk/assets/codebooks"
	"icdesk/internal/report"
)

// limitRule is a line of assets/codebooks/limits.txt.
type limitRule struct {
	Limit
	only   Classification // empty for both
	ranges []Range
	reason string
}

var limitRules = sync.OnceValue(func() []limitRule {
	var rules []limitRule
	for _, row := range codebooks.Rules("limits") {
		youngest, oldest, _ := strings.Cut(row[2], "-")
		limit := Limit{Sex: report.Sex(row[1])}
		limit.MinAge, _ = strconv.Atoi(youngest)
		if years, err := strconv.Atoi(oldest); err == nil {
			limit.AgeBelow = years + 1
		}
		rules = append(rules, limitRule{limit, Classification(row[0]), ParseRanges(row[3]), row[4]})
	}
	return rules
})

func (l Limit) conflict(r report.Report) string {
	switch {
	case l.Sex != "" && r.Sex != "" && l.Sex != r.Sex:
		return fmt.Sprintf("is for %s patients, and this patient is %s", l.Sex, r.Sex)
	case r.Age != nil && *r.Age < l.MinAge:
		return fmt.Sprintf("is for patients aged %d or more, and this patient is %d", l.MinAge, *r.Age)
	case r.Age != nil && l.AgeBelow > 0 && *r.Age >= l.AgeBelow:
		return fmt.Sprintf("is for patients aged %d or less, and this patient is %d", l.AgeBelow-1, *r.Age)
	}
	return ""
}

// Fits reports whether a code can apply to a patient of the report's sex and age.
func (b *Book) Fits(code report.Code, r report.Report) bool {
	return r.Sex == "" && r.Age == nil || b.checkLimits(code, r) == nil
}

func (b *Book) checkLimits(code report.Code, r report.Report) []Finding {
	if b.Classification == None {
		return nil
	}
	found := func(conflict, quote string) []Finding {
		return []Finding{{Error: true, Codes: []report.Code{code}, Message: fmt.Sprintf("%s %s.", code, conflict), Quote: quote}}
	}
	entry, _ := b.Lookup(code)
	if conflict := entry.Limit.conflict(r); conflict != "" {
		return found(conflict, fmt.Sprintf("%s sets this limit on “%s”", b.Name, entry.Title))
	}
	for _, rule := range limitRules() {
		if (rule.only == "" || rule.only == b.Classification) && InAny(rule.ranges, code) {
			if conflict := rule.conflict(r); conflict != "" {
				return found(conflict, fmt.Sprintf("ICDesk's rule: “%s”", rule.reason))
			}
		}
	}
	return nil
}
