package gui

import (
	"encoding/json"
	"fmt"
	"strings"
)

// The tour's content is fictitious, and as long as real content gets.
const (
	longFolder = "Radiología y urgencias del Hospital Universitario 2026"
	longCoder  = "María del Carmen Fernández-Villaverde"
	longID     = "HUV-2022-0000481516-DISCHARGE-SUMMARY-0002"
	longReason = "The consultant has been asked whether the kidney injury was present on admission, and which organism caused the pneumonia"

	discharge = `DISCHARGE SUMMARY
Diagnoses: Acute on chronic systolic heart failure. Hypertension. Type 2 diabetes mellitus with diabetic chronic kidney disease. Acute kidney injury. Atrial fibrillation. Community-acquired pneumonia. COPD with acute exacerbation. Hyperlipidemia. Hypothyroidism.
Course: Admitted with a week of breathlessness, cough and ankle swelling. No chest pain. CT showed no pulmonary embolism. Possible urinary tract infection. She improved with diuretics and antibiotics.
Also: Displaced fracture of the distal end of the right radius after a fall on the ward.
Family history: Her mother had breast cancer.`
	spanish = "Mujer de 67 años con hipertensión arterial y diabetes mellitus tipo 2, que acude por disnea y fiebre. La radiografía muestra una neumonía en el lóbulo inferior derecho. No presenta dolor torácico."
	russian = "Жалобы на боли в поясничном отделе позвоночника с иррадиацией в левую ногу, усиливающиеся при движении. Повышение артериального давления до 160/100."

	pathology = `Invasive ductal carcinoma of the upper outer quadrant of the left breast, poorly differentiated, with metastases in the axillary lymph nodes and the liver.
Moderately differentiated mucinous adenocarcinoma of the sigmoid colon.`

	certificates = `id,date,sex,age,Ia,Ib,Ic,II
2026-DC-0000481516,2026-01-04,female,81,Acute respiratory failure (2 days),Aspiration pneumonia and sepsis (1 week),Carcinoma of the upper lobe of the right lung (3 years),"Asthma, type 2 diabetes mellitus, hypertension"
D2,2026-01-05,male,77,Stroke,,,Asthma
D3,2026-02-01,male,69,Carcinoma of stomach,,,
D4,2026-02-02,female,90,Zorbic crisis,,,
D5,2026-03-11,male,58,Acute myocardial infarction,,,
D6,2026-03-12,female,73,Carcinoma of pancreas,,,
`
)

// awkwardReports are open reports to stand beside the sample's, and final ones that deserve a second look.
func awkwardReports() string {
	type row struct {
		ID      string   `json:"id"`
		Text    string   `json:"text"`
		Date    string   `json:"date"`
		Patient string   `json:"patient"`
		Sex     string   `json:"sex"`
		Age     int      `json:"age"`
		Codes   []string `json:"codes,omitempty"`
		Coder   string   `json:"coder,omitempty"`
	}
	const patient = "NHC-0048151623-42"
	many := strings.Fields("I13.0 I50.23 E11.22 N17.9 I48.91 J18.9 J44.1 E78.5 E03.9 S52.501A")
	var file strings.Builder
	for _, r := range []row{
		{longID, discharge, "2022-09-20", patient, "female", 84, nil, ""},
		{"ES-2022-000117", spanish, "2022-09-20", patient, "female", 67, nil, ""},
		{"История-болезни-4815", russian, "2030-02-03", "Пациент-0042", "male", 58, nil, ""},
		{"PATH-22-04815", pathology, "2022-09-21", "", "female", 61, nil, ""},
		{"HUV-2022-0000271828-DISCHARGE-SUMMARY-0001", discharge, "2022-03-02", patient, "female", 84, many, longCoder},
		{"HUV-2022-0000314159-DISCHARGE-SUMMARY-0001", discharge + " Seen again.", "2022-04-11", patient, "female", 84, []string{"K35.80"}, "Анастасия Преображенская"},
	} {
		line, _ := json.Marshal(r)
		fmt.Fprintf(&file, "%s\n", line)
	}
	return file.String()
}

// untidyTable has rows that are imported, refused, remarked on and, once longID is worked on, in conflict.
func untidyTable() string {
	table := "id,fecha,paciente,texto,codes,Servicio peticionario del hospital\n"
	for i := range 12 {
		codes := []string{"", "J18.9 I10 E11.9", "540.9", "J18"}[i%4]
		table += fmt.Sprintf("URG-2022-00004815%02d,2022-09-%d,NHC-00481516%02d,%q,%s,Urgencias\n", i, 13+i, i, fmt.Sprint([]string{spanish, russian}[i%2], " ", i), codes)
	}
	return table + longID + ",2022-09-20,NHC-0048151623-42,\"" + strings.Replace(discharge, "a week", "ten days", 1) + "\",I50.23 N17.9 J18.9,Cardiología\n"
}
