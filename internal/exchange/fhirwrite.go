package exchange

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"icdesk/internal/report"
)

const icdoSystem = "http://terminology.hl7.org/CodeSystem/icd-o-3"

var (
	fhirStatuses = map[report.Status]string{
		"": "unknown", report.New: "registered", report.InProgress: "partial", report.Held: "preliminary", report.Final: "final",
		report.MachineOnly: "preliminary",
	}
	containingReport = fhirReference{Reference: "#"}
	fhirTestData     = fhirCoding{System: "http://terminology.hl7.org/CodeSystem/v3-ActReason", Code: "HTEST", Display: "test health data"}
)

// writeFHIR streams one Bundle. FHIR forbids empty lists, so an empty Bundle has no entry field.
func writeFHIR(w io.Writer, reports iter.Seq2[report.Report, error], o WriteOptions) error {
	if _, err := io.WriteString(w, `{"resourceType":"Bundle","type":"collection"`); err != nil {
		return err
	}
	before, closing := `,"entry":[`, "}\n"
	if err := writeEach(reports, func(r report.Report) error {
		entry, err := json.Marshal(fhirEntry{FullURL: fhirURL(r), Resource: newFHIRReport(r, o)})
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(w, "%s\n%s", before, entry)
		before, closing = ",", "\n]}\n"
		return err
	}); err != nil {
		return err
	}
	_, err := io.WriteString(w, closing)
	return err
}

// fhirURL is a version 8 UUID from the report's id, so that the same reports give the same file.
func fhirURL(r report.Report) string {
	h := sha256.Sum256([]byte(r.ID))
	h[6], h[8] = h[6]&0x0f|0x80, h[8]&0x3f|0x80
	return fmt.Sprintf("urn:uuid:%x-%x-%x-%x-%x", h[:4], h[4:6], h[6:8], h[8:10], h[10:16])
}

func newFHIRReport(r report.Report, o WriteOptions) fhirReport {
	out := fhirReport{
		ResourceType: "DiagnosticReport", Identifier: []fhirIdentifier{{r.ID}}, Status: fhirStatuses[r.Status],
		Code: fhirConcept{Text: "Clinical report"}, Subject: fhirSubject(r), Effective: r.Date,
	}
	out.Meta.mark(statusTag, string(r.Status))
	out.Meta.mark(editionTag, r.Edition)
	out.Meta.mark(coderTag, r.Coder)
	out.Meta.mark(settingTag, string(r.Setting))
	out.Meta.mark(holdNoteTag, r.HoldNote)
	if r.Fictitious {
		out.Meta.Security = []fhirCoding{fhirTestData}
	}
	if !o.WithoutText {
		out.PresentedForm = []fhirAttachment{{ContentType: "text/plain; charset=utf-8", Data: []byte(r.Text)}}
	}
	evidence := evidenceRecords(r)
	for i, code := range r.Codes {
		decision := decisionOn(r, code)
		c := newFHIRCondition(r, fmt.Sprint(codeID, i+1), fhirCode(r, code, o), decision.Coder, decision.Time)
		c.Meta.mark(verdictTag, string(decision.Verdict))
		if code == r.Underlying {
			c.Category = []fhirConcept{{Text: fhirUnderlying}}
		}
		for n, e := range r.Evidence {
			if e.Code != code {
				continue
			}
			place := fhirConcept{Coding: []fhirCoding{evidence[n].coding()}}
			if !e.Changed && !o.WithoutText {
				place.Text = strings.TrimSpace(e.Words(r.Text))
			}
			c.Evidence[0].Code = append(c.Evidence[0].Code, place)
		}
		out.Contained, out.ConclusionCode = append(out.Contained, c), append(out.ConclusionCode, c.Code)
	}
	out.Contained = slices.Concat(out.Contained, registryConditions(r, o), fhirSexAndAge(r))
	return out
}

// fhirSubject refers to a contained Patient only where there is a sex for it to carry.
func fhirSubject(r report.Report) fhirReference {
	subject := fhirReference{Identifier: fhirIdentifier{r.Patient}}
	switch {
	case r.Sex != "":
		subject.Reference = "#" + patientID
	case r.Patient == "":
		subject.Display = "Unidentified patient"
	}
	return subject
}

// fhirSexAndAge gives the age as an Observation, since ICDesk keeps no date of birth.
func fhirSexAndAge(r report.Report) (all []fhirContained) {
	if r.Sex != "" {
		patient := fhirPatient{ResourceType: "Patient", ID: patientID, Gender: r.Sex}
		if r.Patient != "" {
			patient.Identifier = []fhirIdentifier{{r.Patient}}
		}
		all = append(all, patient)
	}
	if r.Age != nil {
		all = append(all, fhirObservation{
			ResourceType: "Observation", ID: ageID, Status: "final", Subject: fhirSubject(r), Focus: []fhirReference{containingReport},
			Code:          fhirConcept{Coding: []fhirCoding{{System: "http://loinc.org", Code: "30525-0", Display: "Age"}}},
			ValueQuantity: fhirQuantity{Value: *r.Age, Unit: "years", System: "http://unitsofmeasure.org", Code: "a"},
		})
	}
	return all
}

func fhirCode(r report.Report, code report.Code, o WriteOptions) fhirConcept {
	if o.CodeSystem == "" {
		return fhirConcept{Text: string(code)}
	}
	return fhirConcept{Coding: []fhirCoding{{System: o.CodeSystem, Version: r.Edition, Code: string(code), Display: o.Title(r, code)}}}
}

// newFHIRCondition carries what conclusionCode has no place for: who assigned a code, and on which words.
func newFHIRCondition(r report.Report, id string, code fhirConcept, coder string, when time.Time) fhirCondition {
	verification := fhirCoding{System: "http://terminology.hl7.org/CodeSystem/condition-ver-status", Code: "provisional"}
	if r.Status == report.Final {
		verification.Code = "confirmed"
	}
	return fhirCondition{
		ResourceType: "Condition", ID: id, VerificationStatus: fhirConcept{Coding: []fhirCoding{verification}}, Code: code, Subject: fhirSubject(r),
		RecordedDate: when, Recorder: fhirReference{Display: coder}, Evidence: []fhirEvidence{{Detail: []fhirReference{containingReport}}},
	}
}

// registryConditions are a report's tumours and its machine-only cause, which is no conclusion and is marked unconfirmed.
func registryConditions(r report.Report, o WriteOptions) (conditions []fhirContained) {
	for i, t := range tumourRecords(r.Tumours) {
		morphology := fhirConcept{Coding: []fhirCoding{{System: icdoSystem, Code: t.Morphology}}, Text: t.String() + ", " + t.Behaviour}
		c := newFHIRCondition(r, fmt.Sprint(tumourID, i+1), morphology, t.Coder, t.Time.Time)
		c.Category = []fhirConcept{{Text: "Tumour"}}
		c.BodySite = []fhirConcept{{Coding: []fhirCoding{{System: icdoSystem, Code: t.Site}}, Text: strings.TrimSpace(t.Site + " " + t.Laterality)}}
		c.Meta.mark(tumourCodeTag, string(t.Code))
		c.Meta.mark(lateralityTag, t.Laterality)
		if t.Grade != 0 {
			c.Meta.mark(gradeTag, strconv.Itoa(t.Grade))
		}
		conditions = append(conditions, c)
	}
	if r.Machine.Code != "" {
		c := newFHIRCondition(r, machineCauseID, fhirCode(r, r.Machine.Code, o), "ICDesk", time.Time{})
		c.Category, c.VerificationStatus.Coding[0].Code = []fhirConcept{{Text: "Machine-only underlying cause of death"}}, "unconfirmed"
		c.Meta.mark(percentTag, strconv.Itoa(r.Machine.Percent))
		conditions = append(conditions, c)
	}
	return conditions
}
