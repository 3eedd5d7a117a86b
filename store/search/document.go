package search

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/blevesearch/bleve/v2/document"
	index "github.com/blevesearch/bleve_index_api"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// The fields of a report in the index. None is stored.
const (
	textField   = "text"
	idField     = "id" // the report's and the patient's
	codeField   = "code"
	dateField   = "date"
	coderField  = "coder"
	statusField = "status"
	orderField  = "order"
)

const exactTerm = index.IndexField | index.SkipFreqNorm

func (r *Reports) document(from report.Report) *document.Document {
	doc := document.NewDocument(documentID(from.Key))
	doc.AddField(newWords(r.analyzer, from.Text))
	add := func(field, term string, options index.FieldIndexingOptions) {
		if term != "" {
			doc.AddField(document.NewTextFieldWithIndexingOptions(field, nil, []byte(term), options))
		}
	}
	add(idField, nameTerm(from.ID), index.IndexField)
	add(idField, nameTerm(from.Patient), index.IndexField)
	add(dateField, string(from.Date), exactTerm)
	add(coderField, nameTerm(from.Coder), exactTerm)
	add(statusField, string(from.Status), exactTerm)
	add(orderField, fmt.Sprintf("%10s%s", from.Date, doc.ID()), exactTerm|index.DocValues)
	for _, code := range from.Codes {
		add(codeField, codeTerm(string(code)), exactTerm)
	}
	return doc
}

// documentID is padded, so that ids sort as keys do.
func documentID(key report.Key) string { return fmt.Sprintf("%010d", key) }

func keyOf(documentID string) report.Key {
	key, _ := strconv.ParseUint(documentID, 10, 32) // segments are checked before they are read
	return report.Key(key)
}

func nameTerm(name string) string { return analysis.Fold(strings.TrimSpace(name)) }

// codeTerm keeps a code's letters and digits, so that k358 starts K35.80.
func codeTerm(code string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, analysis.Fold(code))
}
