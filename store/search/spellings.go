package search

import (
	bleveanalysis "github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/character"
	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"
)

// spellings is a code book's vocabulary in a bleve dictionary, which completes and corrects words.
// It lives in memory alone, so it needs no closing and reading it cannot fail.
type spellings struct{ reader index.IndexReader }

// newSpellings takes one word per line.
func newSpellings(lines []byte) (spellings, error) {
	workers := index.NewAnalysisQueue(1)
	defer workers.Close()
	memory, err := scorch.NewScorch(scorch.Name, map[string]any{"path": ""}, workers)
	if err != nil {
		return spellings{}, err
	}
	if err := memory.Open(); err != nil {
		return spellings{}, err
	}
	defer memory.Close() // ends its goroutine; the reader keeps its snapshot
	byLine := character.NewCharacterTokenizer(func(r rune) bool { return r != '\n' })
	doc := document.NewDocument("vocabulary").AddField(
		document.NewTextFieldCustom(textField, nil, lines, exactTerm, &bleveanalysis.DefaultAnalyzer{Tokenizer: byLine}))
	if err := memory.Update(doc); err != nil {
		return spellings{}, err
	}
	reader, err := memory.Reader()
	return spellings{reader}, err
}

func (s spellings) startingWith(start string) []string {
	return terms(s.reader.FieldDictPrefix(textField, []byte(start)))
}

// near returns the closest spellings within the slips allowed.
func (s spellings) near(word string) []string {
	for slips := 1; slips <= slipsAllowed(word); slips++ {
		if found := terms(s.reader.(index.IndexReaderFuzzy).FieldDictFuzzy(textField, word, slips, "")); found != nil {
			return found
		}
	}
	return nil
}

func terms(dictionary index.FieldDict, err error) []string {
	if err != nil {
		return nil
	}
	defer dictionary.Close()
	var found []string
	for entry, _ := dictionary.Next(); entry != nil; entry, _ = dictionary.Next() {
		found = append(found, entry.Term)
	}
	return found
}
