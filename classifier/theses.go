package classifier

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/keyword"
	"icdesk/classifier/knn"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

type bodegomPlan knn.Reading

type bodegomStudy struct {
	knn.Reading
	analyzer *analysis.Analyzer
	space    *knn.Space
}

func (p bodegomPlan) build(_ context.Context, k *Knowledge, precedents iter.Seq2[report.Report, error]) (study, error) {
	return learnAll(bodegomStudy{knn.Reading(p), analysis.For(k.Language), knn.NewSpace()}, precedents)
}

func (s bodegomStudy) learn(r report.Report) {
	s.space.Learn(r.Key, s.Profile(s.analyzer, r.Text), r.Codes)
}

func (s bodegomStudy) forget(r report.Report) { s.space.Forget(r.Key, s.Profile(s.analyzer, r.Text)) }

func (s bodegomStudy) suggest(k *Knowledge, r report.Report, o Options) Result {
	settings := o.Bodegom.WithDefaults()
	var ballot knn.Ballot
	var neighbours []knn.Neighbour
	for _, n := range s.space.Compare(s.Profile(s.analyzer, r.Text)).Nearest(settings, func(key report.Key) bool { return key == r.Key }) {
		labels := k.Labels(o.Target, n.Codes)
		ballot.Add(n.Distance, labels)
		neighbours = append(neighbours, knn.Neighbour{Key: n.Key, Similarity: 1 - n.Distance, Codes: labels})
	}
	return resultOf(ballot.Rank(settings.Vote, o.Top, k.factor(r, o)), neighbours, nil)
}

// kleverwalPlan is the number of words in a term.
type kleverwalPlan int

type kleverwalStudy struct{ *knn.Collection }

func (p kleverwalPlan) build(_ context.Context, k *Knowledge, precedents iter.Seq2[report.Report, error]) (study, error) {
	return learnAll(kleverwalStudy{knn.NewCollection(k.Language, int(p))}, precedents)
}

func (s kleverwalStudy) learn(r report.Report)  { s.Learn(r.Key, s.Profile(r.Text), r.Codes) }
func (s kleverwalStudy) forget(r report.Report) { s.Forget(r.Key, s.Profile(r.Text), r.Codes) }

func (s kleverwalStudy) suggest(k *Knowledge, r report.Report, o Options) Result {
	settings := o.Kleverwal.WithDefaults()
	queries := s.Search(s.Profile(r.Text), settings, r.Key)
	verdicts := knn.NewPoll(queries).Rank(settings, 0, s.Rarity, k.factor(r, o))
	var matches map[report.Code][]keyword.Match
	if o.Method == Hybrid {
		matches = k.keywords().Scan(r.Text)
		verdicts = slices.DeleteFunc(verdicts, func(v knn.Verdict) bool { return matches[v.Code] == nil })
	}
	// A query per word reaches far more reports than anyone would read.
	neighbours := knn.Neighbours(queries)
	neighbours = neighbours[:min(len(neighbours), max(settings.K, neighbourCount))]
	return resultOf(topVerdicts(verdicts, o.Top), neighbours, matches)
}

// keywordStudy needs no history.
type keywordStudy struct{}

func (s keywordStudy) build(context.Context, *Knowledge, iter.Seq2[report.Report, error]) (study, error) {
	return s, nil
}

func (keywordStudy) learn(report.Report)  {}
func (keywordStudy) forget(report.Report) {}

// suggest proposes every code that has a keyword in the text, the one with the most first.
func (keywordStudy) suggest(k *Knowledge, r report.Report, o Options) Result {
	matches, factor := k.keywords().Scan(r.Text), k.factor(r, o)
	var verdicts []knn.Verdict
	whole := 1.0 // so that a lone keyword does not give certainty
	for code, found := range matches {
		if score := float64(len(found)) * factor(code); score > 0 {
			verdicts, whole = append(verdicts, knn.Verdict{Code: code, Score: score, Proposed: true}), whole+score
		}
	}
	for i := range verdicts {
		verdicts[i].Share = verdicts[i].Score / whole
	}
	slices.SortFunc(verdicts, func(a, b knn.Verdict) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Code, b.Code)) })
	return resultOf(topVerdicts(verdicts, o.Top), nil, matches)
}

func topVerdicts(verdicts []knn.Verdict, top int) []knn.Verdict {
	return firstOf(verdicts, top)
}

// factor drops the codes that were rejected for a report, and applies the term rules.
func (k *Knowledge) factor(r report.Report, o Options) knn.Factor {
	rejected, judge := r.Rejected(), knn.Unchanged
	if o.TermRules {
		judge = k.termRules().Judge(r.Text)
	}
	return func(code report.Code) float64 {
		if slices.Contains(rejected, code) {
			return 0
		}
		return judge(code)
	}
}

func resultOf(verdicts []knn.Verdict, neighbours []knn.Neighbour, matches map[report.Code][]keyword.Match) Result {
	const mostListed = 1000 // a boundary can take in a whole archive; all have voted
	neighbours = neighbours[:min(len(neighbours), mostListed)]
	having := map[report.Code][]report.Key{}
	for _, n := range neighbours {
		for _, code := range n.Codes {
			having[code] = append(having[code], n.Key)
		}
	}
	result := Result{Neighbours: neighbours}
	for _, v := range verdicts {
		s := Suggestion{Code: v.Code, Probability: v.Share, Proposed: v.Proposed, Neighbours: having[v.Code], Source: source.Neighbours}
		for _, match := range matches[v.Code] {
			s.Evidence, s.Source = append(s.Evidence, report.Evidence{Code: v.Code, Parts: []report.Span{match.Span}}), source.OwnPhrase
		}
		result.Suggestions = append(result.Suggestions, s)
	}
	return result
}
