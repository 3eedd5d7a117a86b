// Package report holds the plain types that every layer shares.
package report

import (
	"slices"
	"time"
)

// MaxTextBytes is the longest report that ICDesk takes.
const MaxTextBytes = 5 << 20

// Key numbers a report within one workspace, from 1, in order of arrival. Zero means "not stored".
type Key uint32

// Code is a code in its canonical form, such as K35.80, or a label of the workspace's own.
type Code string

// Report is one document to code, with the work done on it so far.
type Report struct {
	Key     Key    `json:"-"`
	ID      string `json:"id"`
	Text    string `json:"-"`
	Date    Date   `json:"date,omitempty"`
	Patient string `json:"patient,omitempty"`
	Sex     Sex    `json:"sex,omitempty"`
	Age     *int   `json:"age,omitempty"` // whole years; nil when unknown
	// Fictitious marks the sample's reports, which never enter a real workspace.
	Fictitious bool `json:"fictitious,omitempty"`
	// Imported fingerprints the row that the report came from, so that the same row is known again after edits.
	Imported uint64 `json:"imported,omitempty"`
	// Rivals are files' versions of the report that differ from a coder's work, and wait for someone to choose.
	Rivals []Rival `json:"rivals,omitempty"`
	Coding
}

// Rival is a file's version of a stored report.
type Rival struct {
	File   string `json:"file"`
	Text   string `json:"text"` // the Report's, which its JSON leaves out
	Report Report `json:"report"`
}

// Coding is the part of a report that a coder's actions change, and that undo restores.
type Coding struct {
	Status    Status      `json:"status"`
	Coder     string      `json:"coder,omitempty"`
	HoldNote  string      `json:"hold_note,omitempty"` // what a held report waits for
	Setting   CareSetting `json:"setting,omitempty"`   // empty means the workspace's
	Edition   string      `json:"edition,omitempty"`   // the edition that the codes were taken from
	Codes     []Code      `json:"codes,omitempty"`     // in the coder's order
	Evidence  []Evidence  `json:"evidence,omitempty"`
	Decisions []Decision  `json:"decisions,omitempty"` // at most one per code
	// Underlying is a death certificate's underlying cause. It is one of the Codes, or empty until it is chosen.
	Underlying Code `json:"underlying,omitempty"`
	// Machine is set only while the status is MachineOnly. It is none of the Codes, and teaches nothing.
	Machine MachineCause `json:"machine,omitzero"`
	Tumours []Tumour     `json:"tumours,omitempty"`
}

// MachineCause is an underlying cause that batch coding gave, and that no coder has seen.
type MachineCause struct {
	Code    Code `json:"code"`
	Percent int  `json:"percent"`
}

// Verdict is what a coder decided about a code.
type Verdict string

// The verdicts. Added is for a code that was not among the suggestions.
const (
	Accepted Verdict = "accepted"
	Added    Verdict = "added"
	Rejected Verdict = "rejected"
)

// Decision is a coder's latest verdict on one code of one report.
type Decision struct {
	Code    Code      `json:"code"`
	Verdict Verdict   `json:"verdict"`
	Coder   string    `json:"coder,omitempty"`
	Time    time.Time `json:"time,omitzero"`
}

// Clone returns a copy that can be changed without touching c.
func (c Coding) Clone() Coding {
	c.Codes = slices.Clone(c.Codes)
	c.Decisions, c.Tumours = slices.Clone(c.Decisions), slices.Clone(c.Tumours)
	c.Evidence = slices.Clone(c.Evidence)
	for i := range c.Evidence {
		c.Evidence[i].Parts = slices.Clone(c.Evidence[i].Parts)
	}
	return c
}

// Decide records a decision in place of any earlier one on its code.
// The words are kept as evidence unless the code is rejected.
func (c *Coding) Decide(d Decision, words []Evidence) {
	c.Decisions = slices.DeleteFunc(c.Decisions, func(old Decision) bool { return old.Code == d.Code })
	c.Decisions = append(c.Decisions, d)
	if d.Verdict == Rejected {
		if c.Underlying == d.Code {
			c.Underlying = ""
		}
		c.Codes = slices.DeleteFunc(c.Codes, func(code Code) bool { return code == d.Code })
		c.Evidence = slices.DeleteFunc(c.Evidence, func(e Evidence) bool { return e.Code == d.Code })
		c.Tumours = slices.DeleteFunc(c.Tumours, func(t Tumour) bool { return t.Code == d.Code })
		return
	}
	if !slices.Contains(c.Codes, d.Code) {
		c.Codes = append(c.Codes, d.Code)
	}
	c.Evidence = append(c.Evidence, words...)
}

// WordsChanged reports whether an edit has touched words that a code rests on.
func (c Coding) WordsChanged(code Code) bool {
	return slices.ContainsFunc(c.Evidence, func(e Evidence) bool { return e.Code == code && e.Changed })
}

// Rejected lists the codes that a coder turned down for this report.
func (c Coding) Rejected() []Code {
	var codes []Code
	for _, d := range c.Decisions {
		if d.Verdict == Rejected {
			codes = append(codes, d.Code)
		}
	}
	return codes
}

// Summary is what a list shows of a report. All of a workspace's summaries fit in memory.
type Summary struct {
	Key     Key
	ID      string
	Status  Status
	Date    Date
	Patient string
	Coder   string
}

// Summary returns the report's line in a list.
func (r Report) Summary() Summary {
	return Summary{Key: r.Key, ID: r.ID, Status: r.Status, Date: r.Date, Patient: r.Patient, Coder: r.Coder}
}
