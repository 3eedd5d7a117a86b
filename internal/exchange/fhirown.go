package exchange

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"icdesk/internal/report"
)

// ownTag names what FHIR has no element for. The status tag also tells ICDesk's own export from other
// systems' reports, whose "final" is about the text, not the codes.
type ownTag string

const (
	statusTag     ownTag = "urn:icdesk:status"
	editionTag    ownTag = "urn:icdesk:edition"
	coderTag      ownTag = "urn:icdesk:coder"
	settingTag    ownTag = "urn:icdesk:setting"
	holdNoteTag   ownTag = "urn:icdesk:hold-note"
	verdictTag    ownTag = "urn:icdesk:verdict"
	tumourCodeTag ownTag = "urn:icdesk:tumour-code"
	lateralityTag ownTag = "urn:icdesk:laterality"
	gradeTag      ownTag = "urn:icdesk:grade"
	percentTag    ownTag = "urn:icdesk:percent"
)

// The ids of a report's contained resources, or their starts.
const (
	codeID         = "code-"
	tumourID       = "tumour-"
	machineCauseID = "machine-only"
	patientID      = "patient"
	ageID          = "age"
)

const (
	fhirUnderlying = "Underlying cause of death"
	// The codes of these systems are places in the text, such as "52-70,74-80".
	spanSystem        = "urn:icdesk:span"
	changedSpanSystem = "urn:icdesk:changed-span"
)

// mark adds a tag, unless the value is empty. A FHIR code has no line breaks or double spaces, so such a value is shown whole beside it.
func (m *fhirMeta) mark(tag ownTag, value string) {
	coding := fhirCoding{System: string(tag), Code: strings.Join(strings.Fields(value), " ")}
	if coding.Code != value {
		coding.Display = value
	}
	if coding.Code != "" {
		m.Tag = append(m.Tag, coding)
	}
}

func (m *fhirMeta) marked(tag ownTag) scalar {
	if i := slices.IndexFunc(m.Tag, func(c fhirCoding) bool { return c.System == string(tag) }); i >= 0 {
		return scalar(cmp.Or(m.Tag[i].Display, m.Tag[i].Code))
	}
	return ""
}

func (e evidenceRecord) coding() fhirCoding {
	var places []string
	for _, part := range e.mention().pieces() {
		places = append(places, fmt.Sprintf("%d-%d", part[0], part[1]))
	}
	if e.Changed {
		return fhirCoding{System: changedSpanSystem, Code: strings.Join(places, ",")}
	}
	return fhirCoding{System: spanSystem, Code: strings.Join(places, ",")}
}

// ownRecord is nil unless ICDesk wrote the resource.
func (r *fhirResource) ownRecord() *record {
	if r.Meta.marked(statusTag) == "" {
		return nil
	}
	rec := &record{
		Status: r.Meta.marked(statusTag), Edition: r.Meta.marked(editionTag), Coder: r.Meta.marked(coderTag),
		Setting: r.Meta.marked(settingTag), HoldNote: r.Meta.marked(holdNoteTag), Fictitious: slices.Contains(r.Meta.Security, fhirTestData),
	}
	for _, concept := range r.ConclusionCode {
		rec.Codes.listed = append(rec.Codes.listed, report.Code(concept.code()))
	}
	for _, part := range r.Contained {
		switch {
		case part == nil:
		case part.ID == ageID:
			rec.Age = ageScalar(part.ValueQuantity.Value)
		case part.ID == machineCauseID:
			rec.MachineCause, rec.MachinePercent = scalar(part.Code.code()), part.Meta.marked(percentTag)
		case strings.HasPrefix(part.ID, codeID):
			rec.addCondition(part)
		case strings.HasPrefix(part.ID, tumourID) && len(part.BodySite) > 0:
			grade, _ := strconv.Atoi(string(part.Meta.marked(gradeTag)))
			rec.Tumours = append(rec.Tumours, tumourRecord{Tumour: report.Tumour{
				ICDO: report.ICDO{Site: part.BodySite[0].code(), Morphology: part.Code.code(), Grade: grade, Laterality: string(part.Meta.marked(lateralityTag))},
				Code: report.Code(part.Meta.marked(tumourCodeTag)), Coder: part.Recorder.Display,
			}, Time: part.recorded()})
		}
	}
	return rec
}

// addCondition takes who assigned a code, and on which words.
func (rec *record) addCondition(c *fhirResource) {
	code := c.Code.code()
	if len(c.Category) > 0 && c.Category[0].Text == fhirUnderlying {
		rec.Underlying = scalar(code)
	}
	if verdict := c.Meta.marked(verdictTag); verdict != "" {
		rec.Decisions = append(rec.Decisions, decisionRecord{
			report.Decision{Code: report.Code(code), Verdict: report.Verdict(verdict), Coder: c.Recorder.Display}, c.recorded(),
		})
	}
	for _, evidence := range c.Evidence {
		for _, place := range evidence.Code {
			if len(place.Coding) == 0 || place.Coding[0].System != spanSystem && place.Coding[0].System != changedSpanSystem {
				continue
			}
			e := evidenceRecord{Code: scalar(code), Words: place.Text, Changed: place.Coding[0].System == changedSpanSystem}
			for written := range strings.SplitSeq(place.code(), ",") {
				var part [2]int
				if _, err := fmt.Sscanf(written, "%d-%d", &part[0], &part[1]); err == nil { // evidence with no parts refuses the report
					e.Parts = append(e.Parts, part)
				}
			}
			rec.Evidence = append(rec.Evidence, e)
		}
	}
}

func (r *fhirResource) recorded() moment {
	var when moment
	_ = when.parse(r.RecordedDate) // it may have none
	return when
}

func (c fhirConcept) code() string {
	if len(c.Coding) > 0 {
		return c.Coding[0].Code
	}
	return c.Text
}
