package exchange

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/report"
)

// survey is what a first pass over the messages of a file or folder finds: each report's last
// version, and what FHIR reports refer to. So a correction wins, and importing again changes nothing.
type survey struct {
	versions map[string][]version // by id: one for each patient and examination
	replaced map[string]version   // by the id that was replaced
	links    fhirLinks
	taken    bool

	toldCodePage bool // once is enough for a folder
}

type position struct {
	file   string
	number int
}

type version struct {
	position
	id, service, sent string
	aliases           []string
	withdrawn         bool
}

func newSurvey() *survey {
	return &survey{versions: map[string][]version{}, replaced: map[string]version{}, links: newFHIRLinks()}
}

// takeSurvey fails only if progress does: reading meets any fault of the file again.
func (s source) takeSurvey(progress Progress) error {
	number, stop := 0, progress.tell(0)
	s.survey.taken = false
	_ = s.eachMessage(func(m message) bool {
		number++
		s.survey.add(m, position{s.file.Name, number})
		stop = progress.tell(m.progress)
		return stop == nil
	})
	s.survey.taken = true
	return stop
}

// add ignores a message that only announces a status, which must not displace the text before it.
func (s *survey) add(m message, at position) {
	if m.id == "" || m.fault != nil || m.text == nil && m.withdrawn == "" {
		return
	}
	// The copies let go of the message that these strings are part of.
	next := version{position: at, id: strings.Clone(m.id), service: strings.Clone(m.service), sent: sortable(m.sent), withdrawn: m.withdrawn != ""}
	for _, alias := range m.aliases {
		next.aliases = append(next.aliases, strings.Clone(alias))
	}
	if m.replaces != "" && m.replaces != m.id {
		s.replaced[strings.Clone(m.replaces)] = next
	}
	known := s.versions[m.id]
	switch i := slices.IndexFunc(known, func(v version) bool { return v.isOf(m) }); {
	case i < 0 && len(known) < maxSharedID:
		s.versions[next.id] = append(known, next)
	case i >= 0 && (m.sent == "" || next.sent >= known[i].sent):
		known[i] = next
	}
}

// sortable gives a time stamp of any of the formats as fourteen digits, in the sender's time zone.
func sortable(stamp string) string {
	digits := []byte("00000000000000")
	n := 0
	for i, c := range []byte(stamp) {
		if '0' <= c && c <= '9' && n < len(digits) {
			digits[n] = c
			n++
		} else if c != 'T' && c != ':' && (c != '-' || i > 7) {
			break
		}
	}
	return string(digits)
}

// maxSharedID bounds the search among different reports with one id, which the import refuses anyway.
const maxSharedID = 100

func (v version) isOf(m message) bool { return v.service == m.service && v.samePatient(m) }

func (v version) samePatient(m message) bool {
	return len(v.aliases) == 0 || len(m.aliases) == 0 || slices.ContainsFunc(m.aliases, func(id string) bool { return slices.Contains(v.aliases, id) })
}

// settle starts a message's row: with its id, and refused if another message has taken its place.
func (s *survey) settle(m message, at position) Row {
	row := Row{Report: report.Report{ID: m.id, Patient: m.patient}, Refused: m.fault}
	if m.fault != nil {
		return row
	}
	if later, ok := s.replaced[m.id]; ok && later.samePatient(m) {
		return replacedRow(m.id, m.patient, later.id, later.file)
	}
	row.ExaminationID = m.id + "/" + cmp.Or(m.service, "document")
	known := s.versions[m.id]
	switch i := slices.IndexFunc(known, func(v version) bool { return v.isOf(m) }); {
	case i < 0:
	case known[i].position != at && known[i].withdrawn:
		row.Refused = fmt.Errorf("%w: another message, in %s, withdraws report %s", ErrSkipped, known[i].file, quote(m.id))
	case known[i].position != at:
		row.Refused = fmt.Errorf("%w: the last version of report %s is another message, in %s", ErrSkipped, quote(m.id), known[i].file)
	case known[0].service != m.service:
		row.Report.ID = row.ExaminationID
	}
	if row.Refused == nil && m.withdrawn != "" {
		row.Withdrawn = strings.TrimSuffix(m.withdrawn+", "+firstDay(m.sent), ", ")
		row.Refused = fmt.Errorf("%w: report %s was withdrawn by its sender (%s)", ErrSkipped, quote(row.Report.ID), row.Withdrawn)
	}
	return row
}

// replacedRow withdraws a document whose place another has taken.
func replacedRow(id, patient, by, file string) Row {
	return Row{
		Report: report.Report{ID: id, Patient: patient}, Withdrawn: "replaced by " + by,
		Refused: fmt.Errorf("%w: report %s, since another document, in %s, replaces it", ErrSkipped, quote(id), file),
	}
}
