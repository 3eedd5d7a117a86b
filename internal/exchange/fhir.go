package exchange

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"time"

	"icdesk/internal/report"
)

// These types are the parts of FHIR R4 that an export uses.
type (
	fhirCoding struct {
		System  string `json:"system,omitempty"`
		Version string `json:"version,omitempty"`
		Code    string `json:"code"`
		Display string `json:"display,omitempty"`
	}
	fhirConcept struct {
		Coding []fhirCoding `json:"coding,omitempty"`
		Text   string       `json:"text,omitempty"`
	}
	fhirIdentifier struct {
		Value string `json:"value"`
	}
	fhirReference struct {
		Reference  string         `json:"reference,omitempty"`
		Identifier fhirIdentifier `json:"identifier,omitzero"`
		Display    string         `json:"display,omitempty"`
	}
	fhirAttachment struct {
		ContentType string `json:"contentType"`
		Data        []byte `json:"data"`
	}
	fhirMeta struct {
		Security []fhirCoding `json:"security,omitempty"`
		Tag      []fhirCoding `json:"tag,omitempty"`
	}
	fhirEvidence struct {
		Code   []fhirConcept   `json:"code,omitempty"`
		Detail []fhirReference `json:"detail"`
	}
	fhirCondition struct {
		ResourceType       string         `json:"resourceType"`
		ID                 string         `json:"id"`
		VerificationStatus fhirConcept    `json:"verificationStatus"`
		Category           []fhirConcept  `json:"category,omitempty"`
		Code               fhirConcept    `json:"code"`
		BodySite           []fhirConcept  `json:"bodySite,omitempty"`
		Subject            fhirReference  `json:"subject"`
		RecordedDate       time.Time      `json:"recordedDate,omitzero"`
		Recorder           fhirReference  `json:"recorder,omitzero"`
		Evidence           []fhirEvidence `json:"evidence"`
	}
	fhirReport struct {
		ResourceType   string           `json:"resourceType"`
		Meta           fhirMeta         `json:"meta,omitzero"`
		Contained      []fhirCondition  `json:"contained,omitempty"`
		Identifier     []fhirIdentifier `json:"identifier"`
		Status         string           `json:"status"`
		Code           fhirConcept      `json:"code"`
		Subject        fhirReference    `json:"subject,omitzero"`
		Effective      report.Date      `json:"effectiveDateTime,omitempty"`
		ConclusionCode []fhirConcept    `json:"conclusionCode,omitempty"`
		PresentedForm  []fhirAttachment `json:"presentedForm,omitempty"`
	}
	fhirEntry struct {
		FullURL  string     `json:"fullUrl"`
		Resource fhirReport `json:"resource"`
	}
)

// These tags tell ICDesk's own export from other systems' reports, whose "final" is about the text, not the codes.
const (
	fhirStatusTag  = "urn:icdesk:status"
	fhirEditionTag = "urn:icdesk:edition"
	fhirCoderTag   = "urn:icdesk:coder"
)

const fhirUnderlying = "Underlying cause of death"

var (
	fhirStatuses = map[report.Status]string{
		"": "unknown", report.New: "registered", report.InProgress: "partial", report.Held: "preliminary", report.Final: "final",
		report.MachineOnly: "preliminary",
	}
	fhirTestData = fhirCoding{System: "http://terminology.hl7.org/CodeSystem/v3-ActReason", Code: "HTEST", Display: "test health data"}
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
		Code: fhirConcept{Text: "Clinical report"}, Subject: fhirReference{Identifier: fhirIdentifier{r.Patient}}, Effective: r.Date,
	}
	for _, tag := range []fhirCoding{
		{System: fhirStatusTag, Code: string(r.Status)}, {System: fhirEditionTag, Code: r.Edition}, {System: fhirCoderTag, Code: r.Coder},
	} {
		if tag.Code != "" {
			out.Meta.Tag = append(out.Meta.Tag, tag)
		}
	}
	if r.Fictitious {
		out.Meta.Security = []fhirCoding{fhirTestData}
	}
	if !o.WithoutText {
		out.PresentedForm = []fhirAttachment{{ContentType: "text/plain; charset=utf-8", Data: []byte(r.Text)}}
	}
	for i, code := range r.Codes {
		condition := newFHIRCondition(r, code, o)
		condition.ID = fmt.Sprintf("code-%d", i+1)
		if code == r.Underlying {
			condition.Category = []fhirConcept{{Text: fhirUnderlying}}
		}
		out.Contained = append(out.Contained, condition)
		out.ConclusionCode = append(out.ConclusionCode, condition.Code)
	}
	out.Contained = append(out.Contained, registryConditions(r, o)...)
	return out
}

// newFHIRCondition carries what conclusionCode has no place for: who assigned a code, and on which words.
func newFHIRCondition(r report.Report, code report.Code, o WriteOptions) fhirCondition {
	verification := fhirCoding{System: "http://terminology.hl7.org/CodeSystem/condition-ver-status", Code: "provisional"}
	if r.Status == report.Final {
		verification.Code = "confirmed"
	}
	concept := fhirConcept{Text: string(code)}
	if o.CodeSystem != "" {
		concept = fhirConcept{Coding: []fhirCoding{{System: o.CodeSystem, Version: r.Edition, Code: string(code), Display: o.Title(r, code)}}}
	}
	subject := fhirReference{Identifier: fhirIdentifier{r.Patient}}
	if r.Patient == "" {
		subject.Display = "Unidentified patient"
	}
	evidence := fhirEvidence{Detail: []fhirReference{{Reference: "#"}}} // the containing report
	for _, e := range r.Evidence {
		if e.Code == code && !e.Changed && !o.WithoutText {
			evidence.Code = append(evidence.Code, fhirConcept{Text: words(r.Text, e.Parts)})
		}
	}
	decision := decisionOn(r, code)
	return fhirCondition{
		ResourceType: "Condition", VerificationStatus: fhirConcept{Coding: []fhirCoding{verification}}, Code: concept, Subject: subject,
		RecordedDate: decision.Time, Recorder: fhirReference{Display: decision.Coder}, Evidence: []fhirEvidence{evidence},
	}
}
