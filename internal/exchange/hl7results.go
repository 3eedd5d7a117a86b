package exchange

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"regexp"
	"slices"
	"strings"

	"icdesk/internal/exchange/document"
	"icdesk/internal/exchange/hl7"
)

// hl7Results is the OBX and NTE segments of a report that still stand.
type hl7Results struct {
	segments  []hl7.Segment
	diagnoses []diagnosis
	hasWords  bool // numbers alone are no report
	deleted   bool
}

func readResults(body []hl7.Segment) hl7Results {
	var r hl7Results
	dropped := false // the notes on a deleted result go with it
	for _, segment := range body {
		if segment.Name != "NTE" {
			status := segment.Field(11).Value(1)
			dropped = segment.Name == "OBX" && (status == "D" || status == "W")
			r.deleted = r.deleted || dropped
		}
		if dropped {
			continue
		}
		r.segments = append(r.segments, segment)
		value := segment.Field(5)
		switch valueType(segment) {
		case "NTE":
			r.hasWords = r.hasWords || segment.Field(3).Value(1) != ""
		case "TX", "FT", "ST", "":
			r.hasWords = r.hasWords || strings.Trim(value.Raw, " ~\"") != ""
		case "CE", "CWE", "CNE", "CF":
			r.hasWords = r.hasWords || resultText(segment) != ""
			r.diagnoses = append(r.diagnoses, hl7Diagnoses(value, "", false)...)
		case "ED":
			r.hasWords = r.hasWords || encapsulated(segment).Raw != ""
		}
	}
	return r
}

func valueType(segment hl7.Segment) string {
	if segment.Name != "OBX" {
		return segment.Name
	}
	return segment.Field(2).Value(1)
}

// encapsulated finds the data of an ED, which some senders give without the components before it.
func encapsulated(segment hl7.Segment) hl7.Field {
	value := segment.Field(5)
	if first := value.Component(1); first.Raw == value.Raw {
		return first
	}
	if value.Component(5).Raw == "" && strings.EqualFold(value.Value(3), "Base64") {
		return value.Component(4)
	}
	return value.Component(5)
}

// resultText is empty for the types that hold names, addresses, times and pointers.
func resultText(segment hl7.Segment) string {
	var values []string
	switch value := segment.Field(5); valueType(segment) {
	case "NTE":
		return segment.Field(3).Text()
	case "OBR":
		return segment.Field(4).Value(2)
	case "TX", "FT", "ST", "":
		return value.Text()
	case "CE", "CWE", "CNE", "CF":
		for _, each := range value.Repetitions() {
			values = append(values, cmp.Or(each.Value(2), each.Value(9), each.Value(5)))
		}
	case "NM", "SN":
		for _, each := range value.Repetitions() {
			if number := each.Value(1) + each.Value(2) + each.Value(3) + each.Value(4); number != "" {
				values = append(values, strings.TrimSpace(number+" "+segment.Field(6).Value(1)))
			}
		}
	}
	return strings.Join(slices.DeleteFunc(values, func(v string) bool { return v == "" }), ", ")
}

// observationSuffixes names the parts of a narrative that chapter 7 marks with a suffix.
var observationSuffixes = map[string]string{"IMP": "Impression", "REC": "Recommendation", "ADT": "Addendum", "GDT": "Description", "MDT": "Microscopic description"}

func resultLabel(segment hl7.Segment) string {
	if segment.Name != "OBX" {
		return ""
	}
	name := segment.Field(3)
	label := cmp.Or(observationSuffixes[name.Component(1).Subcomponent(2).Raw], name.Value(2), name.Value(5))
	return strings.TrimPrefix(label, "Path report.") // LOINC's names for the sections of a pathology report
}

// text puts each run of results with one name under that name.
func (r hl7Results) text(title, charset string, o Options) (string, error) {
	var passages []passage
	for rest := r.segments; len(rest) > 0; {
		first, n := rest[0], 1
		for n < len(rest) && valueType(rest[n]) == valueType(first) && (first.Name == "NTE" || resultLabel(rest[n]) == resultLabel(first)) {
			n++
		}
		run, kind := rest[:n], valueType(first)
		rest = rest[n:]
		if kind == "ED" {
			passages = append(passages, hl7Documents(run, charset, o)...)
			continue
		}
		text, err := runText(run)
		if err != nil {
			return "", err
		}
		wholeReport := n == len(r.segments) && (kind == "TX" || kind == "FT")
		if label := resultLabel(first); label != "" && text != "" && !wholeReport {
			text = strings.TrimSuffix(label, ":") + ": " + text
		}
		passages = append(passages, passage{text: text})
	}
	text, err := joinPassages(passages)
	return title + "\n" + text, err
}

func runText(run []hl7.Segment) (string, error) {
	// RTF whose backslashes were not escaped must not be unescaped.
	rawRTF := strings.HasPrefix(run[0].Field(5).Raw, document.RTFStart)
	lines := make([]string, len(run))
	for i, segment := range run {
		if lines[i] = segment.Field(5).Raw; !rawRTF {
			lines[i] = strings.TrimRight(resultText(segment), " ")
		}
	}
	text := strings.TrimSpace(strings.Join(lines, "\n"))
	if strings.Contains(text, document.RTFStart) {
		return document.RTFText(text)
	}
	return text, nil
}

// base64Start is how PDF, RTF, zip and XML files begin in base64.
var base64Start = regexp.MustCompile(`^(JVBERi0|e1xydG|UEsDB|PD94bW)`)

// hl7Documents reads encapsulated documents. A long one is often cut over several segments.
func hl7Documents(run []hl7.Segment, charset string, o Options) []passage {
	var passages []passage
	for len(run) > 0 {
		first := run[0].Field(5)
		encoding := strings.ToLower(first.Value(4))
		pieces := []string{encapsulated(run[0]).Text()}
		for run = run[1:]; len(run) > 0; run = run[1:] {
			next := encapsulated(run[0]).Text()
			if base64Start.MatchString(next) || run[0].Field(5).Value(3) != first.Value(3) && run[0].Field(5).Value(3) != "" {
				break
			}
			pieces = append(pieces, next)
		}
		contentType := "text/" + cmp.Or(strings.ToLower(first.Value(3)), "unknown")
		if charset != "" {
			contentType += "; charset=" + charset
		}
		var data []byte
		var err error
		switch encoding {
		case "a":
			data = []byte(strings.Join(pieces, "\n"))
		case "hex":
			data, err = hex.DecodeString(strings.Join(pieces, ""))
		default:
			data, err = fromBase64(strings.Join(pieces, ""))
		}
		p := passage{err: errDamagedData}
		if err == nil {
			p.text, p.err = embeddedText(data, contentType, o, 0)
		}
		passages = append(passages, p)
	}
	return passages
}

var errDamagedData = errors.New("the document in it is damaged or cut short")

// fromBase64 takes white space anywhere, and pieces that were each padded.
func fromBase64(text string) (data []byte, err error) {
	for piece := range strings.SplitSeq(strings.Join(strings.Fields(text), ""), "=") {
		if data, err = base64.RawStdEncoding.AppendDecode(data, []byte(piece)); err != nil {
			return nil, errDamagedData
		}
	}
	return data, nil
}
