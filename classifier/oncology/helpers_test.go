package oncology

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"os"
	"strings"
	"sync"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/testkit"
)

// NewDictionary is set from outside the package, since phrase imports it.
var NewDictionary func(*codebook.Shelf) *concept.Dictionary

var concepts = sync.OnceValue(func() *concept.Reader {
	return concept.NewReader(analysis.English, NewDictionary(codebook.NewShelf(codebook.ICD10CM, nil, "", nil)), nil)
})

var spanishConcepts = sync.OnceValue(func() *concept.Reader { return concepts().In(analysis.Spanish) })

func document(language analysis.Language, text string) *source.Document {
	if language == analysis.Spanish {
		return source.NewDocument(spanishConcepts(), text)
	}
	return source.NewDocument(concepts(), text)
}

type coded struct {
	Text  string
	Codes []report.Code
}

func corpus(tb testing.TB, name string) []coded {
	tb.Helper()
	file, err := os.Open(testkit.Data(tb, "corpora/"+name+"/train.jsonl"))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	var all []coded
	for decoder := json.NewDecoder(bufio.NewReader(file)); decoder.More(); {
		all = append(all, coded{})
		if err := decoder.Decode(&all[len(all)-1]); err != nil {
			tb.Fatal(err)
		}
	}
	return all
}

// table returns the rows of one of the ICD-O tables, its heading included.
func table(tb testing.TB, name string) [][]string {
	tb.Helper()
	file, err := os.Open(testkit.Data(tb, "codebooks/icdo3/"+name))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.FieldsPerRecord, reader.LazyQuotes = -1, true
	if strings.HasSuffix(name, ".tsv") {
		reader.Comma = '\t'
	}
	rows, err := reader.ReadAll()
	if err != nil {
		tb.Fatal(err)
	}
	return rows
}
