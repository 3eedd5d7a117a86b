package exchange

import (
	"cmp"
	"hash/maphash"
	"strconv"
	"strings"
	"unicode/utf8"

	"icdesk/internal/table"
)

// group is the rows of one report.
type group struct {
	row           int    // the first that has the text
	text          uint64 // its hash; zero until a row has text
	date, patient string
	codes         []string
	joined        bool // there are several rows
}

// survey finds the date order, the letters for the sexes, and the rows that belong together.
func (r *tableReader) survey(progress Progress) (err error) {
	r.groups, r.merged = map[string]*group{}, map[int]bool{}
	var dates dateSurvey
	var above *group
	letters, seed := map[string]bool{}, maphash.MakeSeed()
	for row, err := range r.Rows() {
		if err := cmp.Or(err, progress.tell(row.Progress)); err != nil {
			return err
		}
		if row.Broken != nil {
			above = nil
			continue
		}
		dates.add(r.cell(row, dateField).value(), func() string { return r.Where(row.Number) })
		if sex := r.cell(row, sexField).trimmed(); utf8.RuneCountInString(sex) == 1 {
			letters[table.Fold(sex)] = true
		}
		above = r.join(row, above, seed)
	}
	r.sexes = sexLettersFor(r.Header[r.single[sexField]], letters)
	if r.options.DateOrder == "" {
		r.options.DateOrder, err = dates.order()
	}
	return err
}

// join adds a row to its report's group and returns that, or nil if the row contradicts it.
func (r *tableReader) join(row table.Row, above *group, seed maphash.Seed) *group {
	own := &group{row: row.Number, date: strings.Clone(r.cell(row, dateField).value()), patient: strings.Clone(r.cell(row, patientField).value())}
	if text := strings.TrimSpace(r.reportText(row)); text != "" {
		own.text = maphash.String(seed, text)
	}
	for _, column := range r.codes {
		if cell := r.whole(row, column); strings.TrimSpace(cell) != "" {
			own.codes = append(own.codes, strings.Clone(cell))
		}
	}
	key := r.groupKey(row)
	first := r.groups[key]
	// Under merged cells, further codes have neither id nor text. With no id column, that is a report
	// that lacks its text, unless it repeats the patient of the row above.
	samePatient := above != nil && own.patient != "" && own.patient == above.patient
	if _, hasIDs := r.single[idField]; (hasIDs || samePatient) && r.cell(row, idField).trimmed() == "" && own.text == 0 && len(own.codes) > 0 {
		first = above
	}
	switch {
	case first == nil:
		r.groups[strings.Clone(key)] = own
		return own
	case differ(first.text, own.text), differ(first.date, own.date), differ(first.patient, own.patient):
		return nil
	case first.text == 0 && own.text != 0:
		r.merged[first.row] = true
		first.row, first.text = row.Number, own.text
	default:
		r.merged[row.Number] = true
	}
	first.date, first.patient = cmp.Or(first.date, own.date), cmp.Or(first.patient, own.patient)
	first.codes, first.joined = append(first.codes, own.codes...), true
	return first
}

func differ[T comparable](a, b T) bool {
	var absent T
	return a != absent && b != absent && a != b
}

func (r *tableReader) groupKey(row table.Row) string {
	return cmp.Or(r.cell(row, idField).trimmed(), "\x00"+strconv.Itoa(row.Number))
}
