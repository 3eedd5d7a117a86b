package workspace

import (
	"cmp"
	"fmt"
	"slices"

	"icdesk/classifier/oncology"
	"icdesk/internal/report"
	"icdesk/store"
)

// ConfirmTumour records a tumour in place of one that is read or confirmed; with no such one, it adds it.
// Its ICD-10 code takes the place of the former. All that is one decision to undo.
func (w *Workspace) ConfirmTumour(key report.Key, former, typed report.ICDO) (report.Report, error) {
	seen, tumours, err := w.Tumours(key)
	if err != nil {
		return seen, err
	}
	facts, err := oncology.ParseICDO(typed)
	if err != nil {
		return seen, err
	}
	var old Tumour
	if at := slices.IndexFunc(tumours, func(t Tumour) bool { return t.ICDO == cmp.Or(former, facts) }); at >= 0 {
		old = tumours[at]
	} else if former != (report.ICDO{}) {
		return seen, fmt.Errorf("%s no longer has the tumour %s; look at its tumours again", seen.ID, former)
	}
	entry := w.entry(TumourConfirmed)
	next := report.Tumour{ICDO: facts, Code: old.Code, Coder: entry.Coder, Time: entry.Time}
	if facts != old.ICDO {
		next.Code = w.TumourCode(seen, facts)
	}
	if read := cmp.Or(old.Reading.ICDO, old.Corrected); read != facts {
		next.Corrected = read
	}
	entry.Code = next.Code
	return w.change(key, entry, func(r *report.Report) error {
		place := func(o report.ICDO) int {
			return slices.IndexFunc(r.Tumours, func(t report.Tumour) bool { return t.ICDO == o })
		}
		switch at := place(old.ICDO); {
		case r.Text != seen.Text:
			return fmt.Errorf("the text of %s has changed; look at its tumours again", r.ID)
		case at >= 0 && facts == old.ICDO:
			return nil
		case place(facts) >= 0:
			return fmt.Errorf("%s has the tumour %s already", r.ID, facts)
		case at >= 0:
			r.Tumours[at] = next
		default:
			r.Tumours = append(r.Tumours, next)
		}
		if next.Code != "" {
			followTumour(r, entry, old, next.Code, tumours)
			r.Edition = w.Book(*r).Name
		}
		return w.work(r)
	})
}

// followTumour puts a tumour's code on the report, and turns down those that it had, unless another tumour has them.
func followTumour(r *report.Report, entry store.Entry, old Tumour, code report.Code, all []Tumour) {
	verdict := report.Added
	if code == old.Reading.Code {
		verdict = report.Accepted
	}
	if !slices.Contains(r.Codes, code) {
		if place := slices.Index(r.Codes, old.Suggested); place >= 0 {
			r.Codes = slices.Insert(r.Codes, place, code)
		}
		words := report.Coding{Evidence: old.Reading.Evidence}.Clone().Evidence
		for i := range words {
			words[i].Code = code
		}
		r.Decide(decision(entry, code, verdict), words)
	}
	for _, former := range slices.Compact([]report.Code{old.Code, old.Suggested}) {
		if former != "" && former != code && !slices.ContainsFunc(all, func(t Tumour) bool { return t.ICDO != old.ICDO && t.Code == former }) {
			r.Decide(decision(entry, former, report.Rejected), nil)
		}
	}
}

// RemoveTumour takes a confirmed tumour off a report, with its code unless another has that too.
func (w *Workspace) RemoveTumour(key report.Key, which report.ICDO) (report.Report, error) {
	entry := w.entry(TumourRemoved)
	return w.change(key, entry, func(r *report.Report) error {
		at := slices.IndexFunc(r.Tumours, func(t report.Tumour) bool { return t.ICDO == which })
		if at < 0 {
			return fmt.Errorf("the tumour %s is not confirmed on %s, so it is neither stored nor exported", which, r.ID)
		}
		code := r.Tumours[at].Code
		r.Tumours = slices.Delete(r.Tumours, at, at+1)
		if code != "" && !slices.ContainsFunc(r.Tumours, func(t report.Tumour) bool { return t.Code == code }) {
			r.Decide(decision(entry, code, report.Rejected), nil)
		}
		return w.work(r)
	})
}
