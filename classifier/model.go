// Package classifier ranks codes for a report, and learns from coded reports one at a time.
package classifier

import (
	"encoding/gob"
	"io"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/knn"
	"icdesk/internal/report"
)

const (
	neighbourCount = 40
	proposeFrom    = 0.4
)

// Model is what a workspace has learned. Calls to Suggest may run together, but not during Learn or Forget.
type Model struct {
	analyzer *analysis.Analyzer
	index    *knn.Index
}

// New returns a model with no history.
func New(language analysis.Language) *Model {
	return &Model{analyzer: analysis.For(language), index: knn.New()}
}

// confirmed returns the codes that a coder stands behind. Codes that merely came with an open
// report teach nothing until it is finalised.
func confirmed(r report.Report) []report.Code {
	if r.Status == report.Final {
		return r.Codes
	}
	return slices.DeleteFunc(slices.Clone(r.Codes), func(code report.Code) bool {
		return !slices.ContainsFunc(r.Decisions, func(d report.Decision) bool { return d.Code == code })
	})
}

func teaches(r report.Report) bool { return r.Status == report.Final || len(confirmed(r)) > 0 }

func (m *Model) bag(r report.Report) knn.Bag { return knn.BagOf(m.analyzer.Analyze(r.Text).Tokens) }

// Learn takes in a report that the model does not hold.
func (m *Model) Learn(r report.Report) {
	if teaches(r) {
		m.index.Learn(r.Key, m.bag(r), slices.Clone(confirmed(r)))
	}
}

// Forget removes the influence of a report, given as it was learned.
func (m *Model) Forget(r report.Report) {
	if teaches(r) {
		m.index.Forget(r.Key, m.bag(r))
	}
}

// Suggest ranks codes for a report. A stored report is never its own neighbour,
// and the codes rejected for it stay out.
func (m *Model) Suggest(r report.Report, o Options) Result {
	result := Result{Neighbours: m.index.Nearest(m.bag(r), neighbourCount, r.Key)}
	rejected := r.Rejected()
	for _, vote := range knn.Votes(result.Neighbours) {
		if o.Top > 0 && len(result.Suggestions) == o.Top {
			break
		}
		if slices.Contains(rejected, vote.Code) {
			continue
		}
		s := Suggestion{Code: vote.Code, Probability: vote.Share, Proposed: vote.Share >= proposeFrom}
		for _, n := range result.Neighbours {
			if slices.Contains(n.Codes, vote.Code) {
				s.Neighbours = append(s.Neighbours, n.Key)
			}
		}
		result.Suggestions = append(result.Suggestions, s)
	}
	return result
}

// Save writes the model for Load.
func (m *Model) Save(w io.Writer) error { return m.index.Save(gob.NewEncoder(w)) }

// Load reads a model that Save wrote.
func Load(r io.Reader, language analysis.Language) (*Model, error) {
	index, err := knn.Load(gob.NewDecoder(r))
	return &Model{analyzer: analysis.For(language), index: index}, err
}
