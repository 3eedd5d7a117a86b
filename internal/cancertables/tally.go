package main

import (
	"fmt"
	"slices"

	"icdesk/classifier/evaluate"
	"icdesk/classifier/koopman"
	"icdesk/internal/report"
)

// tally counts each cancer's deaths and assignments.
type tally struct {
	counts map[report.Code]evaluate.Counts
	causes []report.Code // in the order of their first death, which settles equal counts
}

func (t *tally) add(cause report.Code, assigned []report.Code) {
	if t.counts == nil {
		t.counts = map[report.Code]evaluate.Counts{}
	}
	if cause = koopman.Cancer(cause); cause != "" {
		c := t.counts[cause]
		if c.Wanted++; c.Wanted == 1 {
			t.causes = append(t.causes, cause)
		}
		t.counts[cause] = c
	}
	for _, code := range assigned {
		c := t.counts[code]
		if c.Proposed++; code == cause {
			c.Right++
		}
		t.counts[code] = c
	}
}

// group is the counts of some cancers.
type group []evaluate.Counts

// groups takes the commonest cancers until they cover 85% of cancer deaths. The rare ones include any that nobody died of.
func (t tally) groups() (common, rare, all group) {
	for _, code := range t.causes {
		all = append(all, t.counts[code])
	}
	slices.SortStableFunc(all, func(a, b evaluate.Counts) int { return b.Wanted - a.Wanted })
	for _, c := range t.counts {
		if c.Wanted == 0 {
			all = append(all, c)
		}
	}
	split := 0
	for 100*all[:split].sum().Wanted < evaluate.CommonShare*100*all.sum().Wanted {
		split++
	}
	return all[:split], all[split:], all
}

func (g group) sum() (sum evaluate.Counts) {
	for _, c := range g {
		sum = evaluate.Counts{Right: sum.Right + c.Right, Proposed: sum.Proposed + c.Proposed, Wanted: sum.Wanted + c.Wanted}
	}
	return sum
}

func (g group) occurring() group {
	return slices.DeleteFunc(slices.Clone(g), func(c evaluate.Counts) bool { return c.Wanted == 0 })
}

func (g group) size() string {
	return fmt.Sprintf("%d with %d cancers", g.sum().Wanted, len(g.occurring()))
}

type scores struct{ precision, recall, f float64 }

func (s scores) String() string { return fmt.Sprintf("%.2f, %.2f, %.3f", s.precision, s.recall, s.f) }

func (g group) micro() scores {
	sum := g.sum()
	return scores{sum.Precision(), sum.Recall(), sum.F(1)}
}

// macro averages each measure over the cancers that somebody died of.
func (g group) macro() (s scores) {
	g = g.occurring()
	n := float64(len(g))
	for _, c := range g {
		s = scores{s.precision + c.Precision()/n, s.recall + c.Recall()/n, s.f + c.F(1)/n}
	}
	return s
}
