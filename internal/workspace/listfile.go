package workspace

import (
	"fmt"
	"slices"
	"strings"

	"icdesk/classifier"
	"icdesk/classifier/analysis"
	"icdesk/classifier/keyword"
	"icdesk/internal/codebook"
	"icdesk/internal/table"
)

// placesIn finds the list's columns in a header, whose names may be plural. It returns nil if one is missing.
func (kind ListKind) placesIn(header []string) (places []int) {
	for _, name := range kind.Columns() {
		at := slices.IndexFunc(header, func(cell string) bool { return strings.TrimSuffix(table.Fold(cell), "s") == name })
		if at < 0 {
			return nil
		}
		places = append(places, at)
	}
	return places
}

func (w *Workspace) readList(kind ListKind, path, encoding string) (lists classifier.Lists, err error) {
	file, err := table.Open(path, table.Encoding{Named: encoding})
	if err != nil {
		return lists, err
	}
	defer file.Close()
	tables, err := file.Tables(func(cells []string) int { return len(kind.placesIn(cells)) })
	if err != nil {
		return lists, err
	}
	for _, t := range tables {
		places := kind.placesIn(t.Header)
		if places == nil {
			continue
		}
		for row, err := range t.Rows() {
			if err != nil {
				return lists, err
			}
			if err = row.Broken; err == nil {
				cells := make([]string, len(places))
				for i, at := range places {
					cells[i] = strings.TrimSpace(row.Cells[at])
				}
				err = w.addListRow(&lists, kind, cells)
			}
			if err != nil {
				return lists, fmt.Errorf("%s: %w", t.Where(row.Number), err)
			}
		}
	}
	if len(listRows(lists, kind)) == 0 {
		return lists, fmt.Errorf("%s has no rows under the headings %s", file.Name, strings.Join(kind.Columns(), ", "))
	}
	return lists, nil
}

// addListRow takes cells in the order of the kind's Columns.
func (w *Workspace) addListRow(lists *classifier.Lists, kind ListKind, cells []string) error {
	if len(analysis.For(w.settings.Language).Analyze(cells[1]).Tokens) == 0 {
		return fmt.Errorf("the %s has no words", kind.Columns()[1])
	}
	if kind == RegionList {
		codes, err := w.parseRange(cells[0])
		if err == nil && slices.ContainsFunc(lists.Regions, func(r codebook.Region) bool { return r.Codes == codes && r.Name != cells[1] }) {
			return fmt.Errorf("%s has another region already", codes)
		}
		lists.Regions = append(lists.Regions, codebook.Region{Codes: codes, Name: cells[1]})
		return err
	}
	code, err := w.ParseCode(cells[0])
	if err != nil {
		return err
	}
	entries, rule := &lists.Keywords, keyword.Rule("")
	if kind == TermRuleList {
		if entries, rule = &lists.TermRules, keyword.Rule(strings.ToLower(cells[2])); !slices.Contains(keyword.Rules, rule) {
			return fmt.Errorf("%.40q is not a rule; use accept, reject or boost", cells[2])
		}
	}
	for words := range strings.FieldsFuncSeq(cells[1], func(r rune) bool { return strings.ContainsRune(",;\n", r) }) {
		if words = strings.TrimSpace(words); words != "" {
			*entries = append(*entries, keyword.Entry{Code: code, Words: words, Rule: rule})
		}
	}
	return nil
}

// parseRange reads a code, or a range such as K35-K38. Without a code book it is one label.
func (w *Workspace) parseRange(typed string) (codes codebook.Range, err error) {
	first, last, _ := strings.Cut(strings.ReplaceAll(typed, "–", "-"), "-")
	if last == "" || w.settings.Classification == codebook.None {
		first, last = typed, typed
	}
	if codes.First, err = w.ParseCode(first); err != nil {
		return codes, err
	}
	if codes.Last, err = w.ParseCode(last); err == nil && !codes.Contains(codes.First) {
		err = fmt.Errorf("the range %s ends before it starts", codes)
	}
	return codes, err
}
