package search

import (
	"github.com/blevesearch/bleve/v2/document"
	index "github.com/blevesearch/bleve_index_api"

	"icdesk/classifier/analysis"
)

// words is a report's text as a field. It hands bleve the stems and their places in a few large
// allocations, where bleve's own way takes several for each word.
type words struct {
	*document.TextField
	analyzer *analysis.Analyzer
	text     string
	length   int
	stems    index.TokenFrequencies
}

func newWords(analyzer *analysis.Analyzer, text string) *words {
	return &words{TextField: document.NewTextFieldWithIndexingOptions(textField, nil, nil, index.IndexField|index.IncludeTermVectors), analyzer: analyzer, text: text}
}

func (w *words) AnalyzedLength() int                              { return w.length }
func (w *words) AnalyzedTokenFrequencies() index.TokenFrequencies { return w.stems }

func (w *words) Analyze() {
	tokens := w.analyzer.Analyze(w.text).Tokens
	w.length, w.stems = len(tokens), make(index.TokenFrequencies, len(tokens)/2)
	distinct, stemOf := make([]index.TokenFreq, 0, len(tokens)), make([]*index.TokenFreq, len(tokens))
	for i, token := range tokens {
		stem := w.stems[token.Stem]
		if stem == nil {
			distinct = distinct[:len(distinct)+1]
			stem = &distinct[len(distinct)-1]
			w.stems[token.Stem] = stem
		}
		stemOf[i] = stem
		stem.SetFrequency(stem.Frequency() + 1)
	}
	places, room := make([]index.TokenLocation, len(tokens)), make([]*index.TokenLocation, len(tokens))
	for i, token := range tokens {
		stem := stemOf[i]
		if stem.Locations == nil {
			stem.Locations, room = room[:0], room[stem.Frequency():]
		}
		places[i] = index.TokenLocation{Start: int(token.Start), End: int(token.End), Position: i + 1}
		stem.Locations = append(stem.Locations, &places[i])
	}
}
