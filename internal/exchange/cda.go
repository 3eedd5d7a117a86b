package exchange

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"icdesk/internal/exchange/document"
	"icdesk/internal/table"
)

// These types are the parts of CDA R2 that an import uses.
type (
	cdaID struct {
		Root      string `xml:"root,attr"`
		Extension string `xml:"extension,attr"`
	}
	cdaValue struct {
		Value string `xml:"value,attr"`
		Code  string `xml:"code,attr"`
	}
	// cdaElement is any element of a section's entries.
	cdaElement struct {
		XMLName    xml.Name
		Code       string       `xml:"code,attr"`
		CodeSystem string       `xml:"codeSystem,attr"`
		Negated    bool         `xml:"negationInd,attr"`
		Children   []cdaElement `xml:",any"`
	}
	cdaSection struct {
		Title     string `xml:"title"`
		Narrative struct {
			Markup string `xml:",innerxml"`
		} `xml:"text"`
		Subject  *struct{}    `xml:"subject"`
		Entries  []cdaElement `xml:"entry"`
		Sections []cdaSection `xml:"component>section"`
	}
	cdaDocument struct {
		ID         cdaID    `xml:"id"`
		Title      string   `xml:"title"`
		Time       cdaValue `xml:"effectiveTime"`
		PatientIDs []cdaID  `xml:"recordTarget>patientRole>id"`
		Sex        cdaValue `xml:"recordTarget>patientRole>patient>administrativeGenderCode"`
		Birth      cdaValue `xml:"recordTarget>patientRole>patient>birthTime"`
		Related    []struct {
			Type   string `xml:"typeCode,attr"`
			Parent cdaID  `xml:"parentDocument>id"`
		} `xml:"relatedDocument"`
		Sections []cdaSection `xml:"component>structuredBody>component>section"`
		Body     struct {
			MediaType      string    `xml:"mediaType,attr"`
			Representation string    `xml:"representation,attr"`
			Compression    string    `xml:"compression,attr"`
			Reference      *struct{} `xml:"reference"`
			Content        string    `xml:",chardata"`
		} `xml:"component>nonXMLBody>text"`
	}
)

const socialSecurityOID = "2.16.840.1.113883.4.1"

var xmlEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([\w-]+)`)

func (id cdaID) String() string { return cmp.Or(id.Extension, id.Root) }

// newXMLDecoder reads text that is decoded already. encoding/xml never fetches or expands an entity.
func newXMLDecoder(text io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(text)
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return decoder
}

func isCDA(file *table.File) bool {
	start, _ := io.ReadAll(io.LimitReader(marked(file), 1<<20)) // a style sheet or a long comment may come first
	decoder := newXMLDecoder(strings.NewReader(strings.ToValidUTF8(string(start), "?")))
	for {
		token, err := decoder.RawToken()
		if root, ok := token.(xml.StartElement); ok || err != nil {
			return root.Name.Local == "ClinicalDocument"
		}
	}
}

func readCDA(file *table.File, o Options, depth int) message {
	doc, err := parseCDA(file, o)
	if err != nil {
		return message{fault: err, progress: 1}
	}
	m := message{
		id: doc.ID.String(), date: firstDay(doc.Time.Value), sent: doc.Time.Value, progress: 1,
		person: person{sex: sexCodes[doc.Sex.Code], birth: doc.Birth.Value},
	}
	for _, id := range doc.PatientIDs {
		if m.aliases = append(m.aliases, id.String()); id.Root != socialSecurityOID {
			m.patient = cmp.Or(m.patient, id.String())
		}
	}
	for _, related := range doc.Related {
		if related.Type == "RPLC" {
			m.replaces = related.Parent.String()
		}
	}
	var narratives []cdaSection
	m.fault = m.addSections(doc.Sections, &narratives, 0)
	m.text = func() (string, error) { return doc.text(narratives, o, depth) }
	return m
}

func parseCDA(file *table.File, o Options) (doc cdaDocument, err error) {
	if file.Bytes().Size() > maxLineBytes {
		return doc, fmt.Errorf("it is larger than %d MB, the limit for a CDA document", maxLineBytes>>20)
	}
	data, err := io.ReadAll(marked(file))
	if err != nil {
		return doc, err
	}
	declared := ""
	if match := xmlEncoding.FindSubmatch(data); match != nil && !strings.HasPrefix(strings.ToLower(string(match[1])), "utf") {
		declared = string(match[1])
	}
	text, err := decodeText(data, declared, o)
	if err != nil {
		return doc, err
	}
	if err := newXMLDecoder(strings.NewReader(text)).Decode(&doc); err != nil {
		return doc, fmt.Errorf("it is a damaged or incomplete CDA document (%w)", err)
	}
	return doc, nil
}

// addSections lists the sections in reading order, and takes their diagnoses.
func (m *message) addSections(sections []cdaSection, all *[]cdaSection, depth int) error {
	for _, section := range sections {
		if depth == document.MaxNesting {
			return fmt.Errorf("its sections are nested more than %d levels deep, the limit", document.MaxNesting)
		}
		if *all = append(*all, section); section.Subject == nil {
			m.addEntries(section.Entries)
		}
		if err := m.addSections(section.Sections, all, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// addEntries leaves out what is negated, or has a subject of its own, such as a relative.
func (m *message) addEntries(elements []cdaElement) {
	for _, e := range elements {
		switch {
		case e.Negated, slices.ContainsFunc(e.Children, func(child cdaElement) bool { return child.XMLName.Local == "subject" }):
		case e.XMLName.Local == "value":
			best := diagnosis{e.Code, namedSystem(e.CodeSystem)}
			for _, translation := range e.Children {
				best = best.or(translation.Code, translation.CodeSystem)
			}
			m.diagnoses = append(m.diagnoses, best)
		default:
			m.addEntries(e.Children)
		}
	}
}

func (doc cdaDocument) text(sections []cdaSection, o Options, depth int) (string, error) {
	body, err := doc.unstructured(o, depth)
	if err != nil {
		return "", err
	}
	parts := []string{body}
	hasText := strings.TrimSpace(body) != ""
	for _, section := range sections {
		text, err := document.Markup(section.Narrative.Markup)
		if err != nil {
			return "", err
		}
		hasText = hasText || text != ""
		if title := strings.Join(strings.Fields(section.Title), " "); title != "" && (text != "" || len(section.Sections) > 0) {
			text = strings.TrimSpace(strings.TrimSuffix(title, ":") + ":\n" + text)
		}
		parts = append(parts, text)
	}
	if !hasText {
		return "", errNoText
	}
	parts = slices.Insert(parts, 0, strings.TrimSpace(doc.Title))
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n"), nil
}

func (doc cdaDocument) unstructured(o Options, depth int) (string, error) {
	body := doc.Body
	data := []byte(strings.TrimSpace(body.Content))
	var err error
	switch {
	case len(data) == 0 && body.Reference != nil:
		return "", errLinkOnly
	case len(data) == 0:
		return "", nil
	case body.Compression != "":
		return "", fmt.Errorf("the document in it is compressed (%s); have it sent uncompressed", quote(body.Compression))
	case body.Representation == "B64":
		if data, err = fromBase64(body.Content); err != nil {
			return "", err
		}
	}
	return embeddedText(data, body.MediaType, o, depth)
}
