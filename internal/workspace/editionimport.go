package workspace

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/codebook/publisher"
	"icdesk/internal/report"
)

// EditionOptions tell what a code book's files do not. They override what the files do tell.
type EditionOptions struct {
	Name     string
	From, To report.Date
	Encoding string
	Progress Progress // may be nil
}

// UnnamedEditionError says that a file does not tell which edition it is of.
type UnnamedEditionError struct{ File string }

func (e *UnnamedEditionError) Error() string {
	return e.File + " does not say which edition it is; give its name with --edition, and its first day with --from"
}

// EditionResult is what a code book import did.
type EditionResult struct {
	Loaded   []string // a sentence for each edition or supplement
	Skipped  []string // files that came along, but hold no code book
	Affected []Affected
}

// NotNeeded names the first few skipped files; empty if there are none.
func (r EditionResult) NotNeeded() string {
	const named = 3
	var names []string
	for _, file := range r.Skipped[:min(len(r.Skipped), named)] {
		names = append(names, path.Base(file))
	}
	switch more := len(r.Skipped) - named; {
	case len(names) == 0:
		return ""
	case more > 0:
		return fmt.Sprintf("Not needed: %s and %d more.", strings.Join(names, ", "), more)
	}
	return "Not needed: " + strings.Join(names, ", ") + "."
}

// Affected is an open report that a newly imported edition applies to.
type Affected struct {
	report.Summary
	Edition string
	Errors  []codebook.Finding // that its codes have under that edition
}

// ImportEdition loads code book files, zips or folders. If any is wrong, nothing changes.
func (w *Workspace) ImportEdition(ctx context.Context, paths []string, o EditionOptions) (EditionResult, error) {
	if o.To != "" && o.To < o.From {
		return EditionResult{}, fmt.Errorf("the edition's last day, %s, is before its first", o.To)
	}
	reading := publisher.Options{Classification: w.settings.Classification, Encoding: o.Encoding}
	if o.Progress != nil {
		const shareOfReading = 0.8
		reading.Progress = stretch(o.Progress, 0, shareOfReading)
	}
	tables, paths := w.splitTermTables(ctx, paths, reading)
	parts, skipped, err := publisher.Read(ctx, paths, reading)
	if err != nil {
		return EditionResult{}, err
	}
	w.shelving.Lock()
	defer w.shelving.Unlock()
	lib, err := w.readLibrary()
	if err != nil {
		return EditionResult{}, err
	}
	var changed []int
	var names []string
	for _, part := range parts {
		if part.Kind != publisher.Vocabulary {
			e := &part.Edition
			e.Name, e.From, e.To = cmp.Or(o.Name, e.Name), cmp.Or(o.From, e.From), cmp.Or(o.To, e.To)
		}
		if part.Edition.Name == "" {
			return EditionResult{}, &UnnamedEditionError{part.File}
		}
		if at := lib.add(part, w.supplements(part, o), changed); !slices.Contains(changed, at) {
			changed, names = append(changed, at), append(names, part.Edition.Name)
		}
	}
	noted := slices.Clone(names)
	for _, t := range tables {
		lib.addTerms(t)
		noted = append(noted, t.File)
	}
	lib.chooseDefault(changed, w.settings.Classification)
	if err := ctx.Err(); err != nil {
		return EditionResult{}, err
	}
	if err := w.saveLibrary(lib, changed, EditionImported, strings.Join(noted, ", ")); err != nil {
		return EditionResult{}, err
	}
	w.fitting.Lock()
	w.keepPhrasebook()
	w.fitting.Unlock()
	result := EditionResult{Skipped: skipped}
	for _, at := range changed {
		result.Loaded = append(result.Loaded, lib.Volumes[at].describe(w.Shelf()))
	}
	for _, t := range tables {
		result.Loaded = append(result.Loaded, t.describe())
	}
	result.Affected, err = w.affectedBy(names)
	return result, err
}

// supplements reports whether a file adds to every edition. A short list of ICD codes does: taken
// for an edition, it would make every code that it leaves out unknown.
func (w *Workspace) supplements(part publisher.Part, o EditionOptions) bool {
	const fewestInEdition = 1500 // ICD-10 has about 2,000 categories
	return part.Kind == publisher.Vocabulary || part.Kind == publisher.List && w.settings.Classification != codebook.None &&
		o.Name == "" && o.From == "" && len(part.Edition.Entries) < fewestInEdition
}

// add files a part under its edition, in place of an earlier one of its kind, and returns the volume's place.
// Vocabularies and lists that come in one import, which has changed some volumes so far, add to each other.
func (lib *library) add(part publisher.Part, supplement bool, changed []int) int {
	at := slices.IndexFunc(lib.Volumes, func(v volume) bool { return v.Name == part.Edition.Name && v.Supplement == supplement })
	if at < 0 {
		at, lib.Volumes = len(lib.Volumes), append(lib.Volumes, volume{Name: part.Edition.Name, Supplement: supplement})
	}
	v := &lib.Volumes[at]
	if adds := part.Kind == publisher.Vocabulary || part.Kind == publisher.List; !adds || !slices.Contains(changed, at) {
		v.parts = slices.DeleteFunc(v.parts, func(old publisher.Part) bool { return old.Kind == part.Kind })
	}
	v.parts = append(v.parts, part)
	return at
}

// chooseDefault makes the last of the changed editions that has codes the default.
func (lib *library) chooseDefault(changed []int, c codebook.Classification) {
	books := lib.shelve(c).Books()
	for _, at := range changed {
		name := lib.Volumes[at].Name
		if slices.ContainsFunc(books, func(b *codebook.Book) bool { return b.Name == name && !b.Builtin() }) {
			lib.Default = name
		}
	}
}

func (v volume) describe(shelf *codebook.Shelf) string {
	if v.Supplement {
		return v.Name + ": its names now serve with every edition."
	}
	for _, book := range shelf.Books() {
		if book.Name == v.Name && !book.Builtin() {
			return book.Describe()
		}
	}
	return v.Name + ": its indexes serve suggestions now. Import its order file or tabular list to code by it."
}

func (w *Workspace) affectedBy(editions []string) ([]Affected, error) {
	open, err := w.List(View{Filter: Filter{Statuses: []report.Status{report.New, report.InProgress, report.Held}}})
	var affected []Affected
	for _, s := range open {
		if book, _ := w.Shelf().For(s.Date); slices.Contains(editions, book.Name) {
			r, err := w.Report(s.Key)
			if err != nil {
				return affected, err
			}
			a := Affected{Summary: s.Summary, Edition: book.Name}
			if len(r.Codes) > 0 {
				a.Errors = book.Check(r).Errors()
			}
			affected = append(affected, a)
		}
	}
	slices.SortStableFunc(affected, func(a, b Affected) int { return cmp.Compare(len(b.Errors), len(a.Errors)) })
	return affected, err
}
