package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/store"
)

func notOnReport(r *report.Report, code report.Code) error {
	return fmt.Errorf("%s is not among the codes of %s", code, r.ID)
}

// Replace puts a code in the place of another on a report, with the other's evidence. It is one decision to undo.
func (w *Workspace) Replace(key report.Key, old, code report.Code) (report.Report, error) {
	entry := w.entry(Replaced)
	entry.Code = old
	return w.change(key, entry, func(r *report.Report) error {
		if err := w.swap(r, entry, old, code); err != nil || old == code {
			return err
		}
		return w.work(r)
	})
}

// Correct replaces a wrong code of a final report, which stays final. An empty code only removes the old one.
func (w *Workspace) Correct(key report.Key, old, code report.Code, reason string) (report.Report, error) {
	entry := w.entry(Corrected)
	if entry.Code, entry.Note = old, strings.TrimSpace(reason); entry.Note == "" {
		return report.Report{}, errors.New("correcting a final report needs a reason")
	}
	return w.change(key, entry, func(r *report.Report) error {
		if r.Status != report.Final {
			return fmt.Errorf("%s is not final; change its codes as usual", r.ID)
		}
		if err := w.swap(r, entry, old, code); err != nil {
			return err
		}
		for _, fault := range w.Check(*r).Errors() {
			if slices.Contains(fault.Codes, code) {
				return fmt.Errorf("%s Choose another code, or reopen %s to override the check", fault.Message, r.ID)
			}
		}
		return nil
	})
}

func (w *Workspace) swap(r *report.Report, entry store.Entry, old, code report.Code) error {
	place := slices.Index(r.Codes, old)
	if place < 0 {
		return notOnReport(r, old)
	}
	if old == code {
		return nil
	}
	var words []report.Evidence
	for _, e := range r.Evidence {
		if e.Code == old {
			e.Code = code
			words = append(words, e)
		}
	}
	for i, t := range r.Tumours {
		if t.Code == old && code != "" {
			r.Tumours[i].Code = code
		}
	}
	underlying := r.Underlying == old
	r.Decide(decision(entry, old, report.Rejected), nil)
	if code != "" && !slices.Contains(r.Codes, code) {
		r.Codes = slices.Insert(r.Codes, place, code)
		r.Decide(decision(entry, code, report.Added), words)
	}
	if underlying {
		if code == "" && r.Status == report.Final {
			return fmt.Errorf("%s is the underlying cause of %s, so another code must take its place", old, r.ID)
		}
		r.Underlying = code
	}
	r.Edition = w.Book(*r).Name
	return nil
}

// Alternatives lists complete codes that could take a code's place: its subdivisions, its siblings, then the rest of its category.
func Alternatives(book *codebook.Book, code report.Code, limit int) []codebook.Entry {
	if book.Classification == codebook.None {
		return nil
	}
	var near []codebook.Entry
	// By ever shorter starts of the code, since a book of titles alone has no entries for the levels between.
	for start := code; len(start) >= len(codebook.Category(code)) && start != ""; start = start[:len(start)-1] {
		near = slices.Concat(near, book.Below(start))
	}
	var found []codebook.Entry
	listed := map[report.Code]bool{code: true}
	for _, entry := range near {
		if entry.Billable && !listed[entry.Code] && len(found) < limit {
			listed[entry.Code], found = true, append(found, entry)
		}
	}
	return found
}
