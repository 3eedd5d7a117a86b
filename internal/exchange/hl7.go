package exchange

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"icdesk/internal/exchange/hl7"
	"icdesk/internal/table"
)

// eachHL7 decodes message by message, since each declares its own character set.
func (s source) eachHL7(visit func(message) bool) error {
	content := s.file.Bytes()
	text, err := table.Decode(content, "")
	if err != nil {
		return err
	}
	number := 0
	for raw, err := range hl7.Split(text) {
		if err != nil {
			return err
		}
		number++
		at, _ := content.Seek(0, io.SeekCurrent)
		for _, m := range hl7Messages(raw, s.options) {
			m.place, m.progress = "message "+strconv.Itoa(number), float64(at)/float64(content.Size())
			if !visit(m) {
				return nil
			}
		}
	}
	return nil
}

// hl7Report is the segments of one report in a message.
type hl7Report struct {
	patient, order, request, document hl7.Segment   // PID, ORC, OBR and TXA
	body                              []hl7.Segment // OBX and NTE, and any further OBR of the same order
	diagnoses                         []diagnosis
}

func hl7Messages(raw []byte, o Options) []message {
	segments := hl7.Parse(string(raw))
	if !utf8.Valid(raw) {
		text, err := decodeText(raw, hl7.Charset(segments[0]), o)
		if err != nil {
			return []message{{fault: err}}
		}
		segments = hl7.Parse(text)
	}
	header := segments[0]
	switch kind := header.Field(9).Value(1); kind {
	case "ORU", "MDM":
	case "ACK":
		return []message{{fault: fmt.Errorf("%w: it is an acknowledgement", ErrSkipped)}}
	default:
		return []message{{fault: fmt.Errorf("it is a message of type %s, with no report text; ICDesk reads ORU and MDM", quote(kind))}}
	}
	var messages []message
	for _, r := range groupHL7(segments, header.Field(9).Value(1) == "MDM") {
		messages = append(messages, r.message(header, o))
	}
	return messages
}

// groupHL7 makes one report of an MDM, and one of each order in an ORU.
func groupHL7(segments []hl7.Segment, single bool) []*hl7Report {
	current := &hl7Report{}
	reports := []*hl7Report{current}
	var order hl7.Segment
	var ofVisit []diagnosis // those before a patient's first order
	for _, segment := range segments {
		started := current.request.Name != ""
		switch segment.Name {
		case "PID":
			if !single && (started || len(current.body) > 0) {
				current = &hl7Report{}
				reports = append(reports, current)
			}
			current.patient, ofVisit = segment, nil
		case "ORC":
			order = segment
		case "TXA":
			current.document = segment
		case "OBR":
			next := hl7Report{patient: current.patient, order: order, request: segment, diagnoses: slices.Clone(ofVisit)}
			switch {
			case !started:
				current.order, current.request = order, segment
			case single || next.orderNumber() == current.orderNumber():
				current.body = append(current.body, segment)
			default:
				current = &next
				reports = append(reports, current)
			}
		case "DG1":
			if segment.Field(21).Value(1) == "D" { // the action code
				continue
			}
			found := hl7Diagnoses(segment.Field(3), segment.Field(2).Value(1), true)
			if current.diagnoses = append(current.diagnoses, found...); !started {
				ofVisit = append(ofVisit, found...)
			}
		case "OBX", "NTE":
			// A note straight after PID is about the patient, and may hold anything.
			if segment.Name == "OBX" || started || current.document.Name != "" || len(current.body) > 0 {
				current.body = append(current.body, segment)
			}
		}
	}
	return reports
}

// orderNumber is the filler's, or else the placer's.
func (r hl7Report) orderNumber() string {
	return cmp.Or(r.request.Field(3).Value(1), r.order.Field(3).Value(1), r.request.Field(2).Value(1), r.order.Field(2).Value(1))
}

func (r hl7Report) message(header hl7.Segment, o Options) message {
	request, document := r.request.Field, r.document.Field
	sent := header.Field(7).Value(1)
	m := message{id: r.orderNumber(), service: request(4).Value(1), person: hl7Person(r.patient), diagnoses: r.diagnoses}
	m.sent, m.date = sent, firstDay(request(7).Value(1), request(22).Value(1), sent)
	if header.Field(9).Value(1) == "MDM" {
		m.id, m.service = cmp.Or(document(12).Value(1), document(12).Value(3), m.id), ""
		m.date = firstDay(document(4).Value(1), request(7).Value(1), document(6).Value(1), document(7).Value(1), sent)
		switch event := header.Field(9).Value(2); {
		case event == "T11", document(19).Value(1) == "CA":
			m.withdrawn = "cancelled"
		case document(19).Value(1) == "OB":
			m.withdrawn = "obsolete"
		case event == "T10":
			m.replaces = document(13).Value(1)
		}
	}
	results := readResults(r.body)
	m.diagnoses = append(m.diagnoses, results.diagnoses...)
	switch {
	case request(25).Value(1) == "X" && !slices.ContainsFunc(r.body, func(s hl7.Segment) bool { return s.Name == "OBR" }):
		m.withdrawn = "order cancelled"
	case results.deleted && !results.hasWords:
		m.withdrawn = "results deleted, or posted in error"
	case results.hasWords:
		title := request(4).Value(2)
		if header.Field(9).Value(1) == "MDM" { // its order is only the document's background
			title = ""
		}
		m.text = func() (string, error) { return results.text(title, hl7.Charset(header), o) }
	}
	return m
}

// hl7Person prefers the medical record number, and never takes a number that is not the hospital's to keep.
func hl7Person(pid hl7.Segment) person {
	p := person{sex: sexCodes[strings.ToUpper(pid.Field(8).Value(1))], birth: pid.Field(7).Value(1)}
	var record string
	for _, id := range slices.Concat(pid.Field(3).Repetitions(), pid.Field(2).Repetitions(), pid.Field(4).Repetitions()) {
		if value := id.Value(1); value != "" {
			p.aliases = append(p.aliases, value)
			switch use := id.Value(5); {
			case isRecordNumber(use):
				record = cmp.Or(record, value)
			case !isCivilNumber(use):
				p.patient = cmp.Or(p.patient, value)
			}
		}
	}
	p.patient = cmp.Or(record, p.patient)
	return p
}

func isRecordNumber(idType string) bool { return idType == "MR" || idType == "MRN" }

// isCivilNumber knows the identifier types of a social security number, a driving licence and a passport.
func isCivilNumber(idType string) bool {
	return idType == "SS" || idType == "SSN" || idType == "DL" || idType == "PPN"
}

// hl7Diagnoses reads a coded field and its alternate.
func hl7Diagnoses(field hl7.Field, method string, isDiagnosis bool) []diagnosis {
	var found []diagnosis
	for _, value := range field.Repetitions() {
		system := cmp.Or(value.Value(3), method)
		first := diagnosis{value.Value(1), namedSystem(system)}
		if system == "" && isDiagnosis {
			first.system = icd10System // the workspace checks its shape
		}
		found = append(found, first.or(value.Value(4), value.Value(6)))
	}
	return found
}
