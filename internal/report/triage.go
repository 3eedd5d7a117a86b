package report

// Triage is the setting of presenting complaints, and not one to choose. No guideline applies there:
// what is only suspected is why the patient came.
const Triage CareSetting = "triage"
