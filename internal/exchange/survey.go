package exchange

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// survey is what a first pass over the messages of a file or folder finds: each report's last
// version, and what FHIR reports refer to. So a correction wins, and importing again changes nothing.
type survey struct {
	versions map[string][]version // by id: one for each patient and examination
	replaced map[string]version   // by the id that was replaced
	links    fhirLinks
	taken    bool
}

type position struct {
	file   string
	number int
}

type version struct {
	position
	service, sent string
	aliases       []string
	withdrawn     bool
}

func newSurvey() *survey {
	return &survey{versions: map[string][]version{}, replaced: map[string]version{}, links: newFHIRLinks()}
}

func (s source) takeSurvey() {
	number := 0
	s.survey.taken = false
	_ = s.eachMessage(kindOf(s.file), func(m message) bool { // reading meets any fault again
		number++
		s.survey.add(m, position{s.file.Name, number})
		return true
	})
	s.survey.taken = true
}

// add ignores a message that only announces a status, which must not displace the text before it.
func (s *survey) add(m message, at position) {
	if m.id == "" || m.fault != nil || m.text == nil && m.withdrawn == "" {
		return
	}
	// The copies let go of the message that these strings are part of.
	next := version{position: at, service: strings.Clone(m.service), sent: sortable(m.sent), withdrawn: m.withdrawn != ""}
	for _, alias := range m.aliases {
		next.aliases = append(next.aliases, strings.Clone(alias))
	}
	if m.replaces != "" && m.replaces != m.id {
		s.replaced[strings.Clone(m.replaces)] = next
	}
	known := s.versions[m.id]
	switch i := slices.IndexFunc(known, func(v version) bool { return v.isOf(m) }); {
	case i < 0 && len(known) < maxSharedID:
		s.versions[strings.Clone(m.id)] = append(known, next)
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

// settle returns the message's report id, and an error if another message has taken its place.
func (s *survey) settle(m message, at position) (string, error) {
	if m.fault != nil {
		return m.id, m.fault
	}
	if later, ok := s.replaced[m.id]; ok && later.samePatient(m) {
		return m.id, fmt.Errorf("%w: another document, in %s, replaces report %s", ErrSkipped, later.file, quote(m.id))
	}
	known := s.versions[m.id]
	i := slices.IndexFunc(known, func(v version) bool { return v.isOf(m) })
	switch {
	case i < 0:
	case known[i].position != at && known[i].withdrawn:
		return m.id, fmt.Errorf("%w: another message, in %s, withdraws report %s", ErrSkipped, known[i].file, quote(m.id))
	case known[i].position != at:
		return m.id, fmt.Errorf("%w: the last version of report %s is another message, in %s", ErrSkipped, quote(m.id), known[i].file)
	case known[0].service != m.service:
		return m.id + "/" + cmp.Or(m.service, "document"), nil
	}
	return m.id, nil
}
