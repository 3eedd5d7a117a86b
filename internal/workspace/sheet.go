package workspace

import (
	"cmp"
	"fmt"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/mortality"
	"icdesk/internal/report"
	"icdesk/store"
)

// BlankCertificate is the text of a new certificate: the lines of the international form.
const BlankCertificate = "Ia) \nIb) \nIc) \nId) \nII) "

// LineCode is one code of one condition on a certificate. A confirmed one is stored as the code, with the condition's words as its evidence.
type LineCode struct {
	Label           string // of the line
	Words, Interval report.Span
	Code            report.Code // empty when the words have none
	Confirmed       bool
	Percent         int  // of ICDesk's first reading of the words; else 0
	Selected        bool // ICDesk's steps end at these words
}

// Sheet is a certificate as a coder sees it: what is confirmed, and ICDesk's reading of the rest.
type Sheet struct {
	Text       string
	Lines      []LineCode
	Underlying report.Code
	Confirmed  bool // the underlying cause is
}

// Settled reports whether nothing is left to confirm.
func (s Sheet) Settled() bool {
	return (s.Confirmed || s.Underlying == "") && !slices.ContainsFunc(s.Lines, func(l LineCode) bool { return l.Code != "" && !l.Confirmed })
}

// SheetOf lays a certificate's decisions over ICDesk's reading of the same text.
func SheetOf(r report.Report, c *mortality.Certificate) Sheet {
	s := Sheet{Text: r.Text, Underlying: r.Underlying, Confirmed: r.Underlying != ""}
	if c == nil {
		return s
	}
	if !s.Confirmed && len(c.Lines) > 0 && !slices.Contains(r.Rejected(), c.Underlying) {
		s.Underlying = c.Underlying
	}
	for i, line := range c.Lines {
		for j, x := range line.Conditions {
			for _, l := range codesOf(r, x, c.Underlying) {
				l.Label, l.Words, l.Interval, l.Selected = line.Label(), x.Span, x.Interval, c.Selected == mortality.Place{Line: i, Condition: j}
				s.Lines = append(s.Lines, l)
			}
		}
	}
	return s
}

func codesOf(r report.Report, x mortality.Condition, selected report.Code) []LineCode {
	var given []report.Code
	for _, e := range r.Evidence {
		if restsOn(e, x.Span) && !slices.Contains(given, e.Code) {
			given = append(given, e.Code)
		}
	}
	read := slices.Concat([]report.Code{x.Code}, x.Also)
	if !slices.Contains(given, x.Code) && slices.ContainsFunc(given, func(code report.Code) bool { return code != selected && !slices.Contains(read, code) }) {
		read = x.Also // the coder has read the words otherwise
	}
	var codes []LineCode
	for _, code := range slices.Concat(read, given) {
		if code == "" || slices.Contains(r.Rejected(), code) || slices.ContainsFunc(codes, func(l LineCode) bool { return l.Code == code }) {
			continue
		}
		l := LineCode{Code: code, Confirmed: slices.Contains(given, code) || r.Status == report.Final && slices.Contains(r.Codes, code)}
		if code == x.Code {
			l.Percent = max(1, classifier.Suggestion{Probability: x.Probability}.Percent())
		}
		codes = append(codes, l)
	}
	if len(codes) == 0 {
		return []LineCode{{}}
	}
	return codes
}

func restsOn(e report.Evidence, words report.Span) bool {
	return !e.Changed && slices.ContainsFunc(e.Parts, words.Overlaps)
}

// onSheet is change for a decision that was taken on a sheet, whose spans must still hold.
func (w *Workspace) onSheet(key report.Key, s Sheet, entry store.Entry, edit func(*report.Report) error) (report.Report, error) {
	return w.change(key, entry, func(r *report.Report) error {
		switch {
		case !w.HoldsCertificates():
			return fmt.Errorf("only a workspace with the profile %s has certificates", CertificateProfile)
		case r.Text != s.Text:
			return fmt.Errorf("the text of %s has changed; look at its lines again", r.ID)
		}
		if err := edit(r); err != nil {
			return err
		}
		r.Edition = w.Book(*r).Name
		return w.work(r)
	})
}

// assign gives words a code, in place of the evidence of that code which an edit has changed.
func assign(r *report.Report, d report.Decision, words report.Span) {
	if !slices.Contains(r.Codes, d.Code) || !slices.ContainsFunc(r.Decisions, func(old report.Decision) bool { return old.Code == d.Code }) {
		r.Decide(d, nil)
	}
	if words.End == 0 || slices.ContainsFunc(r.Evidence, func(e report.Evidence) bool { return e.Code == d.Code && restsOn(e, words) }) {
		return
	}
	r.Evidence = slices.DeleteFunc(r.Evidence, func(e report.Evidence) bool { return e.Code == d.Code && e.Changed })
	r.Evidence = append(r.Evidence, report.Evidence{Code: d.Code, Parts: []report.Span{words}})
}

// ConfirmSheet accepts the codes and the underlying cause that a sheet shows, as one decision to undo.
// What was rejected or chosen since the sheet was made stays so.
func (w *Workspace) ConfirmSheet(key report.Key, s Sheet) (report.Report, error) {
	entry := w.entry(SheetConfirmed)
	return w.onSheet(key, s, entry, func(r *report.Report) error {
		open := func(code report.Code) bool { return code != "" && !slices.Contains(r.Rejected(), code) }
		if r.Underlying == "" && open(s.Underlying) {
			if err := w.RefusesAsCause(*r, s.Underlying); err != nil {
				return err
			}
			assign(r, decision(entry, s.Underlying, report.Accepted), report.Span{})
			r.Underlying = s.Underlying
		}
		for _, l := range s.Lines {
			if open(l.Code) {
				assign(r, decision(entry, l.Code, report.Accepted), l.Words)
			}
		}
		return nil
	})
}

// CodeLine changes one of a sheet's line codes, or with an empty code takes it away. A confirmed underlying cause that was that
// code follows; any other is selected anew.
func (w *Workspace) CodeLine(key report.Key, s Sheet, line int, code report.Code) (report.Report, error) {
	old, entry := s.Lines[line], w.entry(LineCoded)
	entry.Code = cmp.Or(code, old.Code)
	elsewhere := slices.ContainsFunc(s.Lines, func(l LineCode) bool { return l.Code == old.Code && l.Words != old.Words })
	return w.onSheet(key, s, entry, func(r *report.Report) error {
		follows, verdict := old.Code != "" && old.Code == r.Underlying && (!elsewhere || old.Selected), report.Accepted
		if old.Code != code {
			verdict = report.Added
			r.Evidence = slices.DeleteFunc(r.Evidence, func(e report.Evidence) bool { return e.Code == old.Code && restsOn(e, old.Words) })
			if old.Code != "" && (!elsewhere || code == "") {
				r.Decide(decision(entry, old.Code, report.Rejected), nil)
			}
		}
		if code == "" {
			return nil
		}
		if assign(r, decision(entry, code, verdict), old.Words); follows && w.RefusesAsCause(*r, code) == nil {
			r.Underlying = code
		}
		return nil
	})
}

// SelectLine makes a line's code the underlying cause, and confirms it for those words.
func (w *Workspace) SelectLine(key report.Key, s Sheet, line int) (report.Report, error) {
	l, entry := s.Lines[line], w.entry(CauseChosen)
	entry.Code = l.Code
	return w.onSheet(key, s, entry, func(r *report.Report) error {
		if l.Code == "" {
			return fmt.Errorf("give line %s a code first", l.Label)
		}
		assign(r, decision(entry, l.Code, report.Accepted), l.Words)
		r.Underlying = l.Code
		return w.RefusesAsCause(*r, l.Code)
	})
}
