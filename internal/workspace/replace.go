package workspace

import (
	"slices"

	"icdesk/internal/report"
)

// Replace puts a code in the place of another on a report, with the other's evidence. It is one decision to undo.
func (w *Workspace) Replace(key report.Key, old, code report.Code) (report.Report, error) {
	entry := w.entry(Accepted)
	entry.Code, entry.Note = code, "in place of "+string(old)
	return w.change(key, entry, func(r *report.Report) error {
		if old == code {
			return nil
		}
		place, had := slices.Index(r.Codes, old), slices.Contains(r.Codes, code)
		var words []report.Evidence
		for _, e := range r.Evidence {
			if e.Code == old {
				e.Code = code
				words = append(words, e)
			}
		}
		r.Decide(report.Decision{Code: old, Verdict: report.Rejected, Coder: entry.Coder, Time: entry.Time}, nil)
		if !had {
			r.Decide(report.Decision{Code: code, Verdict: report.Added, Coder: entry.Coder, Time: entry.Time}, words)
		}
		if !had && place >= 0 {
			r.Codes = slices.Insert(slices.DeleteFunc(r.Codes, func(c report.Code) bool { return c == code }), place, code)
		}
		r.Edition = w.Book(*r).Name
		return w.work(r)
	})
}
