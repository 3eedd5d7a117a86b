package exchange

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"icdesk/internal/report"
)

// message is a report as HL7 v2, FHIR or CDA gives it. It has no place for a name or an address.
type message struct {
	id       string
	replaces string // the id of an earlier document
	service  string // tells apart the examinations under one order number
	sent     string // orders the versions of a report
	date     string
	person
	diagnoses []diagnosis
	// text is nil when there is none. It waits until it is wanted, since a PDF takes time.
	text      func() (string, error)
	withdrawn string  // how the sender took the report back
	own       *record // what else there is in ICDesk's own export
	fault     error

	place    string // such as "message 3"
	progress float64
}

// person is what is kept of a patient.
type person struct {
	patient    string
	aliases    []string // all the patient's identifiers, only to tell whether two messages share a patient
	sex, birth string
}

func (s source) eachMessage(visit func(message) bool) error {
	switch s.kind {
	case hl7Kind:
		return s.eachHL7(visit)
	case fhirKind:
		return s.eachFHIR(visit)
	case cdaKind:
		visit(readCDA(s.file, s.options, 0))
	}
	return nil
}

func (s source) readMessages() error {
	number := 0
	err := s.eachMessage(func(m message) bool {
		number++
		where := s.file.Name
		if m.place != "" {
			where += ", " + m.place
		}
		row := s.survey.settle(m, position{s.file.Name, number})
		if id := row.Report.ID; row.Refused == nil {
			row.Report, row.Remark, row.Refused = m.report(s.options)
			row.Report.ID = id
		}
		if row.Where = where; !s.emit(row, number, m.progress) {
			return false
		}
		if row.Refused != nil || m.replaces == "" || m.replaces == m.id || s.survey.versions[m.replaces] != nil {
			return true
		}
		earlier := replacedRow(m.replaces, m.patient, m.id, s.file.Name) // an earlier import may have brought it
		earlier.Where = where
		return s.out(earlier)
	})
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", s.file.Name, err)
	case number == 0 && s.kind == fhirKind:
		return strayError{fmt.Errorf("%s is FHIR, but holds no DiagnosticReport or DocumentReference", s.file.Name)}
	case number == 0:
		return fmt.Errorf("%s is an HL7 batch with no message in it", s.file.Name)
	}
	return nil
}

func (m message) report(o Options) (r report.Report, remark string, err error) {
	if m.text == nil {
		return r, "", errNoText
	}
	var rec record
	if m.own != nil {
		rec = *m.own
	} else if !o.IgnoreCodes {
		if remark, err = m.code(&rec, o); err != nil {
			return r, "", err
		}
	}
	if rec.Text, err = m.text(); err != nil {
		return r, "", err
	}
	if m.own == nil {
		rec.Text = strings.TrimSpace(lineFeeds.Replace(rec.Text))
	}
	rec.ID, rec.Patient, rec.Sex = scalar(m.id), scalar(m.patient), scalar(m.sex)
	rec.Date, rec.Age = scalar(m.date), cmp.Or(rec.Age, ageScalar(ageOn(m.date, m.birth, o.DateOrder)))
	r, err = rec.report(o, nil)
	return r, remark, err
}

// firstDay returns the day of the first time stamp that has one, in the sender's own time zone.
func firstDay(stamps ...string) string {
	for _, stamp := range stamps {
		switch {
		case len(stamp) >= 10 && stamp[4] == '-':
			return stamp[:10]
		case len(stamp) >= 8 && strings.ContainsAny(stamp[:8], "/. "): // against the standard, so read as a table's date is
			return stamp
		case len(stamp) >= 8 && !strings.ContainsAny(stamp[:8], "+-") && stamp[:8] != "00000000":
			return stamp[:4] + "-" + stamp[4:6] + "-" + stamp[6:8]
		}
	}
	return ""
}

// ageOn is empty unless both days are known and make sense.
func ageOn(day, birth string, order DateOrder) string {
	on, _ := parseDate(day, order)
	born, _ := parseDate(firstDay(birth), order)
	if on == "" || born == "" {
		return ""
	}
	year, _ := strconv.Atoi(string(on[:4]))
	birthYear, _ := strconv.Atoi(string(born[:4]))
	age := year - birthYear
	if on[4:] < born[4:] {
		age--
	}
	if age < 0 || age > maxAge {
		return ""
	}
	return strconv.Itoa(age)
}

var sexCodes = map[string]string{"F": string(report.Female), "M": string(report.Male)}

// passage is a piece of a report's text, or the reason why it could not be read.
type passage struct {
	text string
	err  error
}

// joinPassages fails only if nothing could be read. Otherwise the text itself tells the coder what is missing.
func joinPassages(passages []passage) (string, error) {
	var lines []string
	var fault error
	hasText := false
	for _, p := range passages {
		if p.err != nil {
			fault = cmp.Or(fault, p.err)
			lines = append(lines, fmt.Sprintf("[An attachment was not read: %v.]", p.err))
		} else if strings.TrimSpace(p.text) != "" {
			lines, hasText = append(lines, p.text), true
		}
	}
	if !hasText {
		return "", cmp.Or(fault, errNoText)
	}
	return strings.Join(lines, "\n"), nil
}
