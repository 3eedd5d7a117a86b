package classifier

import (
	"cmp"
	"context"
	"iter"

	"icdesk/classifier/koopman"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// koopmanPlan is empty, because one fit serves all of the method's options.
type koopmanPlan struct{}

type koopmanStudy struct {
	reader *koopman.Reader
	model  *koopman.Model
}

func (koopmanPlan) build(ctx context.Context, k *Knowledge, precedents iter.Seq2[report.Report, error]) (study, error) {
	reader := &koopman.Reader{Language: k.Language, Classification: k.Shelf.Default().Classification, Analyse: k.read, Tumours: k.Oncology()}
	if k.SNOMED != nil {
		concepts, err := k.SNOMED()
		if err != nil {
			return nil, err
		}
		reader.UseSNOMED(concepts)
	}
	var history []koopman.Example
	var texts []string
	for r, err := range precedents {
		if err != nil {
			return nil, err
		}
		if cause, known := k.causeOf(r); known {
			history, texts = append(history, koopman.Example{Key: r.Key, Cause: cause}), append(texts, r.Text)
		}
	}
	if err := source.Each(ctx, len(texts), func(i int) { history[i].Certificate = reader.Read(texts[i]) }); err != nil {
		return nil, err
	}
	model, err := koopman.Fit(ctx, history)
	return koopmanStudy{reader, model}, err
}

// causeOf takes a report's first code for its cause, unless that may be only the top line of a certificate.
func (k *Knowledge) causeOf(r report.Report) (cause report.Code, known bool) {
	if cause = r.Underlying; len(r.Codes) == 1 || len(r.Codes) > 1 && !k.selects() {
		cause = cmp.Or(cause, r.Codes[0])
	}
	return cause, cause != "" && r.Status == report.Final
}

// The method is all fitted, so a decision counts from the next fit.
func (koopmanStudy) learn(report.Report)  {}
func (koopmanStudy) forget(report.Report) {}

func (s koopmanStudy) suggest(_ *Knowledge, r report.Report, o Options) (result Result) {
	found := s.model.With(o.Koopman).Classify(s.reader.Read(r.Text), r.Key, r.Rejected())
	for _, c := range firstOf(found, o.Top) {
		suggestion := Suggestion{Code: c.Code, Probability: c.Likelihood, Proposed: c.Assigned, Evidence: c.Evidence, Source: source.Vocabulary}
		if c.Evidence == nil {
			suggestion.Source = source.WordPatterns
		}
		result.Suggestions = append(result.Suggestions, suggestion)
	}
	return result
}

// KoopmanHybrid tells what tuning has made of some options. The model must be Ready for Koopman.
func (m *Model) KoopmanHybrid(o koopman.Options) *koopman.Hybrid {
	return m.studies[koopmanPlan{}].(koopmanStudy).model.With(o)
}
