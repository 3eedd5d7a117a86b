package gui

import (
	"fyne.io/fyne/v2"

	"icdesk/internal/codebook"
	"icdesk/internal/workspace"
)

// Each leg has a window of its own. A new screen or dialog gets a stop in one of them.
var tourLegs = []struct {
	name string
	walk func(*tour)
}{
	{"front", func(s *tour) { s.frontPages(); s.newVault(); s.emptyWorkspace(); s.plainBoxes(); s.security() }},
	{"reports", func(s *tour) {
		s.coding()
		s.closing()
		s.tumours()
		s.subscreens()
		s.evaluation()
		s.settings()
	}},
	{"files", func(s *tour) { s.imports(); s.exports(); s.codeBook() }},
	{"certificates", (*tour).certificates},
	{"triage", (*tour).triage},
	{"sample", (*tour).sample},
}

func (s *tour) certificates() {
	s.enterNew(workspace.Settings{Profile: workspace.CertificateProfile, Classification: codebook.ICD10})
	s.run("Mortality statistics")
	s.at("mortality-empty", "All causes")
	s.tap("Desk")
	s.take("deaths.csv", certificates)
	s.goTo("2026-DC-0000481516")
	s.at("certificate", "Step 1")
	s.run("Underlying cause…")
	s.glance("certificate-cause", "C34.")
	s.run("Confirm the certificate")
	s.at("certificate-confirmed", "All confirmed")
	s.run(finaliseCommand)
	s.on("D2")
	s.run("Batch coding…")
	s.at("batch", "Least confidence")
	s.fill("60")
	s.glance("batch-result", "Batch coding finished")
	s.goTo("D3")
	s.at("certificate-machine", "Machine only, not confirmed")
	s.run("New report")
	s.at("certificate-blank", "No lines yet")
	s.run("Mortality statistics")
	s.at("mortality", "Malignant neoplasm of stomach")
}

func (s *tour) triage() {
	s.enterNew(workspace.Settings{Profile: workspace.TriageProfile, Classification: codebook.None})
	s.desk.offerEdition()
	s.at("triage-offer", "presenting complaints")
	s.fill(s.save("complaints.csv", complaints))
	s.glance("triage-list-imported", "8 labels")
	s.take("notes.jsonl", `{"id":"ED-1","text":"Vomited twice, dyspnoea. ?seizure. No headache. Cut to hand.","age":34}
{"id":"ED-0","text":"Dyspnoea and vomiting since last night.","codes":["Shortness of breath in adults","Diarrhoea and vomiting"]}`)
	s.goTo("ED-1")
	s.press(fyne.KeyReturn)
	s.at("triage", "Accepted")
	s.run("Add a code…")
	s.glance("triage-picker", "Palpitations")
	s.run("Similar reports")
	s.press(fyne.KeyReturn)
	s.at("triage-compare", "Side by side")
	s.run(bookCommand)
	s.at("triage-book", "Palpitations")
}

func (s *tour) sample() {
	s.openSample()
	s.on("S-2001")
	s.at("sample", "fictitious")
	s.run("Import reports…")
	s.glance("sample-import", "a workspace of their own")
}
