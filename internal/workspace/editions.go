package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"icdesk/classifier/mortality"
	"icdesk/classifier/oncology"
	"icdesk/internal/codebook"
	"icdesk/internal/codebook/publisher"
	"icdesk/internal/report"
	"icdesk/store"
)

// library lists the imported code books. A volume's files are stored under its place in the list.
type library struct {
	Volumes []volume    `json:"volumes"`
	Terms   []termTable `json:"terms,omitempty"`
	Default string      `json:"default,omitempty"`
}

// volume is the imported files of one edition, or of one supplement to every edition.
type volume struct {
	Name       string `json:"name"`
	Supplement bool   `json:"supplement,omitempty"`
	parts      []publisher.Part
}

const libraryDocument store.Document[library] = "library"

func volumeFiles(at int) store.Bulk[[]publisher.Part] {
	return store.Bulk[[]publisher.Part]("volume " + strconv.Itoa(at))
}

func (w *Workspace) readLibrary() (lib library, err error) {
	err = w.store.View(func(tx *store.Tx) error {
		lib, err = libraryDocument.Load(tx)
		return err
	})
	var group errgroup.Group
	for i := range lib.Volumes {
		group.Go(func() error {
			return w.store.View(func(tx *store.Tx) (err error) {
				lib.Volumes[i].parts, err = volumeFiles(i).Load(tx)
				return err
			})
		})
	}
	return lib, errors.Join(err, group.Wait())
}

func (lib library) shelve(c codebook.Classification) *codebook.Shelf {
	var editions []*codebook.Edition
	var vocabularies []publisher.Part
	var supplement []codebook.Entry
	for _, v := range lib.Volumes {
		switch {
		case v.parts[0].Kind == publisher.Vocabulary:
			vocabularies = append(vocabularies, v.parts...)
		case v.Supplement:
			supplement = append(supplement, publisher.Combine(v.parts).Entries...)
		default:
			editions = append(editions, publisher.Combine(v.parts))
		}
	}
	for code, synonyms := range publisher.Synonyms(vocabularies) {
		supplement = append(supplement, codebook.Entry{Code: code, Synonyms: synonyms})
	}
	return codebook.NewShelf(c, editions, lib.Default, supplement)
}

// Shelf returns the loaded editions. It does not wait, so the window may call it at any time.
func (w *Workspace) Shelf() *codebook.Shelf { return w.shelf.Load() }

// Book returns the edition that applies to a report.
func (w *Workspace) Book(r report.Report) *codebook.Book {
	book, _ := w.Shelf().For(r.Date)
	return book
}

// Title returns a code's title for a report; empty when no loaded edition has the code.
func (w *Workspace) Title(r report.Report, code report.Code) string {
	title := w.Book(r).Title(code)
	if (title == "" || title == string(code)) && oncology.IsMorphology(code) {
		return cmp.Or(w.Oncology().Title(code), title)
	}
	return title
}

// Check runs the coding checks on a report, which need not be stored.
func (w *Workspace) Check(r report.Report) codebook.Review {
	review := w.Book(r).Check(r)
	if w.HoldsCertificates() {
		review.Findings = slices.Insert(review.Findings, len(review.Errors()), mortality.Check(w.Book(r), r.Coding)...)
	}
	review.Findings = append(review.Findings, w.checkTumours(r)...)
	return review
}

// SetDefaultEdition chooses the edition for undated reports, and for those that no edition covers.
func (w *Workspace) SetDefaultEdition(name string) error {
	w.shelving.Lock()
	defer w.shelving.Unlock()
	if !slices.ContainsFunc(w.Shelf().Books(), func(b *codebook.Book) bool { return b.Name == name }) {
		return fmt.Errorf("no loaded edition is named %q", name)
	}
	lib, err := w.readLibrary()
	if err != nil {
		return err
	}
	lib.Default = name
	return w.saveLibrary(lib, nil, DefaultChosen, name)
}

// saveLibrary stores the list and the files of the changed volumes, and puts the new shelf to use.
func (w *Workspace) saveLibrary(lib library, changed []int, action Action, note string) error {
	shelf := lib.shelve(w.settings.Classification)
	entry := w.entry(action)
	entry.Note = note
	w.mu.Lock()
	defer w.mu.Unlock()
	err := w.commit(func(tx *store.Tx, plan *fitPlan) error {
		*plan = plan.renewed(tx.Sequence() + 1)
		plan.Setup = plan.Sequence
		for _, at := range changed {
			if err := volumeFiles(at).Save(tx, lib.Volumes[at].parts); err != nil {
				return err
			}
		}
		return errors.Join(libraryDocument.Save(tx, lib), tx.Record(entry))
	})
	if err == nil {
		w.shelf.Store(shelf)
		w.terms = lib.tumourTerms()
		w.renewKnowledge()
	}
	return err
}
