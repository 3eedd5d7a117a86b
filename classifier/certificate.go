package classifier

import (
	"cmp"
	"slices"

	"icdesk/classifier/fusion"
	"icdesk/classifier/knn"
	"icdesk/classifier/mortality"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// selects reports whether the model selects underlying causes. The rules know nothing of a workspace's own labels.
func (k *Knowledge) selects() bool {
	return k.Certificates && k.Shelf.Default().Classification != codebook.None
}

// selects is false for a single source, which ranks a certificate as it would any report.
func (m *Model) selects() bool { return m.only == "" && m.Knowledge.selects() }

func (k *Knowledge) coder(date report.Date) *mortality.Coder {
	edition, _ := k.Shelf.For(date)
	return k.coders[edition]()
}

// nominateCauses returns a certificate's candidates for the underlying cause.
func (m *Model) nominateCauses(r report.Report, death *mortality.Death) *fusion.Case {
	edition, _ := m.Shelf.For(r.Date)
	c := &fusion.Case{
		Candidates: m.practice.Nominate(death, r), Report: r, Book: edition, Rules: m.rules,
		Complete: func(code report.Code) report.Code { return m.books[edition]().Complete(code, nil) },
	}
	for _, candidate := range c.List {
		candidate.Features[source.CodeFrequency] = m.calendar.Share(candidate.Code)
	}
	m.calendar.Score(r.Date, c.Candidates)
	return c
}

// suggestCauses is Suggest for a death certificate: the underlying cause leads, whatever the method.
func (m *Model) suggestCauses(r report.Report, o Options) Result {
	book, _ := m.Shelf.For(r.Date)
	death := m.coder(r.Date).Read(r.Text)
	c := m.nominateCauses(r, death)
	rejected := r.Rejected()
	allowed := func(code report.Code) bool { return !slices.Contains(rejected, code) && book.Fits(code, r) }
	var result Result
	var method string
	var first int
	if o.Method == Auto {
		m.fitted.Ranker.Rank(c)
		result.Neighbours = m.practice.Neighbours(death, r.Key)
		var ranked []source.Scored
		for _, candidate := range c.List {
			if allowed(candidate.Code) {
				result.Suggestions = append(result.Suggestions, causeSuggestion(death, candidate.Code, candidate.Probability, result.Neighbours))
				// The ranker leans to common codes, so the counts have an equal say in which one leads.
				score := (float32(candidate.Probability) + candidate.Features[source.Prior]) / 2
				ranked = append(ranked, source.Scored{Code: candidate.Code, Score: score})
			}
		}
		first = death.Lead(ranked)
	} else {
		all := o
		all.Top = 0
		result, method = m.suggestCodes(r, all), string(o.Method)
		first = slices.IndexFunc(result.Suggestions, func(s Suggestion) bool { return mortality.Forbidden(book, s.Code) == "" })
	}
	for _, code := range death.Fallback() {
		if first < 0 && allowed(code) && mortality.Forbidden(book, code) == "" {
			result.Suggestions = slices.DeleteFunc(result.Suggestions, func(s Suggestion) bool { return s.Code == code })
			first, result.Suggestions = len(result.Suggestions), append(result.Suggestions, causeSuggestion(death, code, leastShown, result.Neighbours))
		}
	}
	if first < 0 {
		return Result{Neighbours: result.Neighbours, Certificate: death.Conclude("", method)}
	}
	lead := result.Suggestions[first]
	result.Certificate = death.Conclude(lead.Code, method)
	others := slices.Delete(result.Suggestions, first, first+1)
	if o.Method == Auto {
		if result.Certificate.Cut {
			lead.Probability /= 2
		}
		lead.Proposed = lead.Evidence != nil || lead.Probability >= 0.5
		if m.practice.CodesLines() {
			others = withLineCodes(others, death, result, allowed)
		}
	}
	result.Suggestions = firstOf(slices.Insert(others, 0, lead), o.Top)
	return result
}

func causeSuggestion(death *mortality.Death, code report.Code, probability float64, neighbours []knn.Neighbour) Suggestion {
	s := Suggestion{Code: code, Probability: probability}
	s.Evidence, s.Source = death.Evidence(code)
	for _, n := range neighbours {
		if slices.Contains(n.Codes, code) {
			s.Neighbours = append(s.Neighbours, n.Key)
		}
	}
	return s
}

// withLineCodes proposes the code of each condition, for a registry that records them all.
func withLineCodes(others []Suggestion, death *mortality.Death, result Result, allowed func(report.Code) bool) []Suggestion {
	const proposedFrom, besideIt = 0.4, 0.7
	raise := func(code report.Code, probability float64) {
		if code == "" || code == result.Certificate.Underlying || !allowed(code) {
			return
		}
		at := slices.IndexFunc(others, func(s Suggestion) bool { return s.Code == code })
		if at < 0 {
			at, others = len(others), append(others, causeSuggestion(death, code, 0, result.Neighbours))
		}
		// No ranker corrects these estimates, and the doubtful ones run a little high.
		s := &others[at]
		s.Probability, s.Proposed = min(0.99, max(s.Probability, probability*(0.8+0.2*probability))), s.Proposed || probability >= proposedFrom
	}
	for _, line := range result.Certificate.Lines {
		for _, condition := range line.Conditions {
			raise(condition.Code, condition.Probability)
			for _, code := range condition.Also {
				raise(code, besideIt*condition.Probability)
			}
		}
	}
	slices.SortStableFunc(others, func(a, b Suggestion) int { return cmp.Compare(b.Probability, a.Probability) })
	return others
}
