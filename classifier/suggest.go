package classifier

import (
	"cmp"
	"slices"
	"sync"

	"icdesk/classifier/fusion"
	"icdesk/classifier/knn"
	"icdesk/classifier/linear"
	"icdesk/classifier/phrase"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

const (
	neighbourCount = 40
	aloneDepth     = 100 // how many codes a source ranks when it runs alone
	leastShown     = 0.0005
)

// alone is how each single source turns its features into a probability.
var alone = map[Method]func(*source.Features) float64{
	KNN:   func(x *source.Features) float64 { return float64(x[source.NeighbourShare]) },
	SVM:   fusion.FromMargin,
	Bayes: func(x *source.Features) float64 { return float64(x[source.BayesScore]) },
}

// nominate asks the method's sources for candidates.
func (m *Model) nominate(r report.Report, d *source.Document, bag knn.Bag, o Options) (*fusion.Case, []knn.Neighbour) {
	edition, _ := m.Shelf.For(r.Date)
	terms := sync.OnceValue(d.Asserted)
	c := &fusion.Case{
		Candidates: &source.Candidates{}, Report: r, Tokens: len(d.Tokens), Book: edition, Rules: m.rules, History: m.memory,
		Complete: func(code report.Code) report.Code { return m.books[edition]().Complete(code, terms()) },
	}
	uses := func(method Method) bool { return (o.Method == Auto || o.Method == method) && m.LeaveOut != method }
	depth := aloneDepth
	if o.Method == Auto {
		depth = 0
	}
	// These two run beside the phrases, which take longest.
	var neighbours []knn.Neighbour
	var margins linear.Reading
	var beside sync.WaitGroup
	beside.Go(func() {
		if neighbours = m.index.Nearest(bag, neighbourCount, r.Key); uses(SVM) {
			margins = m.fitted.Machines.Read(d)
		}
	})
	if uses(Phrases) {
		setting := cmp.Or(r.Setting, m.Setting, report.Outpatient)
		if m.Aim == fusion.MissNone && edition.Classification == codebook.None {
			setting = report.Triage
		}
		phrase.Finder{Book: m.books[edition](), Memory: m.memory, Rules: m.rules, Setting: setting}.Nominate(d, c.Candidates)
		if beside.Wait(); labelsAreMorphologies(edition, neighbours) {
			m.nominateMorphologies(d, c, setting)
		} else if edition.Classification != codebook.None {
			m.nominateTumours(d, c, setting)
		}
	}
	if uses(KNN) && o.Method == Auto {
		m.lines.Nominate(d, c.Candidates)
	}
	beside.Wait()
	// Each source scores the others' candidates too, so all nominate before any scores.
	var scorers []func()
	if uses(KNN) {
		scorers = append(scorers, knn.Nominate(neighbours, c.Candidates, depth))
	}
	if uses(SVM) {
		scorers = append(scorers, margins.Nominate(c.Candidates, depth))
	}
	if uses(Bayes) && m.isCounted(d) {
		scorers = append(scorers, m.counts.Nominate(bag, c.Candidates, depth))
	}
	for _, score := range scorers {
		score()
	}
	if o.Method == Auto || o.Method == Phrases {
		c.Relate()
		m.calendar.Score(r.Date, c.Candidates)
	} else {
		c.Succeed()
	}
	return c, neighbours
}

// Suggest ranks codes for a report. The codes rejected for it stay out. A stored report is never its
// own neighbour; to leave out all else that it taught, call this within Without. The model must be Ready.
func (m *Model) Suggest(r report.Report, o Options) Result {
	// Koopman gives a primary cancer or nothing, and no other cause may stand in for its "no cancer".
	if o.Method = cmp.Or(o.Method, Auto); m.selects() && o.Method != Koopman {
		return m.suggestCauses(r, o)
	}
	return m.suggestCodes(r, o)
}

func (m *Model) suggestCodes(r report.Report, o Options) Result {
	if !m.isEveryday(o) {
		return m.studies[m.plan(o)].suggest(m.Knowledge, r, o)
	}
	d := m.read(r.Text)
	c, neighbours := m.nominate(r, d, knn.BagOf(d.Tokens), o)
	ranker := &m.fitted.Ranker
	var suppressed []*source.Candidate
	if o.Method == Phrases {
		ranker = &fusion.Ranker{Habits: ranker.Habits}
	}
	if o.Method == Auto || o.Method == Phrases {
		suppressed = ranker.Rank(c)
	} else {
		for _, candidate := range c.List {
			candidate.Probability = alone[o.Method](&candidate.Features)
		}
		c.Sort()
	}
	rejected := r.Rejected()
	c.Keep(func(candidate *source.Candidate) bool {
		return !slices.Contains(rejected, candidate.Code) && (o.Method != Auto || candidate.Probability >= leastShown)
	})
	ranker.Propose(c, m.Aim)

	result := Result{Neighbours: neighbours}
	for _, candidate := range firstOf(c.List, o.Top) {
		result.Suggestions = append(result.Suggestions, suggestionOf(candidate, d, neighbours))
	}
	for _, candidate := range suppressed {
		if !slices.Contains(rejected, candidate.Code) {
			result.Suppressed = append(result.Suppressed, Suppressed{candidate.Code, candidate.Reason, evidenceOf(candidate, d)})
		}
	}
	return result
}

func suggestionOf(c *source.Candidate, d *source.Document, neighbours []knn.Neighbour) Suggestion {
	s := Suggestion{Code: c.Code, Probability: c.Probability, Proposed: c.Proposed, Evidence: evidenceOf(c, d), Source: c.Source, Despite: c.Reason}
	for _, n := range neighbours {
		if slices.Contains(n.Codes, c.Code) || slices.Contains(n.Codes, c.Formerly) {
			s.Neighbours = append(s.Neighbours, n.Key)
		}
	}
	if s.Evidence == nil {
		if s.Source = source.WordPatterns; s.Neighbours != nil {
			s.Source = source.Neighbours
		}
	}
	return s
}

// evidenceOf returns the words of the mentions that say what the leading one does, that one first.
func evidenceOf(c *source.Candidate, d *source.Document) []report.Evidence {
	const most, faintest = 20, 0.03
	var evidence []report.Evidence
	for _, mention := range c.Mentions {
		if mention.Reason == c.Reason && (mention.Score >= faintest || c.Features[source.MatchScore] >= 0.3) && len(evidence) < most {
			evidence = append(evidence, d.Evidence(c.Code, mention))
		}
	}
	if c.Features[source.FromRule] == source.Combined && len(evidence) > 1 { // its conditions support it only together
		return []report.Evidence{report.Join(evidence)}
	}
	return evidence
}
