package evaluate

import (
	"cmp"
	"maps"
	"slices"

	"icdesk/internal/report"
)

const (
	// CommonShare is the part of a history's coding that its common codes make up, as Koopman et al. divide cancers.
	CommonShare = 0.85
	// ThinBelow is the number of coded reports under which a code has too little history to learn it from.
	ThinBelow      = 5
	mostConfusions = 50
)

// CodeResult is how a method did on one code.
type CodeResult struct {
	Code report.Code `json:"code"`
	Counts
	History int  `json:"history"` // the reports that have it
	Common  bool `json:"common"`
}

// Thin reports whether the code is in use, but has too little history.
func (c CodeResult) Thin() bool { return c.History < ThinBelow && c.History+c.Wanted > 0 }

// commonOf returns the most used codes that together make up CommonShare. Codes in equal use stay together.
func commonOf(uses map[report.Code]int) map[report.Code]bool {
	counts, all := slices.Sorted(maps.Values(uses)), 0
	for _, n := range counts {
		all += n
	}
	least, covered := 0, 0
	for _, n := range slices.Backward(counts) {
		// A code that was used once is rare, however much of the history such codes make up.
		if float64(covered) < CommonShare*float64(all) {
			least, covered = max(n, 2), covered+n
		}
	}
	common := map[report.Code]bool{}
	for code, n := range uses {
		common[code] = n >= least
	}
	return common
}

// byCode lists the codes that were right, proposed or in the history, the most often right first.
func byCode(cases []Case, uses map[report.Code]int, common map[report.Code]bool) (results []CodeResult) {
	counts := map[report.Code]Counts{}
	for code := range uses {
		counts[code] = Counts{}
	}
	for _, c := range cases {
		c.eachCode(func(code report.Code, more Counts) { counts[code] = counts[code].plus(more) })
	}
	for code, c := range counts {
		results = append(results, CodeResult{code, c, uses[code], common[code]})
	}
	slices.SortFunc(results, func(a, b CodeResult) int {
		return cmp.Or(b.Wanted-a.Wanted, b.Proposed-a.Proposed, cmp.Compare(a.Code, b.Code))
	})
	return results
}

// macro averages over the codes that were right or proposed. It has no intervals, since another
// sample would hold other codes.
func macro(codes []CodeResult, beta float64) (estimates []Estimate) {
	values := []func(Counts) float64{Counts.Precision, Counts.Recall, func(c Counts) float64 { return c.F(beta) }}
	for i, label := range averageLabels("macro", "Macro", beta) {
		var mean fraction
		for _, code := range codes {
			mean = mean.plus(fraction{values[i](code.Counts), indicator(code.Wanted+code.Proposed > 0)})
		}
		estimates = append(estimates, Estimate{Label: label, Value: mean.value()})
	}
	return estimates
}

// Confusion is a right code, and the one that a method gave in its place.
type Confusion struct {
	Right   report.Code `json:"right"`
	Instead report.Code `json:"instead"`
	Reports int         `json:"reports"`
}

// mistakes pairs a missed code with a wrong one only where that plainly took its place: a report's only code
// with the first suggestion, and otherwise kin, or the one missed with the one wrong.
func (c Case) mistakes(kin func(a, b report.Code) bool) (found []Confusion) {
	if len(c.Codes) == 1 {
		if len(c.Ranking) > 0 && !c.wants(c.Ranking[0]) {
			found = append(found, Confusion{Right: c.Codes[0], Instead: c.Ranking[0].Code})
		}
		return found
	}
	missed := slices.Clone(c.Codes)
	var wrong []report.Code
	for _, r := range c.Ranking {
		if r.Proposed && c.wants(r) {
			missed = slices.DeleteFunc(missed, func(code report.Code) bool { return code == r.Code })
		} else if r.Proposed {
			wrong = append(wrong, r.Code)
		}
	}
	for _, right := range missed {
		if at := slices.IndexFunc(wrong, func(code report.Code) bool { return len(missed)+len(wrong) == 2 || kin(right, code) }); at >= 0 {
			found = append(found, Confusion{Right: right, Instead: wrong[at]})
		}
	}
	return found
}

func confusions(cases []Case, kin func(a, b report.Code) bool) (commonest []Confusion) {
	counts := map[Confusion]int{}
	for _, c := range cases {
		for _, mistake := range c.mistakes(kin) {
			counts[mistake]++
		}
	}
	for mistake, n := range counts {
		commonest = append(commonest, Confusion{mistake.Right, mistake.Instead, n})
	}
	slices.SortFunc(commonest, func(a, b Confusion) int {
		return cmp.Or(b.Reports-a.Reports, cmp.Compare(a.Right, b.Right), cmp.Compare(a.Instead, b.Instead))
	})
	return commonest[:min(len(commonest), mostConfusions)]
}
