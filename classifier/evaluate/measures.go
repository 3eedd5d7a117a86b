package evaluate

import (
	"fmt"

	"icdesk/internal/report"
)

// tally is all that the measures need of one case.
type tally struct {
	group                       int // numbered from 0, in order of appearance
	precision, top1, top3, lead float64
	all, common, rare           Counts
}

func tallies(cases []Case, common map[report.Code]bool) []tally {
	all, groups := make([]tally, len(cases)), map[Fingerprint]int{}
	for i, c := range cases {
		if _, seen := groups[c.Group]; !seen {
			groups[c.Group] = len(groups)
		}
		t := tally{group: groups[c.Group], precision: c.averagePrecision(), top1: c.Top(1), top3: c.Top(3)}
		t.lead = indicator(len(c.Ranking) > 0 && c.Ranking[0].Code == c.Lead)
		c.eachCode(func(code report.Code, counts Counts) {
			if t.all = t.all.plus(counts); common[code] {
				t.common = t.common.plus(counts)
			} else {
				t.rare = t.rare.plus(counts)
			}
		})
		all[i] = t
	}
	return all
}

// fraction is what a case, or a group of them, adds above and below a measure's line.
type fraction struct{ part, whole float64 }

func (f fraction) plus(o fraction) fraction  { return fraction{f.part + o.part, f.whole + o.whole} }
func (f fraction) minus(o fraction) fraction { return fraction{f.part - o.part, f.whole - o.whole} }
func (f fraction) value() float64            { return ratio(f.part, f.whole) }

func sum(fractions []fraction) (total fraction) {
	for _, f := range fractions {
		total = total.plus(f)
	}
	return total
}

// measure is a ratio of two sums over the cases. That one shape gives each its interval and its paired test.
type measure func(*tally) fraction

func (m measure) byGroup(all []tally) (groups []fraction) {
	for i := range all {
		if all[i].group == len(groups) {
			groups = append(groups, fraction{})
		}
		groups[all[i].group] = groups[all[i].group].plus(m(&all[i]))
	}
	return groups
}

func (m measure) over(all []tally) float64 { return sum(m.byGroup(all)).value() }

// perReport averages over the cases that have right codes.
func perReport(value func(*tally) float64) measure {
	return func(t *tally) fraction {
		coded := indicator(t.all.Wanted > 0)
		return fraction{coded * value(t), coded}
	}
}

func perReportF(beta float64) measure {
	return perReport(func(t *tally) float64 { return t.all.F(beta) })
}

// pooled is the micro-averaged F-beta, which for a beta of 0 is the precision.
func pooled(of func(*tally) Counts, beta float64) measure {
	return func(t *tally) fraction {
		c := of(t)
		return fraction{(1 + beta*beta) * float64(c.Right), beta*beta*float64(c.Wanted) + float64(c.Proposed)}
	}
}

func pooledRecall(of func(*tally) Counts) measure {
	return func(t *tally) fraction { return fraction{float64(of(t).Right), float64(of(t).Wanted)} }
}

func everyCode(t *tally) Counts   { return t.all }
func commonCodes(t *tally) Counts { return t.common }
func rareCodes(t *tally) Counts   { return t.rare }

var (
	meanAveragePrecision = perReport(func(t *tally) float64 { return t.precision })
	top1                 = perReport(func(t *tally) float64 { return t.top1 })
	top3                 = perReport(func(t *tally) float64 { return t.top3 })
)

// Label names a measure for scripts and for people.
type Label struct {
	Key  string `json:"measure"`
	Name string `json:"-"`
}

type labelled struct {
	Label
	measure
}

var headlines = []labelled{
	{Label{"map", "MAP"}, meanAveragePrecision},
	{Label{"top1", "Top 1"}, top1},
	{Label{"top3", "Top 3"}, top3},
	{Label{"lead", "First code first"}, perReport(func(t *tally) float64 { return t.lead })},
	{Label{"exact", "Wholly right"}, perReport(func(t *tally) float64 { return indicator(t.all.exact()) })},
	{Label{"precision", "Precision"}, pooled(everyCode, 0)},
	{Label{"recall", "Recall"}, pooledRecall(everyCode)},
	{Label{"f1", "F1"}, pooled(everyCode, 1)},
	{Label{"f4", "F4 per report"}, perReportF(4)},
}

// averageLabels name a precision, a recall and an F-beta.
func averageLabels(key, name string, beta float64) [3]Label {
	return [3]Label{
		{key + "_precision", name + ": precision"}, {key + "_recall", name + ": recall"}, {key + "_fbeta", fmt.Sprintf("%s: F%g", name, beta)},
	}
}

func averages(beta float64) (all []labelled) {
	add := func(key, name string, measures ...measure) {
		for i, label := range averageLabels(key, name, beta) {
			all = append(all, labelled{label, measures[i]})
		}
	}
	pool := func(key, name string, of func(*tally) Counts) {
		add(key, name, pooled(of, 0), pooledRecall(of), pooled(of, beta))
	}
	pool("micro", "Micro", everyCode)
	add("report", "Per report", perReport(func(t *tally) float64 { return t.all.Precision() }),
		perReport(func(t *tally) float64 { return t.all.Recall() }), perReportF(beta))
	pool("common", "Common codes", commonCodes)
	pool("rare", "Rare codes", rareCodes)
	return all
}
