package sweep

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"icdesk/classifier/analysis"
	"icdesk/classifier/evaluate"
	"icdesk/classifier/knn"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Target is what a pair of van Bodegom's tables predicts.
type Target struct {
	Name   string
	Tables [2]string // the names of its tables for the best guess and for the top 3
	Labels func([]report.Code) []report.Code
}

var (
	bodegomKs = [...]int{3, 5, 10, 25, 100}
	depths    = [...]int{1, 3}
)

// accuracy counts the reports with a right label, by depth, row and distance.
type accuracy map[accuracyCell]*atomic.Int64

type accuracyCell struct {
	depth, k int
	vote     knn.Weighting
	distance knn.Distance
}

func newAccuracy() accuracy {
	a := accuracy{}
	for _, depth := range depths {
		for _, k := range bodegomKs {
			for _, vote := range knn.Weightings {
				for _, distance := range knn.Distances {
					a[accuracyCell{depth, k, vote, distance}] = new(atomic.Int64)
				}
			}
		}
	}
	return a
}

// Bodegom scores 5 k's, 3 votes and 7 distances by leave-one-out. The reading in base serves
// the distances that it suits, and the others keep their default.
func Bodegom(ctx context.Context, d Data, base knn.Bodegom, targets []Target, progress func(float64)) ([]Table, error) {
	all := make([]int, len(d.Reports))
	labels, counts := make([][][]report.Code, len(targets)), make([]accuracy, len(targets))
	for t, target := range targets {
		labels[t], counts[t] = make([][]report.Code, len(all)), newAccuracy()
		for i, r := range d.Reports {
			all[i], labels[t][i] = i, target.Labels(r.Codes)
		}
	}
	scored, groups := d.spread(all), d.groups()
	byReading := map[knn.Reading][]knn.Bodegom{}
	for _, distance := range knn.Distances {
		o := settingsFor(base, distance)
		byReading[o.Reading] = append(byReading[o.Reading], o)
	}
	tick := ticker(len(byReading)*len(scored), progress)
	for reading, settings := range byReading {
		space, profiles, err := fill(ctx, d, reading)
		if err != nil {
			return nil, err
		}
		err = source.Each(ctx, len(scored), func(job int) {
			defer tick()
			at := scored[job]
			comparison := space.Compare(profiles[at])
			for _, o := range settings {
				nearest := comparison.Nearest(o, func(key report.Key) bool { return groups[key-1] == groups[at] })
				for t := range targets {
					counts[t].add(o.Distance, nearest, labels[t], at)
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	var tables []Table
	for t, target := range targets {
		tables = append(tables, counts[t].tables(target, len(scored), len(all))...)
	}
	return tables, nil
}

func settingsFor(base knn.Bodegom, distance knn.Distance) knn.Bodegom {
	o := knn.Bodegom{Distance: distance, K: slices.Max(bodegomKs[:])}
	switch {
	case distance.Positional():
		o.WordDistance, o.Normalise = base.WordDistance, base.Normalise
	case base.Representation == knn.Intervals:
		o.Reading = base.Reading
	case base.Representation == knn.Sections || base.Parts != 0:
		o.Representation, o.Parts = knn.Sections, base.Parts
	}
	return o.WithDefaults()
}

func fill(ctx context.Context, d Data, reading knn.Reading) (*knn.Space, []knn.Profile, error) {
	space, profiles, analyzer := knn.NewSpace(), make([]knn.Profile, len(d.Reports)), analysis.For(d.Language)
	err := source.Each(ctx, len(profiles), func(i int) { profiles[i] = reading.Profile(analyzer, d.Reports[i].Text) })
	for i := 0; i < len(profiles) && err == nil; i++ {
		space.Learn(keyOf(i), profiles[i], nil)
		err = ctx.Err()
	}
	return space, profiles, err
}

// add scores one report at every k and vote.
func (a accuracy) add(distance knn.Distance, nearest []knn.Near, labels [][]report.Code, at int) {
	var ballot knn.Ballot
	c, taken := evaluate.Case{Codes: labels[at]}, 0
	for _, k := range bodegomKs {
		for ; taken < min(k, len(nearest)); taken++ {
			ballot.Add(nearest[taken].Distance, labels[nearest[taken].Key-1])
		}
		for _, vote := range knn.Weightings {
			c.Ranking = c.Ranking[:0]
			for _, verdict := range ballot.Rank(vote, slices.Max(depths[:]), knn.Unchanged) {
				c.Ranking = append(c.Ranking, evaluate.Ranked{Code: verdict.Code})
			}
			for _, depth := range depths {
				a[accuracyCell{depth, k, vote, distance}].Add(int64(c.Top(depth)))
			}
		}
	}
}

func (a accuracy) tables(target Target, scored, all int) (tables []Table) {
	for i, depth := range depths {
		t := Table{
			Name: target.Tables[i], Topic: fmt.Sprintf("Right %s, top %d", target.Name, depth), Columns: []string{"k", "vote"},
			Title: fmt.Sprintf("Share of reports with a right %s in the top %d (leave-one-out, %d of %d reports)", target.Name, depth, scored, all),
		}
		for _, distance := range knn.Distances {
			t.Columns = append(t.Columns, string(distance))
		}
		for _, k := range bodegomKs {
			for _, vote := range knn.Weightings {
				row := []string{fmt.Sprint(k), string(vote)}
				for _, distance := range knn.Distances {
					row = append(row, figure(float64(a[accuracyCell{depth, k, vote, distance}].Load())/float64(scored)))
				}
				t.Rows = append(t.Rows, row)
			}
		}
		tables = append(tables, t)
	}
	return tables
}
