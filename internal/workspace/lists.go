package workspace

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"

	"icdesk/classifier"
	"icdesk/classifier/keyword"
	"icdesk/internal/codebook"
	"icdesk/internal/table"
	"icdesk/store"
)

// ListKind names one of the user's tables for the theses' methods.
type ListKind string

// The lists.
const (
	KeywordList  ListKind = "keywords"
	TermRuleList ListKind = "term-rules"
	RegionList   ListKind = "regions"
)

// ListKinds lists them all.
var ListKinds = []ListKind{KeywordList, TermRuleList, RegionList}

// ListChanged is the action of loading or clearing a list.
const ListChanged Action = "change list"

const listsDocument store.Document[classifier.Lists] = "lists"

// Columns names the columns of the list's file.
func (kind ListKind) Columns() []string {
	switch kind {
	case KeywordList:
		return []string{"code", "keyword"}
	case TermRuleList:
		return []string{"code", "term", "rule"}
	}
	return []string{"code", "region"}
}

// ListLength is the number of entries in the user's own list.
func (w *Workspace) ListLength(kind ListKind) int {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return len(listRows(w.lists, kind))
}

func listRows(lists classifier.Lists, kind ListKind) (rows [][]string) {
	add := func(entries []keyword.Entry) {
		for _, e := range entries {
			rows = append(rows, []string{string(e.Code), e.Words, string(e.Rule)}[:len(kind.Columns())])
		}
	}
	switch kind {
	case KeywordList:
		add(lists.Keywords)
	case TermRuleList:
		add(lists.TermRules)
	case RegionList:
		for _, r := range lists.Regions {
			rows = append(rows, []string{r.Codes.String(), r.Name})
		}
	}
	return rows
}

// WriteList writes the list in force as CSV that LoadList reads. Without own regions, those are the built-in ones.
func (w *Workspace) WriteList(out io.Writer, kind ListKind) error {
	w.mu.RLock()
	lists := w.lists
	w.mu.RUnlock()
	if len(lists.Regions) == 0 && w.settings.Classification != codebook.None {
		for _, r := range codebook.BuiltinRegions() {
			if _, err := w.parseRange(r.Codes.String()); err == nil { // some are of the other classification
				lists.Regions = append(lists.Regions, r)
			}
		}
	}
	rows := listRows(lists, kind)
	for _, row := range rows {
		for i := range row {
			row[i] = table.SafeCell(row[i])
		}
	}
	return csv.NewWriter(out).WriteAll(append([][]string{kind.Columns()}, rows...))
}

// LoadList replaces a list by the one in a CSV or Excel file. One bad row leaves the list as it was.
func (w *Workspace) LoadList(kind ListKind, path, encoding string) error {
	loaded, err := w.readList(kind, path, encoding)
	if err != nil {
		return err
	}
	return w.setList(kind, loaded)
}

// ClearList empties a list.
func (w *Workspace) ClearList(kind ListKind) error { return w.setList(kind, classifier.Lists{}) }

func (w *Workspace) setList(kind ListKind, from classifier.Lists) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	lists := w.lists
	switch kind {
	case KeywordList:
		lists.Keywords = from.Keywords
	case TermRuleList:
		lists.TermRules = from.TermRules
	case RegionList:
		lists.Regions = from.Regions
	}
	entry := w.entry(ListChanged)
	entry.Note = fmt.Sprintf("%s: %d entries, was %d", kind, len(listRows(lists, kind)), len(listRows(w.lists, kind)))
	err := w.store.Update(func(tx *store.Tx) error { return errors.Join(listsDocument.Save(tx, lists), tx.Record(entry)) })
	if err == nil {
		w.lists = lists
		w.renewKnowledge()
	}
	return err
}
