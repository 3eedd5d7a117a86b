package exchange

import (
	"encoding/json"
	"time"

	"icdesk/internal/report"
)

// These types are the parts of FHIR R4 that an export uses.
type (
	fhirCoding struct {
		System  string `json:"system,omitempty"`
		Version string `json:"version,omitempty"`
		Code    string `json:"code,omitempty"`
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
		Meta               fhirMeta       `json:"meta,omitzero"`
		VerificationStatus fhirConcept    `json:"verificationStatus"`
		Category           []fhirConcept  `json:"category,omitempty"`
		Code               fhirConcept    `json:"code"`
		BodySite           []fhirConcept  `json:"bodySite,omitempty"`
		Subject            fhirReference  `json:"subject"`
		RecordedDate       time.Time      `json:"recordedDate,omitzero"`
		Recorder           fhirReference  `json:"recorder,omitzero"`
		Evidence           []fhirEvidence `json:"evidence"`
	}
	fhirPatient struct {
		ResourceType string           `json:"resourceType"`
		ID           string           `json:"id"`
		Identifier   []fhirIdentifier `json:"identifier,omitempty"`
		Gender       report.Sex       `json:"gender"`
	}
	fhirQuantity struct {
		Value  int    `json:"value"`
		Unit   string `json:"unit"`
		System string `json:"system"`
		Code   string `json:"code"`
	}
	fhirObservation struct {
		ResourceType  string          `json:"resourceType"`
		ID            string          `json:"id"`
		Status        string          `json:"status"`
		Code          fhirConcept     `json:"code"`
		Subject       fhirReference   `json:"subject"`
		Focus         []fhirReference `json:"focus"`
		ValueQuantity fhirQuantity    `json:"valueQuantity"`
	}
	// fhirContained is a fhirCondition, a fhirPatient or a fhirObservation.
	fhirContained interface{ contained() }
	fhirReport    struct {
		ResourceType   string           `json:"resourceType"`
		Meta           fhirMeta         `json:"meta,omitzero"`
		Contained      []fhirContained  `json:"contained,omitempty"`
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

func (fhirCondition) contained()   {}
func (fhirPatient) contained()     {}
func (fhirObservation) contained() {}

// These types are the parts of FHIR that an import uses, from whichever type of resource has them.
type (
	fhirBundleEntry struct {
		FullURL  string
		Resource *fhirResource
	}
	fhirTypedID struct {
		Type          fhirConcept
		System, Value string
	}
	fhirLink struct {
		Reference  string
		Identifier fhirTypedID
	}
	fhirContent struct{ ContentType, Data, URL string }
	fhirPeriod  struct{ Start string }
	fhirResult  struct {
		Code                 fhirConcept
		ValueString          string
		ValueCodeableConcept fhirConcept
		ValueQuantity        struct {
			Value            json.Number
			Comparator, Unit string
		}
	}
	fhirResource struct {
		ResourceType, ID, Status string
		Meta                     struct {
			LastUpdated string
			fhirMeta
		}
		Text       struct{ Div string }
		Identifier []fhirTypedID
		Contained  []*fhirResource
		Subject    fhirLink
		Category   []fhirConcept
		Entry      []fhirBundleEntry

		// DiagnosticReport
		EffectiveDateTime, Issued, Conclusion string
		EffectivePeriod                       fhirPeriod
		Result                                []fhirLink
		ConclusionCode, CodedDiagnosis        []fhirConcept
		PresentedForm                         []fhirContent

		// DocumentReference
		MasterIdentifier fhirTypedID
		DocStatus, Date  string
		Content          []struct{ Attachment fhirContent }
		Context          struct{ Period fhirPeriod }
		RelatesTo        []struct {
			Code   string
			Target fhirLink
		}

		// Observation
		fhirResult
		Component []fhirResult
		HasMember []fhirLink

		// Condition
		RecordedDate string
		Recorder     fhirReference
		BodySite     []fhirConcept
		Evidence     []fhirEvidence

		Gender, BirthDate string // Patient
		ContentType, Data string // Binary
	}
)

func (r *fhirResource) isReport() bool {
	return r.ResourceType == "DiagnosticReport" || r.ResourceType == "DocumentReference"
}

func (r *fhirResource) stands() bool {
	return r.Status != "entered-in-error" && r.Status != "cancelled" && r.DocStatus != "entered-in-error"
}
