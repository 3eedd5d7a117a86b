package publisher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"icdesk/internal/codebook"
	"icdesk/internal/table"
)

const (
	maxListCodes    = 500_000
	maxLabelLetters = 120
	maxTitleLetters = 500
)

// codeList is a CSV or Excel list being read.
type codeList struct {
	classification codebook.Classification
	entries        entrySet
	groups         []codebook.Group
}

func readList(ctx context.Context, s source, o Options) (Part, error) {
	file, err := s.openTable(ctx, o.Encoding)
	if err != nil {
		return Part{}, err
	}
	defer file.Close()
	tables, err := file.Tables(headerScore(o.Classification))
	if err != nil {
		return Part{}, err
	}
	// Sheets that look less like a list than the best one are covers and remarks.
	best := 0
	for _, t := range tables {
		best = max(best, min(t.Score, 3))
	}
	list := codeList{classification: o.Classification, entries: entrySet{}}
	for _, t := range tables {
		if t.Score >= best && len(t.Header) > 0 {
			if err := list.addTable(ctx, t); err != nil {
				return Part{}, err
			}
		}
	}
	if len(list.entries) == 0 {
		return Part{}, fmt.Errorf("%s has no codes; %s", s.name, importable)
	}
	slices.SortStableFunc(list.groups, func(a, b codebook.Group) int {
		return cmp.Or(codebook.Compare(a.First, b.First), codebook.Compare(b.Last, a.Last))
	})
	edition := codebook.Edition{Name: s.stem(), Classification: o.Classification, Entries: list.entries.sorted(), Groups: list.groups}
	for i, entry := range edition.Entries {
		edition.Entries[i].Billable = len(edition.Below(entry.Code)) == 0
	}
	if o.Classification == codebook.ICD10CM {
		markSeventh(edition.Entries)
	}
	return Part{Kind: List, Edition: edition}, nil
}

func (l *codeList) addTable(ctx context.Context, t table.Table) error {
	columns, err := findColumns(t, l.classification)
	if err != nil {
		return fmt.Errorf("%s: %w", t.Name, err)
	}
	if columns.headerless {
		if err := l.addRow(t.Header, columns); err != nil {
			return fmt.Errorf("%s is not a code book or a list of codes: %w", t.Name, err)
		}
	}
	for row, err := range t.Rows() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := cmp.Or(row.Broken, l.addRow(row.Cells, columns)); err != nil {
			return fmt.Errorf("%s: %w", t.Where(row.Number), err)
		}
	}
	return nil
}

// addRow takes a further row for the same code as giving more of its names.
func (l *codeList) addRow(cells []string, columns listColumns) error {
	typed, title := tidy(cells[columns.code]), ""
	if columns.title >= 0 {
		title = tidy(cells[columns.title])
	}
	labels := l.classification == codebook.None
	if utf8.RuneCountInString(title) > maxTitleLetters || isProse(typed) {
		return errors.New("it holds running text, like a report; a list has one code and one short title in each row")
	}
	if span, found := parseRange(l.classification, typed); found && !labels && strings.ContainsAny(strings.TrimRight(typed, "-–"), "-–") {
		l.groups = append(l.groups, codebook.Group{Range: span, Title: title})
		return nil
	}
	code, err := l.classification.ParseCode(typed)
	if err != nil {
		return err
	}
	if len(l.entries) == maxListCodes {
		return fmt.Errorf("there are more than %d codes; check that it is the right file", maxListCodes)
	}
	entry := l.entries.at(code)
	switch {
	case labels:
		title = cmp.Or(title, entry.Title, typed)
	case strings.HasSuffix(typed, "*"):
		entry.Mark = codebook.Asterisk
	case strings.HasSuffix(typed, "†") || strings.HasSuffix(typed, "+"):
		entry.Mark = codebook.Dagger
	}
	if entry.Title = cmp.Or(entry.Title, title); entry.Title == "" {
		return fmt.Errorf("%s has no title; add one, or if the file was cut short, save it again", code)
	}
	if title != entry.Title {
		entry.Synonyms = append(entry.Synonyms, title)
	}
	for _, column := range columns.synonyms {
		for synonym := range strings.FieldsFuncSeq(cells[column], func(r rune) bool { return strings.ContainsRune(";|\n", r) }) {
			entry.Synonyms = append(entry.Synonyms, tidy(synonym))
		}
	}
	return nil
}

// isProse tells a sentence from a label.
func isProse(label string) bool {
	return utf8.RuneCountInString(label) > maxLabelLetters || strings.HasSuffix(label, ".") && strings.Count(label, " ") >= 4
}
