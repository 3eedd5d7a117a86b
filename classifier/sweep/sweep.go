// Package sweep tries whole grids of the two theses' settings, finding each report's neighbours
// once, and lays out the scores as the theses' tables.
package sweep

import (
	"fmt"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/classifier/evaluate"
	"icdesk/internal/report"
)

// Data is the history that a sweep learns from and is scored on.
type Data struct {
	Language analysis.Language
	Reports  []report.Report // final, and with codes
	// Most limits how many reports are scored, evenly spread. All still serve as neighbours. Zero means no limit.
	Most int
}

// Table is one table of a thesis.
type Table struct {
	Name    string // its number there
	Topic   string // what it holds, in a few words
	Title   string
	Columns []string
	Rows    [][]string
}

// groups tells the duplicates, which never serve each other.
func (d Data) groups() []evaluate.Fingerprint {
	groups := make([]evaluate.Fingerprint, len(d.Reports))
	for i, r := range d.Reports {
		groups[i] = evaluate.FingerprintOf(r.Text)
	}
	return groups
}

// spread keeps the share of some reports that Most allows.
func (d Data) spread(reports []int) []int {
	if d.Most == 0 || d.Most >= len(d.Reports) {
		return reports
	}
	kept := make([]int, (len(reports)*d.Most+len(d.Reports)-1)/len(d.Reports))
	for i := range kept {
		kept[i] = reports[i*len(reports)/len(kept)]
	}
	return kept
}

// keyOf numbers the reports from 1, in their order, so that ties fall as they do in the workspace.
func keyOf(at int) report.Key { return report.Key(at + 1) }

// ticker returns a function that any core calls after each of about so many steps.
func ticker(steps int, progress func(float64)) func() {
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		if done++; done%(1+steps/100) == 0 {
			progress(min(1, float64(done)/float64(steps)))
		}
	}
}

func figure(x float64) string { return fmt.Sprintf("%.3f", x) }
