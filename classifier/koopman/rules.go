package koopman

import (
	"slices"

	"icdesk/internal/report"
)

// partII ranks below every line of Part I, which are numbered from the top.
const partII = -1

// finding is one mention of a malignant tumour, mapped to ICD-10.
type finding struct {
	code     report.Code
	section  int // the higher, the more precedence
	possible int // how many codes the words allow
	evidence report.Evidence
}

// prevalence is each cancer's share of all certificates: equation 2.
type prevalence map[report.Code]float64

func prevalenceOf(history []Example) prevalence {
	shares := prevalence{}
	for _, e := range history {
		if cancer := Cancer(e.Cause); cancer != "" {
			shares[cancer]++
		}
	}
	for cancer := range shares {
		shares[cancer] /= float64(len(history))
	}
	return shares
}

// ruleScores gives each finding its score by equations 1 to 4, the lowest first.
func ruleScores(findings []finding, shares prevalence, w Weights) []scored {
	var sections []int
	for _, f := range findings {
		sections = append(sections, f.section)
	}
	slices.Sort(sections)
	sections = slices.Compact(sections)
	var all []scored
	for _, f := range findings {
		section := float64(slices.Index(sections, f.section)+1) / float64(len(sections))
		score := w.Prevalence*shares[f.code] + w.Section*section + w.MorphologySite/float64(f.possible)
		// A cancer that is named twice is one classification, with the better score.
		if at := slices.IndexFunc(all, func(s scored) bool { return s.code == f.code }); at >= 0 {
			all[at].score = max(all[at].score, score)
		} else {
			all = append(all, scored{f.code, score})
		}
	}
	return ascending(all)
}
