package workspace

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/sweep"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// SweptMethods lists the methods that have a sweep.
var SweptMethods = []classifier.Method{classifier.Bodegom, classifier.Kleverwal}

// SweptReports is how many reports a sweep scores, unless told otherwise.
const SweptReports = 5000

// Sweep scores the grid of settings in a method's thesis on at most so many reports of the history.
// Of o it reads the method, and van Bodegom's reading, Normalise and the target. It changes nothing.
func (w *Workspace) Sweep(ctx context.Context, o classifier.Options, most int, progress Progress) ([]sweep.Table, error) {
	if !slices.Contains(SweptMethods, o.Method) {
		return nil, fmt.Errorf("the method %s has no sweep", o.Method)
	}
	k := w.known.Load()
	if err := k.Check(classifier.Options{Method: o.Method, Target: o.Target}); err != nil {
		return nil, err
	}
	data := sweep.Data{Language: w.settings.Language, Most: most}
	err := w.eachReport(ctx, func(float64) {}, func(r report.Report) {
		if r.Status == report.Final && len(r.Codes) > 0 {
			data.Reports = append(data.Reports, r)
		}
	})
	if err != nil {
		return nil, err
	}
	if len(data.Reports) < 2 {
		return nil, errors.New("a sweep needs a history; import some coded reports first")
	}
	if o.Method == classifier.Kleverwal {
		return sweep.Kleverwal(ctx, data, progress)
	}
	return sweep.Bodegom(ctx, data, o.Bodegom, sweptTargets(k, o.Target), progress)
}

// sweptTargets is the chosen target, or else the thesis's two. Its B.5 and B.6 are B.1 and B.2 for other reports.
func sweptTargets(k *classifier.Knowledge, chosen codebook.Level) (targets []sweep.Target) {
	levels := []codebook.Level{chosen}
	if chosen == "" {
		levels = []codebook.Level{codebook.CodeLevel, codebook.RegionLevel}
	}
	for _, level := range levels {
		target := sweep.Target{Name: string(level), Tables: [2]string{"B.3", "B.4"}, Labels: func(codes []report.Code) []report.Code { return k.Labels(level, codes) }}
		if level == codebook.CodeLevel {
			target.Tables = [2]string{"B.1 and B.5", "B.2 and B.6"}
		}
		if k.Check(classifier.Options{Method: classifier.Bodegom, Target: level}) == nil {
			targets = append(targets, target)
		}
	}
	return targets
}

// WriteSweep writes tables as CSV, one under the other, each row led by its table's name.
func WriteSweep(out io.Writer, tables []sweep.Table) error {
	var rows [][]string
	for _, t := range tables {
		rows = append(rows, append([]string{"table"}, t.Columns...))
		for _, row := range t.Rows {
			rows = append(rows, append([]string{t.Name}, row...))
		}
	}
	return csv.NewWriter(out).WriteAll(rows)
}
