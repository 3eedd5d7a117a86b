package exchange

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/report"
	"icdesk/internal/table"
)

// record is a report as files hold it. Every reader fills one, so all formats pass the same checks.
type record struct {
	ID         scalar           `json:"id"`
	Text       string           `json:"text,omitempty"`
	Codes      codeList         `json:"codes"`
	Underlying scalar           `json:"underlying,omitempty"`
	Date       scalar           `json:"date,omitempty"`
	Patient    scalar           `json:"patient,omitempty"`
	Sex        scalar           `json:"sex,omitempty"`
	Age        ageScalar        `json:"age,omitempty"`
	Status     scalar           `json:"status,omitempty"`
	Coder      scalar           `json:"coder,omitempty"`
	Edition    scalar           `json:"edition,omitempty"`
	Setting    scalar           `json:"setting,omitempty"`
	HoldNote   scalar           `json:"hold_note,omitempty"`
	Fictitious bool             `json:"fictitious,omitempty"`
	Evidence   []evidenceRecord `json:"evidence,omitempty"`
	Decisions  []decisionRecord `json:"decisions,omitempty"`
	Tumours    []tumourRecord   `json:"tumours,omitempty"`

	MachineCause   scalar `json:"machine_only_cause,omitempty"`
	MachinePercent scalar `json:"machine_only_percent,omitempty"`
}

type decisionRecord struct {
	report.Decision
	Time moment `json:"time,omitzero"`
}

var (
	errNoText   = errors.New("it has no report text")
	errLongText = fmt.Errorf("its text is longer than %d MB, the limit for one report", report.MaxTextBytes>>20)
)

func newRecord(r report.Report, o WriteOptions) record {
	rec := record{
		ID: scalar(r.ID), Codes: codeList{listed: r.Codes}, Date: scalar(r.Date), Patient: scalar(r.Patient),
		Sex: scalar(r.Sex), Status: scalar(r.Status), Coder: scalar(r.Coder), Edition: scalar(r.Edition),
		Setting: scalar(r.Setting), HoldNote: scalar(r.HoldNote), Fictitious: r.Fictitious,
		Underlying: scalar(r.Underlying), Tumours: tumourRecords(r.Tumours), Evidence: evidenceRecords(r),
	}
	for _, d := range r.Decisions {
		rec.Decisions = append(rec.Decisions, decisionRecord{d, moment{d.Time}})
	}
	if r.Machine.Code != "" {
		rec.MachineCause, rec.MachinePercent = scalar(r.Machine.Code), scalar(fmt.Sprint(r.Machine.Percent))
	}
	if !o.WithoutText {
		rec.Text = r.Text
	}
	if r.Age != nil {
		rec.Age = ageScalar(fmt.Sprint(*r.Age))
	}
	return rec
}

// report checks the record. On an error it returns as much as identifies the report.
func (rec record) report(o Options, sexes sexLetters) (r report.Report, err error) {
	// What a workspace keeps in memory is copied, or it would hold on to the whole row that it is part of.
	r = report.Report{
		ID: strings.Clone(rec.ID.trimmed()), Text: rec.Text, Patient: rec.Patient.value(),
		Sex: sexes.parse(rec.Sex.value()), Fictitious: rec.Fictitious,
	}
	switch {
	case len(r.Text) > report.MaxTextBytes:
		return report.Report{ID: r.ID}, errLongText
	case scalar(r.Text).trimmed() == "":
		return r, errNoText
	}
	if r.Date, err = parseDate(rec.Date.value(), o.DateOrder); err != nil {
		return r, err
	}
	if r.Age, err = parseAge(scalar(rec.Age).value()); err != nil {
		return r, err
	}
	r.Coder, r.Edition = strings.Clone(rec.Coder.trimmed()), rec.Edition.trimmed()
	r.Setting, r.HoldNote = parseSetting(rec.Setting.value()), rec.HoldNote.trimmed()
	if o.IgnoreCodes {
		return r, nil
	}
	if r.Status, err = parseStatus(rec.Status.value()); err != nil {
		return r, err
	}
	if r.Codes, err = rec.Codes.parse(o); err != nil {
		return r, err
	}
	if written := rec.Underlying.value(); written != "" {
		if r.Underlying, err = o.parseCode(written); err != nil {
			return r, fmt.Errorf("underlying cause: %w", err)
		}
		if !slices.Contains(r.Codes, r.Underlying) {
			r.Codes = slices.Insert(r.Codes, 0, r.Underlying)
		}
	}
	if r.Evidence, err = rec.evidence(r.Codes, o); err != nil {
		return r, err
	}
	if r.Tumours, err = rec.tumours(r.Codes, o); err != nil {
		return r, err
	}
	if r.Machine, err = rec.machineCause(o); err != nil {
		return r, err
	}
	r.Decisions, err = rec.decisions(r.Codes, o)
	return r, err
}

// decisions keeps the last decision on each code, unless it accepts a code that was taken off the report.
func (rec record) decisions(codes []report.Code, o Options) ([]report.Decision, error) {
	var all []report.Decision
	for _, given := range rec.Decisions {
		d := given.Decision
		d.Time = given.Time.Time
		var err error
		if d.Code, err = o.parseCode(string(d.Code)); err != nil {
			return nil, fmt.Errorf("decisions: %w", err)
		}
		if !slices.Contains([]report.Verdict{report.Accepted, report.Added, report.Rejected}, d.Verdict) {
			return nil, fmt.Errorf("%s is not a verdict; use accepted, added or rejected", quote(string(d.Verdict)))
		}
		all = slices.DeleteFunc(all, func(old report.Decision) bool { return old.Code == d.Code })
		if d.Verdict == report.Rejected || slices.Contains(codes, d.Code) {
			all = append(all, d)
		}
	}
	for _, d := range all {
		if d.Verdict == report.Rejected && slices.Contains(codes, d.Code) {
			return nil, fmt.Errorf("%s is both among the codes and rejected; take it out of one or the other", d.Code)
		}
	}
	return all, nil
}

func parseStatus(written string) (report.Status, error) {
	if written == "" {
		return "", nil
	}
	for _, status := range report.Statuses {
		if written == string(status) || table.Fold(written) == table.Fold(string(status)) {
			return status, nil
		}
	}
	return "", fmt.Errorf("%s is not a status; use new, in-progress, held, final or machine-only", quote(written))
}

// parseSetting leaves the setting to the workspace unless it is one of ICDesk's: other systems have settings of their own.
func parseSetting(written string) report.CareSetting {
	for _, setting := range report.CareSettings {
		if written != "" && table.Fold(written) == table.Fold(string(setting)) {
			return setting
		}
	}
	return ""
}

// quote shortens a value for a message, since a cell in the wrong column may be a whole report.
func quote(value string) string { return fmt.Sprintf("%.40q", value) }
