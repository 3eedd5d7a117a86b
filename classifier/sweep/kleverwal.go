package sweep

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"icdesk/classifier/evaluate"
	"icdesk/classifier/knn"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

const (
	kleverwalFolds = 5 // four to choose the settings on, and the 20% to report on
	mostNeighbours = 100
	longestTop     = 10
)

// trial is one setting, and the sums of its scores over reports. They are whole billionths,
// so that the order in which the cores add to them makes no difference.
type trial struct {
	knn.Kleverwal
	precision, recall, f4 atomic.Int64
}

const billion = 1e9

func (t *trial) add(c evaluate.Counts) {
	if c.Right > 0 {
		t.precision.Add(int64(c.Precision() * billion))
		t.recall.Add(int64(c.Recall() * billion))
		t.f4.Add(int64(c.F(4) * billion))
	}
}

// grid is the settings that the thesis tries with one kind of query, in order of k.
// Those that differ only in their top stand together, and share one ranking.
type grid [][]*trial

func newGrid(query knn.Query, coverFrom, coverTo, coveredTop int) (g grid) {
	add := func(k int, coverage float64, tops []int) {
		for _, scoring := range knn.Scorings {
			var trials []*trial
			for _, top := range tops {
				trials = append(trials, &trial{Kleverwal: knn.Kleverwal{Query: query, K: k, Coverage: coverage, Scoring: scoring, Top: top}})
			}
			g = append(g, trials)
		}
	}
	var tops []int
	for top := 1; top <= longestTop; top++ {
		tops = append(tops, top)
	}
	for k := 1; k <= mostNeighbours; k++ {
		add(k, knn.Off, append([]int{knn.Off}, tops...))
		for part := 2; part <= 10 && k >= coverFrom && k <= coverTo; part++ {
			add(k, 1/float64(part), tops[:coveredTop])
		}
	}
	return g
}

// score adds one report to every trial.
func (g grid) score(c *knn.Collection, p knn.Profile, codes []report.Code) {
	poll := knn.NewPoll(c.Search(p, knn.Kleverwal{Query: g[0][0].Query, K: mostNeighbours}, 0))
	for _, trials := range g {
		verdicts := poll.Rank(trials[0].Kleverwal, longestTop, nil, knn.Unchanged)
		counts := evaluate.Counts{Wanted: len(codes)}
		for _, t := range trials {
			if t.Top == knn.Off {
				right, all := poll.Reaches(codes)
				t.add(evaluate.Counts{Right: right, Proposed: all, Wanted: len(codes)})
				continue
			}
			for ; counts.Proposed < min(t.Top, len(verdicts)); counts.Proposed++ {
				if slices.Contains(codes, verdicts[counts.Proposed].Code) {
					counts.Right++
				}
			}
			t.add(counts)
		}
	}
}

// best returns the trials that pass a test, by falling F4. Ties go to the smaller k, coverage part and top.
func (g grid) best(keep func(*trial) bool) []*trial {
	trials := slices.DeleteFunc(slices.Concat(g...), func(t *trial) bool { return !keep(t) })
	slices.SortStableFunc(trials, func(a, b *trial) int { return cmp.Compare(b.f4.Load(), a.f4.Load()) })
	return trials
}

// Kleverwal chooses settings by four-fold cross-validation on 80% of the reports, and scores the best on the other 20%.
func Kleverwal(ctx context.Context, d Data, progress func(float64)) ([]Table, error) {
	folds := evaluate.Folds(d.groups(), kleverwalFolds)
	if len(folds) < kleverwalFolds {
		return nil, errors.New("this sweep needs at least five different coded reports")
	}
	c, profiles := knn.NewCollection(d.Language, 1), make([]knn.Profile, len(d.Reports))
	if err := source.Each(ctx, len(profiles), func(i int) { profiles[i] = c.Profile(d.Reports[i].Text) }); err != nil {
		return nil, err
	}
	learn := func(reports []int) {
		for _, i := range slices.Sorted(slices.Values(reports)) {
			c.Learn(keyOf(i), profiles[i], d.Reports[i].Codes)
		}
	}
	unigrams, or := newGrid(knn.Unigram, 1, 40, 7), newGrid(knn.Or, 40, 60, longestTop)
	held, folds, validated := d.spread(folds[0]), folds[1:], 0
	learn(slices.Concat(folds...))
	tick := ticker(len(d.spread(slices.Concat(folds...))), progress)
	for _, fold := range folds {
		for _, i := range slices.Backward(slices.Sorted(slices.Values(fold))) {
			c.Forget(keyOf(i), profiles[i], d.Reports[i].Codes)
		}
		scored := d.spread(fold)
		err := source.Each(ctx, len(scored), func(job int) {
			defer tick()
			unigrams.score(c, profiles[scored[job]], d.Reports[scored[job]].Codes)
			or.score(c, profiles[scored[job]], d.Reports[scored[job]].Codes)
		})
		if err != nil {
			return nil, err
		}
		learn(fold)
		validated += len(scored)
	}
	best := slices.Concat(unigrams, or).best(func(*trial) bool { return true })[0]
	tested := &trial{Kleverwal: best.Kleverwal}
	err := source.Each(ctx, len(held), func(job int) {
		grid{{tested}}.score(c, profiles[held[job]], d.Reports[held[job]].Codes)
	})
	return append(kleverwalTables(unigrams, or, validated), testTable(best, validated, tested, len(held))), err
}
