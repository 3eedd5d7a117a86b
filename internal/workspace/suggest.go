package workspace

import (
	"slices"

	"icdesk/classifier"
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
}

// Suggestion is a ranked code, with what the code book says of it.
type Suggestion struct {
	classifier.Suggestion
	Title    string
	Standing codebook.Standing // history can lead to a code that the edition does not accept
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
	if err := w.Prepare(); err != nil {
		return Advice{}, err
	}
	w.mu.RLock()
	defer w.mu.RUnlock()
	result := w.model.Suggest(r, o)
	book, covered := w.Shelf().For(r.Date)
	advice := Advice{Edition: book.Name, Covered: covered}
	for _, s := range result.Suggestions {
		advice.Suggestions = append(advice.Suggestions, Suggestion{s, book.Title(s.Code), book.Standing(s.Code)})
	}
	for _, s := range result.Suppressed {
		advice.Suppressed = append(advice.Suppressed, Suppressed{s, book.Title(s.Code)})
	}
	for _, n := range result.Neighbours {
		advice.Neighbours = append(advice.Neighbours, Neighbour{w.catalogue.summary(n.Key), n.Similarity, n.Codes})
	}
	return advice, nil
}

// WithoutHistory returns a workspace that has only the built-in ICD-10-CM code book.
// It has no folder, so it serves Suggest and the code book alone.
func WithoutHistory() *Workspace {
	settings, _ := Settings{}.withDefaults()
	w := &Workspace{settings: settings, model: classifier.New(settings.Language), catalogue: &catalogue{}}
	w.shelf.Store(library{}.shelve(settings.Classification))
	return w
}
