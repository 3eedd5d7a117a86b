package workspace

import (
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/mortality"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Advice is what ICDesk has to say about one report.
type Advice struct {
	Edition     string // the name of the code book that applies
	Covered     bool   // false when that only stands in for the edition of the report's date
	Suggestions []Suggestion
	Neighbours  []Neighbour
	Suppressed  []Suppressed
	// Certificate is set for a death certificate: its coded lines, and the steps to the first suggestion.
	Certificate *mortality.Certificate
	Tumours     []Tumour
}

// Suggestion is a ranked code, with what the code book says of it.
type Suggestion struct {
	classifier.Suggestion
	Title    string
	Standing codebook.Standing // history can lead to a code that the edition does not accept
}

// Caveat tells why a code is suggested although its words would be suppressed; else it is empty.
func (s Suggestion) Caveat() string {
	if s.Despite == "" {
		return ""
	}
	return string(s.Despite) + " here, but your history codes such mentions"
}

// Proposed lists the codes that ICDesk would assign, best first, but with a combination code ahead of its parts.
func (a Advice) Proposed() []report.Code {
	var proposed []Suggestion
	for _, s := range a.Suggestions {
		if s.Proposed {
			proposed = insertAhead(proposed, s, s.combines)
		}
	}
	var codes []report.Code
	for _, s := range proposed {
		codes = append(codes, s.Code)
	}
	return codes
}

func (s Suggestion) combines(part Suggestion) bool {
	return s.Source == source.CodingRule && len(s.Evidence) > 0 && slices.ContainsFunc(part.Evidence, func(e report.Evidence) bool {
		return slices.ContainsFunc(s.Evidence[0].Parts, e.Extent().Overlaps)
	})
}

// Suppressed is a code that the report mentions but does not assert.
type Suppressed struct {
	classifier.Suppressed
	Title string
}

// Neighbour is a similar coded report.
type Neighbour struct {
	report.Summary
	Similarity float64 // from 0 to 1
	Codes      []report.Code
}

// NeighbourID returns the id of one of the Neighbours.
func (a Advice) NeighbourID(key report.Key) string {
	return a.Neighbours[slices.IndexFunc(a.Neighbours, func(n Neighbour) bool { return n.Key == key })].ID
}

// Suggest ranks codes for a report, which need not be stored, and may hold text that is not yet saved.
func (w *Workspace) Suggest(r report.Report, o classifier.Options) (Advice, error) {
	result, err := w.rank(r, o)
	if err != nil {
		return Advice{}, err
	}
	w.mu.RLock()
	defer w.mu.RUnlock()
	book, covered := w.Shelf().For(r.Date)
	advice := Advice{Edition: book.Name, Covered: covered, Certificate: result.Certificate}
	for _, s := range result.Suggestions {
		titled := Suggestion{s, w.Title(r, s.Code), book.Standing(s.Code)}
		if grouping := w.knowledge.Grouping(o.Target); grouping != nil {
			titled.Title, titled.Standing = grouping.Title(s.Code), codebook.Valid
		}
		advice.Suggestions = append(advice.Suggestions, titled)
	}
	for _, s := range result.Suppressed {
		advice.Suppressed = append(advice.Suppressed, Suppressed{s, w.Title(r, s.Code)})
	}
	for _, n := range result.Neighbours {
		summary := w.catalogue.summary(n.Key)
		summary.Key = n.Key // also of one that was removed just now
		advice.Neighbours = append(advice.Neighbours, Neighbour{summary, n.Similarity, n.Codes})
	}
	advice.Tumours = w.tumoursOf(r, advice.Suggestions)
	return advice, nil
}

// rank asks the model, which must not hear back what this very report has taught it.
func (w *Workspace) rank(r report.Report, o classifier.Options) (result classifier.Result, err error) {
	if err := w.CheckOptions(o); err != nil {
		return result, err
	}
	for done, exclusive := false, false; !done && err == nil; {
		if err := w.Prepare(w.open, func(float64) {}); err != nil {
			return result, err
		}
		lock := w.mu.RLocker()
		if exclusive {
			lock = &w.mu
		}
		lock.Lock()
		var stored report.Report
		if r.Key != 0 {
			stored, err = w.Report(r.Key)
		}
		switch {
		case err != nil || w.learner == nil: // dropped just now, for new code books
		case !w.learner.Ready(o) && exclusive:
			err = w.study(o)
		case w.learner.Ready(o) && !classifier.Teaches(stored):
			result, done = w.learner.Suggest(r, o), true
		case exclusive:
			if err = w.catchUp(); err == nil {
				w.learner.Without(stored, func() { result, done = w.learner.Suggest(r, o), true })
			}
		default:
			exclusive = true
		}
		lock.Unlock()
	}
	return result, err
}

// CheckOptions refuses options that contradict each other, or that this workspace cannot serve.
func (w *Workspace) CheckOptions(o classifier.Options) error {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return w.knowledge.Check(o)
}

// study reads the history for one of the papers' methods, on its first use. The caller holds w.mu.
func (w *Workspace) study(o classifier.Options) error {
	reports := func(func(report.Report, error) bool) {}
	if w.store != nil {
		reports = w.store.ReportsAt(w.learner.stamp.Sequence)
	}
	return w.learner.Study(w.open, o, reports)
}

// WithoutHistory returns a workspace that has only the built-in ICD-10-CM code book.
// It has no folder, so it serves Suggest and the code book alone.
func WithoutHistory() *Workspace {
	settings, _ := Settings{}.withDefaults()
	w := &Workspace{settings: settings, catalogue: &catalogue{}}
	w.start(library{}, Customs{})
	w.learner = &learner{Model: classifier.New(w.knowledge)}
	go w.knowledge.Prepare()
	return w
}
