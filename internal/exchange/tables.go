package exchange

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"icdesk/internal/report"
	"icdesk/internal/table"
)

// roundedID is what a spreadsheet makes of a long number. Different reports end up with the same one.
var roundedID = regexp.MustCompile(`^\d[.,]\d+E\+\d+$`)

// tableReader reads a table twice: first for what no single row shows, then for the reports.
type tableReader struct {
	table.Table
	layout
	options Options
	sexes   sexLetters
	groups  map[string]*group // by id, or by row number where there is no id
	merged  map[int]bool      // the rows that only add codes to another

	toldOfColumns, toldOfTitles bool
}

// holdsTable tells a table saved as .txt from a report.
func (s source) holdsTable() bool {
	tables, err := s.file.Tables(s.options.score)
	if err != nil || len(tables) == 0 || tables[0].Score == 0 {
		return false
	}
	t := tables[0]
	l, err := newLayout(t, s.options)
	_, hasID := l.single[idField]
	return err == nil && (hasID || len(l.lines) > 1 || len(l.codes) > 0 || len(s.options.Columns.Text) > 0)
}

func (s source) readTables() error {
	readers, err := s.tableReaders()
	if err != nil {
		return err
	}
	first, second := s.options.Progress.passes()
	for i, reader := range readers {
		if err := reader.survey(first.step(i, len(readers))); err != nil {
			return err
		}
	}
	earlier := 0 // keeps made-up ids apart across sheets
	for i, reader := range readers {
		s.options.Progress = second.step(i, len(readers))
		last := 0
		for row, err := range reader.Rows() {
			if err != nil {
				return err
			}
			if last = row.Number; reader.merged[row.Number] {
				continue
			}
			out := Row{Where: reader.Where(row.Number), Original: reader.original(row)}
			if out.Report, out.Refused = reader.report(row); out.Refused == nil && !s.options.IgnoreCodes {
				out.Remark = reader.remark(row)
			}
			if !s.emit(out, earlier+row.Number, row.Progress) {
				return nil
			}
		}
		earlier += last
	}
	return nil
}

// tableReaders passes over sheets that hold no reports, such as a legend, provided that one does.
func (s source) tableReaders() ([]*tableReader, error) {
	tables, err := s.file.Tables(s.options.score)
	if err != nil {
		return nil, err
	}
	var readers []*tableReader
	var passedOver error
	for _, t := range tables {
		l, err := newLayout(t, s.options)
		if err != nil {
			passedOver = cmp.Or(passedOver, err)
			continue
		}
		readers = append(readers, &tableReader{Table: t, layout: l, options: s.options})
	}
	if len(readers) == 0 {
		return nil, cmp.Or(passedOver, fmt.Errorf("%s is empty", s.file.Name))
	}
	// A list of codes and their descriptions is no list of reports when another sheet has real text.
	if sure := slices.DeleteFunc(slices.Clone(readers), func(r *tableReader) bool {
		return meaningOf(r.Header[r.text[0]]).field == descriptionField
	}); len(sure) > 0 {
		readers = sure
	}
	return readers, nil
}

func (r *tableReader) report(row table.Row) (report.Report, error) {
	if row.Broken != nil {
		return report.Report{}, row.Broken
	}
	refused := report.Report{ID: r.cell(row, idField).trimmed()}
	g := r.groups[r.groupKey(row)]
	switch {
	case roundedID.MatchString(refused.ID):
		return refused, fmt.Errorf("a spreadsheet has rounded the id to %s; format the column as text and enter the ids again", refused.ID)
	case g == nil:
		return refused, errNoText
	case g.row != row.Number:
		return refused, fmt.Errorf("row %d has the same id, %s, but another text, date or patient; give each report its own id, or name the column that does with --%s", g.row, quote(refused.ID), IDColumnOption)
	}
	rec := record{
		ID: scalar(refused.ID), Text: r.reportText(row), Codes: codeList{cells: g.codes}, Date: scalar(g.date), Patient: scalar(g.patient),
		Sex: r.cell(row, sexField), Age: ageScalar(r.cell(row, ageField)), Status: r.cell(row, statusField),
		Setting: r.cell(row, settingField), HoldNote: r.cell(row, holdNoteField), Underlying: r.cell(row, underlyingField),
		MachineCause: r.cell(row, machineCauseField), MachinePercent: r.cell(row, machinePercentField),
		Coder: r.cell(row, coderField), Edition: r.cell(row, editionField), Fictitious: isMarked(r.cell(row, fictitiousField)),
	}
	if !r.options.IgnoreCodes {
		if err := cmp.Or(readList(r, row, evidenceField, &rec.Evidence), readList(r, row, decisionsField, &rec.Decisions),
			readList(r, row, tumoursField, &rec.Tumours)); err != nil {
			return refused, err
		}
	}
	return rec.report(r.options, r.sexes)
}

// remark names what is left out of a table, once, on the first good row that shows it.
func (r *tableReader) remark(row table.Row) string {
	var remarks []string
	if !r.toldOfColumns {
		if header := r.icd9Column(); header != "" {
			remarks = append(remarks, fmt.Sprintf("the column %s holds ICD-9 codes, and is left out of every row", quote(header)))
		}
		r.toldOfColumns = true
	}
	for _, cell := range r.groups[r.groupKey(row)].codes {
		if !r.toldOfTitles && !r.options.Labels && slices.ContainsFunc(splitCodes(cell, true), func(piece string) bool { return withoutTitle(piece) != piece }) {
			remarks = append(remarks, fmt.Sprintf("words beside a code, as in %s, are taken for its title and left out, in every row", quote(cell)))
			r.toldOfTitles = true
		}
	}
	return strings.Join(remarks, "; ")
}

// readList reads a cell that an export filled. Prose under the same header is someone's own notes.
func readList[T any](r *tableReader, row table.Row, kind field, list *[]T) error {
	cell := r.cell(row, kind).trimmed()
	if strings.HasPrefix(cell, "[{") && json.Unmarshal([]byte(cell), list) != nil {
		return fmt.Errorf("its %s cell is no longer as it was exported; restore or empty it", kind)
	}
	return nil
}

// isMarked takes anything but a plain no for yes, because spreadsheets translate TRUE.
func isMarked(cell scalar) bool {
	marked, err := strconv.ParseBool(cell.value())
	return marked || err != nil && cell.value() != "" && !strings.EqualFold(cell.value(), "no")
}
