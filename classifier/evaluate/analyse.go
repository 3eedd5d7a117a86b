package evaluate

import "icdesk/internal/report"

// Background is what an analysis needs besides the cases.
type Background struct {
	Uses map[report.Code]int         // how many reports of the history have each code
	Kin  func(a, b report.Code) bool // whether one code could stand for the other
	Beta float64                     // how much more recall weighs than precision
}

// Analysis is all that a method's cases show.
type Analysis struct {
	Scores
	Headlines  []Estimate   `json:"headlines"`
	Averages   []Estimate   `json:"averages"`
	Bins       [10]Bin      `json:"calibration_bins"`
	Curve      []Point      `json:"precision_recall"`
	FirstRight []Reach      `json:"first_suggestion_by_probability"`
	AllRight   []Reach      `json:"whole_report_by_confidence"`
	Codes      []CodeResult `json:"codes"`
	Confusions []Confusion  `json:"confusions"`
}

// Analyse needs at least one case.
func Analyse(cases []Case, b Background) Analysis {
	common := commonOf(b.Uses)
	all := tallies(cases, common)
	estimates := func(measures []labelled) (found []Estimate) {
		for _, m := range measures {
			found = append(found, estimate(m.Label, m.byGroup(all)))
		}
		return found
	}
	codes := byCode(cases, b.Uses, common)
	return Analysis{
		Scores: Score(cases), Headlines: estimates(headlines), Averages: append(estimates(averages(b.Beta)), macro(codes, b.Beta)...),
		Bins: calibrate(cases), Curve: curve(cases), Codes: codes, Confusions: confusions(cases, b.Kin),
		FirstRight: reaches(cases, all, Label{Key: "top1"}, firstProbability, func(t *tally) bool { return t.top1 == 1 }),
		AllRight:   reaches(cases, all, Label{Key: "exact"}, func(c Case) float64 { return c.Confidence }, func(t *tally) bool { return t.all.exact() }),
	}
}
