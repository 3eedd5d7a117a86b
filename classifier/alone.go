package classifier

import (
	"context"
	"iter"

	"icdesk/internal/report"
)

// alonePlan studies a source that Auto does not keep whole: none serves death certificates, and
// naive Bayes adds nothing on long reports, where its counts would outgrow the rest of the model.
type alonePlan Method

// aloneStudy is a model of its own, fitted for one source.
type aloneStudy struct{ *Model }

func (p alonePlan) build(ctx context.Context, k *Knowledge, precedents iter.Seq2[report.Report, error]) (study, error) {
	history := History{Reports: precedents}
	for _, err := range precedents {
		if err != nil {
			return nil, err
		}
		history.Count++
	}
	m := New(k)
	m.only = Method(p)
	return aloneStudy{m}, m.fitOn(ctx, history, func(float64) {})
}

func (s aloneStudy) learn(r report.Report)  { s.Learn(r) }
func (s aloneStudy) forget(r report.Report) { s.Forget(r) }

func (s aloneStudy) suggest(k *Knowledge, r report.Report, o Options) Result {
	m := *s.Model
	m.Knowledge = k
	return m.suggestCodes(r, o)
}
