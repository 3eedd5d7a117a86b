package classifier

import (
	"io"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/fusion"
	"icdesk/classifier/guideline"
	"icdesk/classifier/koopman"
	"icdesk/classifier/mortality"
	"icdesk/classifier/oncology"
	"icdesk/classifier/phrase"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Abbreviation is shorthand that a user has explained.
type Abbreviation struct {
	Short string `json:"short"`
	Long  string `json:"long"`
}

// Phrase is words that a user has tied to a code.
type Phrase = phrase.Own

// Setup is what a model goes by, besides its history.
type Setup struct {
	Language      analysis.Language
	Shelf         *codebook.Shelf
	Setting       report.CareSetting // for a report that has none of its own
	Aim           fusion.Aim
	Certificates  bool // the reports are death certificates
	Abbreviations []Abbreviation
	Phrases       []Phrase
	TumourTerms   []oncology.Term // of imported ICD-O tables
	Lists         Lists
	// SNOMED fetches the imported concepts, which only Koopman reads. It may be nil.
	SNOMED func() ([]koopman.Concept, error)
	// Phrasebook hands read what SavePhrasebook wrote for the same language, shelf and abbreviations. It may be nil, or fail.
	Phrasebook func(read func(io.Reader) error) error
	// LeaveOut names a source that Auto does without, to measure what that source adds.
	LeaveOut Method
}

// Knowledge is a Setup made ready for use, part by part as it is needed. Models share it.
type Knowledge struct {
	Setup
	// Oncology returns the reader of tumours.
	Oncology func() *oncology.Reader

	readyLists
	rules      *guideline.Rules
	saved      func() phrasebook
	dictionary func() *concept.Dictionary
	reader     func() *concept.Reader
	books      map[*codebook.Book]func() *phrase.Book
	coders     map[*codebook.Book]func() *mortality.Coder
}

// NewKnowledge returns at once.
func NewKnowledge(setup Setup) *Knowledge {
	k := &Knowledge{Setup: setup, readyLists: newReadyLists(setup), rules: guideline.For(setup.Shelf.Default().Classification), books: map[*codebook.Book]func() *phrase.Book{}}
	k.saved = sync.OnceValue(setup.readPhrasebook)
	k.dictionary = sync.OnceValue(func() *concept.Dictionary {
		if saved := k.saved().Dictionary; saved != nil {
			return saved
		}
		return phrase.NewDictionary(setup.Shelf)
	})
	k.reader = sync.OnceValue(func() *concept.Reader {
		var lines []string
		for _, a := range setup.Abbreviations {
			lines = append(lines, a.Short+" > "+a.Long)
		}
		return concept.NewReader(setup.Language, k.dictionary(), lines)
	})
	k.Oncology = sync.OnceValue(func() *oncology.Reader {
		if len(setup.TumourTerms) == 0 {
			return oncology.For(setup.Language)
		}
		return oncology.NewReader(setup.Language, setup.TumourTerms)
	})
	k.coders = map[*codebook.Book]func() *mortality.Coder{}
	for _, book := range setup.Shelf.Books() {
		k.coders[book] = sync.OnceValue(func() *mortality.Coder {
			return mortality.NewCoder(setup.Language, k.books[book](), k.read).Reading(k.Oncology())
		})
		k.books[book] = sync.OnceValue(func() *phrase.Book {
			var saved *phrase.Saved
			if book == setup.Shelf.Default() {
				saved = k.saved().Phrases
			}
			return phrase.NewBook(book, setup.Language, k.reader, setup.Phrases, saved)
		})
	}
	return k
}

// Prepare does ahead what the first suggestion would wait for.
func (k *Knowledge) Prepare() {
	var both sync.WaitGroup
	both.Go(func() { k.reader() })
	k.books[k.Shelf.Default()]()
	both.Wait()
	if k.selects() {
		k.coder("")
	}
}

func (k *Knowledge) read(text string) *source.Document { return source.NewDocument(k.reader(), text) }
