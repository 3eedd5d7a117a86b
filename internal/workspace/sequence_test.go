package workspace

import (
	"fmt"
	"slices"
	"testing"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

func (f *fixture) acceptAllOn(text string, codes ...report.Code) report.Report {
	f.t.Helper()
	f.importLines(fmt.Sprintf(`{"id": %q, "text": %q}`, text[:12], text))
	return f.did(f.AcceptAll(f.byID(text[:12]).Key, codes))
}

func TestAcceptAllListsCodesAsACoderWould(t *testing.T) {
	for text, want := range map[string][]report.Code{
		"Past medical history: Hyperlipidemia.\nFindings: Hypothyroidism.\nDiagnoses: Pneumonia. Asthma.": {"J18.9", "J45.909", "E03.9", "E78.5"},
		"Diagnoses: Acute on chronic systolic heart failure. Hyperlipidemia. Hypertension.":               {"I11.0", "I50.23", "E78.5"},
		"Headache since Monday. She has asthma.":                                                          {"J45.909", "E03.9", "R51.9"},
		"Diagnosis: Fall. Concussion. Asthma.":                                                            {"S06.0X0A", "J45.909", "W19.XXXA"},
		"Diagnosis: Dementia in other diseases classified elsewhere. Parkinson's disease.":                {"G20", "F02.80"},
	} {
		backwards := slices.Clone(want)
		slices.Reverse(backwards)
		if r := newFixture(t, Settings{}).acceptAllOn(text, backwards...); !slices.Equal(r.Codes, want) {
			t.Errorf("%q has %v, want %v", text, r.Codes, want)
		}
	}
}

func TestAcceptAllKeepsTheRankingOfCertificatesAndTriageNotes(t *testing.T) {
	f := newFixture(t, Settings{Profile: CertificateProfile, Classification: codebook.ICD10})
	if r := f.acceptAllOn("Ia) Pneumonia\nIb) Carcinoma of stomach", "C16.9", "J18.9"); r.Codes[0] != "C16.9" || r.Underlying != "C16.9" {
		t.Errorf("the certificate has %v, and the cause %s", r.Codes, r.Underlying)
	}
	f = newFixture(t, Settings{Profile: TriageProfile})
	if r := f.acceptAllOn("Asthma. Chest pain.", "R07.9", "J45.909"); r.Codes[0] != "R07.9" {
		t.Errorf("the triage note has %v", r.Codes)
	}
}
