package report

import "time"

// Status is a report's place in the working day.
type Status string

// The statuses. Final reports are the history; the others are the queue.
const (
	New        Status = "new"
	InProgress Status = "in-progress"
	Held       Status = "held"
	Final      Status = "final"
	// MachineOnly is a death certificate that batch coding took out of the queue. It is no history.
	MachineOnly Status = "machine-only"
)

// Statuses lists every status, in the order of the work.
var Statuses = []Status{New, InProgress, Held, Final, MachineOnly}

// Sex is the patient's sex as the report gives it; empty when it does not.
type Sex string

// The sexes that coding rules tell apart.
const (
	Female Sex = "female"
	Male   Sex = "male"
)

// Date is a calendar day as YYYY-MM-DD, so that dates compare as strings; empty when unknown.
type Date string

// DateOf returns the day of t in t's own time zone.
func DateOf(t time.Time) Date { return Date(t.Format(time.DateOnly)) }

// CareSetting decides which guidelines apply to an uncertain diagnosis.
type CareSetting string

// The care settings.
const (
	Outpatient     CareSetting = "outpatient"
	Inpatient      CareSetting = "inpatient"
	CancerRegistry CareSetting = "cancer-registry"
)

// CareSettings lists every care setting, the default first.
var CareSettings = []CareSetting{Outpatient, Inpatient, CancerRegistry}

// Triage is the setting of presenting complaints, and not one to choose. No guideline applies there:
// what is only suspected is why the patient came.
const Triage CareSetting = "triage"

// Lead is what the setting's guidelines call the first of a report's codes.
func (s CareSetting) Lead() string {
	if s == Inpatient {
		return "principal"
	}
	return "first-listed"
}
