package exchange

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"icdesk/internal/table"
)

// layout says which columns of a table hold what.
type layout struct {
	header        []string
	single        map[field]int
	text, codes   []int
	lines         []certificateLine // when set, the text is made of these
	continuations map[int][]int
}

// newLayout returns what it has found even when there is no text column.
func newLayout(t table.Table, o Options) (layout, error) {
	fields, usable := make([]field, len(t.Header)), slices.Clone(t.Header)
	for i, header := range t.Header {
		fields[i] = meaningOf(header).field
		if slices.ContainsFunc(o.Columns.Ignored, func(name string) bool { return sameHeader(name, header) }) {
			fields[i], usable[i] = ignoredField, ""
		}
	}
	named, err := o.Columns.find(t)
	if err != nil {
		return layout{}, err
	}
	for _, columns := range named {
		for _, i := range columns {
			fields[i] = ""
		}
	}
	l := layout{header: t.Header, single: map[field]int{}, continuations: map[int][]int{}}
	if o.Certificates && named[textField] == nil {
		l.lines = certificateLines(usable)
	}
	l.takeLines(fields)
	dropLineNumbers(t, fields)
	sortOutDiagnoses(t, fields, o.Labels)
	if o.Listed != nil && named[codesField] == nil {
		findListed(t, fields, o.Listed, named[textField])
	}
	l.text = firstNotEmpty(named[textField], columnsOf(fields, textField, sectionField), columnsOf(fields, descriptionField))
	if l.lines != nil {
		l.addLowestLine(fields)
		l.text = []int{l.lines[0].words}
	}
	l.codes = firstNotEmpty(named[codesField], append(columnsOf(fields, principalField), columnsOf(fields, codesField)...))
	for i, kind := range fields {
		if name, ok := strings.CutSuffix(t.Header[i], continued); ok {
			first := slices.Index(t.Header, name)
			l.continuations[first] = append(l.continuations[first], i)
		}
		if kind == "" || kind == ignoredField || slices.Contains(repeatable, kind) || named[kind] != nil {
			continue
		}
		if rival, taken := l.single[kind]; !taken || meaningOf(t.Header[i]).rank < meaningOf(t.Header[rival]).rank {
			l.single[kind] = i
		} else if sameHeader(t.Header[i], t.Header[rival]) {
			return layout{}, fmt.Errorf("%s has two columns called %s; rename or remove one", t.Name, quote(t.Header[i]))
		}
	}
	for _, kind := range []field{idField, dateField, patientField} {
		if named[kind] != nil {
			l.single[kind] = named[kind][0]
		}
	}
	l.dropForeignStatus(t)
	if len(l.text) == 0 {
		return l, askForColumn(t, TextColumnOption, "no column has a usual name for the report text")
	}
	return l, nil
}

// find returns the columns that the user named.
func (c Columns) find(t table.Table) (map[field][]int, error) {
	found := map[field][]int{}
	for _, choice := range []struct {
		field  field
		option Option
		names  []string
	}{
		{textField, TextColumnOption, c.Text}, {codesField, CodeColumnOption, c.Codes}, {idField, IDColumnOption, []string{c.ID}},
		{dateField, DateColumnOption, []string{c.Date}}, {patientField, PatientColumnOption, []string{c.Patient}},
	} {
		for _, name := range choice.names {
			before := len(found[choice.field])
			for i, header := range t.Header {
				if sameHeader(name, header) {
					found[choice.field] = append(found[choice.field], i)
				}
			}
			if name != "" && len(found[choice.field]) == before {
				return nil, askForColumn(t, choice.option, "no column is called "+quote(name))
			}
		}
	}
	return found, nil
}

func askForColumn(t table.Table, option Option, problem string) error {
	if t.Score == 0 && slices.ContainsFunc(t.Header, func(cell string) bool { return len(cell) > maxHeaderBytes }) {
		return fmt.Errorf("%s has no header; add a first row that names the columns, such as id, text and codes", t.Name)
	}
	choices := slices.DeleteFunc(slices.Clone(t.Header), func(header string) bool { return header == "" })
	return &AmbiguityError{Problem: t.Name + ": " + problem, Option: option, Choices: choices}
}

// dropLineNumbers keeps a "Line" or "Report" column that only counts out of the text beside it.
func dropLineNumbers(t table.Table, fields []field) {
	for _, i := range columnsOf(fields, textField) {
		counts := !slices.ContainsFunc(t.Sample, func(row table.Row) bool {
			_, err := strconv.Atoi(strings.TrimSpace(row.Cells[i]))
			return err != nil
		})
		if counts && len(t.Sample) > 0 && len(columnsOf(fields, textField, sectionField)) > 1 {
			fields[i] = ""
		}
	}
}

// icd9Column is the header of a column that is left out for holding ICD-9 codes, if there is one.
func (l layout) icd9Column() string {
	for i, header := range l.header {
		if icd9Header.MatchString(table.Fold(header)) && l.role(i) == NoRole {
			return header
		}
	}
	return ""
}

var icd9Header = regexp.MustCompile(`(icd|cie|cim|cid|мкб)9`)

// sortOutDiagnoses decides by their first cells whether diagnosis columns are codes or text.
// Words beside a column of codes are those codes' titles, and no part of the report.
func sortOutDiagnoses(t table.Table, fields []field, labels bool) {
	hasCodes := len(columnsOf(fields, principalField, codesField)) > 0
	hasText := slices.Contains(fields, textField)
	for _, i := range columnsOf(fields, principalDiagnosisField, diagnosisField, underlyingField) {
		lead := 0
		for _, row := range t.Sample {
			if cell := scalar(row.Cells[i]).value(); codeStart.MatchString(cell) {
				lead++
			} else if cell != "" {
				lead--
			}
		}
		holdsCodes := !labels && lead >= 0 || labels && !hasCodes
		switch {
		case fields[i] == underlyingField && (labels || lead >= 0):
		case holdsCodes && fields[i] == principalDiagnosisField:
			fields[i] = principalField
		case holdsCodes:
			fields[i] = codesField
		case hasCodes && hasText:
			fields[i] = descriptionField
		default:
			fields[i] = sectionField
		}
	}
}

// dropForeignStatus ignores a status column that is about something other than coding:
// a radiology system's "Final" must not turn an uncoded report into history.
func (l layout) dropForeignStatus(t table.Table) {
	_, exported := l.single[decisionsField]
	if !exported && (len(l.codes) == 0 || !slices.ContainsFunc(t.Sample, func(row table.Row) bool {
		status, _ := parseStatus(l.cell(row, statusField).trimmed())
		return status != ""
	})) {
		delete(l.single, statusField)
	}
}

func columnsOf(fields []field, wanted ...field) []int {
	var columns []int
	for i, kind := range fields {
		if slices.Contains(wanted, kind) {
			columns = append(columns, i)
		}
	}
	return columns
}

func firstNotEmpty(lists ...[]int) []int {
	for _, list := range lists {
		if len(list) > 0 {
			return list
		}
	}
	return nil
}
