package workspace

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"icdesk/classifier"
	"icdesk/internal/report"
	"icdesk/store"
)

// offeredDepth is how far down the ranking a code still counts as suggested rather than added by hand.
const offeredDepth = 10

// ruling is a verdict on a code, and the words behind it.
type ruling struct {
	report.Decision
	words      []report.Evidence
	underlying bool // it is what ICDesk selects as a certificate's underlying cause
}

// acceptances tells for each code, in the order to list them, whether it was suggested for a stored report, and on which words.
func (w *Workspace) acceptances(key report.Key, codes ...report.Code) (seen report.Report, rulings []ruling, err error) {
	if seen, err = w.Report(key); err != nil {
		return seen, nil, err
	}
	selected, err := w.selectedCause(seen)
	if err != nil {
		return seen, nil, err
	}
	seen.Decisions = nil // a code that was rejected before was still a suggestion
	advice, err := w.Suggest(seen, classifier.Options{})
	for _, code := range w.sequence(seen, advice, codes) {
		next := ruling{Decision: report.Decision{Code: code, Verdict: report.Added}, underlying: code == selected}
		for rank, s := range advice.Suggestions {
			if s.Code == code {
				next.words = s.Evidence
				if s.Proposed || rank < offeredDepth {
					next.Verdict = report.Accepted
				}
			}
		}
		for _, s := range advice.Suppressed {
			if s.Code == code && next.words == nil {
				next.words = s.Evidence
			}
		}
		rulings = append(rulings, next)
	}
	return seen, rulings, err
}

// Accept puts a code on a report, with the words that support it as its evidence.
func (w *Workspace) Accept(key report.Key, code report.Code) (report.Report, error) {
	return w.accept(key, code)
}

// AcceptAll is Accept for several proposals, as one decision to undo. One that was rejected meanwhile stays so.
// They follow the codes that the report has, the likely principal one leading.
func (w *Workspace) AcceptAll(key report.Key, codes []report.Code) (report.Report, error) {
	r, err := w.Report(key)
	if err != nil {
		return r, err
	}
	return w.accept(key, slices.DeleteFunc(slices.Clone(codes), func(code report.Code) bool { return slices.Contains(r.Rejected(), code) })...)
}

func (w *Workspace) accept(key report.Key, codes ...report.Code) (report.Report, error) {
	seen, rulings, err := w.acceptances(key, codes...)
	if err != nil {
		return seen, err
	}
	entry := w.entry(AcceptedAll)
	if len(codes) == 1 {
		entry.Action, entry.Code = Accepted, codes[0]
	}
	return w.decide(seen, entry, rulings...)
}

// AcceptWords puts a code on a report, if need be, with words of the coder's choice as its evidence.
// They take the place of evidence that they overlap, or that an edit has changed.
func (w *Workspace) AcceptWords(key report.Key, code report.Code, words report.Span) (report.Report, error) {
	seen, rulings, err := w.acceptances(key, code)
	if err != nil {
		return seen, err
	}
	entry := w.entry(Accepted)
	entry.Code = code
	return w.change(key, entry, func(r *report.Report) error {
		if r.Text != seen.Text || words.Start < 0 || words.Start > words.End || words.End > len(r.Text) {
			return fmt.Errorf("the text of %s has changed; select the words again", r.ID)
		}
		rest := strings.TrimLeftFunc(r.Text[words.Start:words.End], unicode.IsSpace)
		words.Start = words.End - len(rest)
		if words.End = words.Start + len(strings.TrimSpace(rest)); words.Start == words.End {
			return fmt.Errorf("select the words that support %s", code)
		}
		if d := rulings[0].Decision; !slices.Contains(r.Codes, code) {
			d.Coder, d.Time = entry.Coder, entry.Time
			r.Decide(d, nil)
			rulings[0].settleCause(r)
		}
		r.Evidence = slices.DeleteFunc(r.Evidence, func(e report.Evidence) bool {
			return e.Code == code && (e.Changed || e.Extent().Overlaps(words))
		})
		r.Evidence = append(r.Evidence, report.Evidence{Code: code, Parts: []report.Span{words}})
		r.Edition = w.Book(*r).Name
		return w.work(r)
	})
}

// Reject turns a code down for this report only, and takes it off the report if it was there.
func (w *Workspace) Reject(key report.Key, code report.Code) (report.Report, error) {
	entry := w.entry(Rejected)
	entry.Code = code
	return w.decide(report.Report{Key: key}, entry, ruling{Decision: report.Decision{Code: code, Verdict: report.Rejected}})
}

// decide records rulings. Their words are spans of seen, and are dropped if the text has changed since.
func (w *Workspace) decide(seen report.Report, entry store.Entry, rulings ...ruling) (report.Report, error) {
	return w.change(seen.Key, entry, func(r *report.Report) error {
		for _, next := range rulings {
			if slices.ContainsFunc(r.Decisions, func(old report.Decision) bool {
				return old.Code == next.Code && (old.Verdict == report.Rejected) == (next.Verdict == report.Rejected)
			}) {
				continue
			}
			if r.Text != seen.Text {
				next.words = nil
			}
			next.Coder, next.Time = entry.Coder, entry.Time
			r.Decide(next.Decision, next.words)
			next.settleCause(r)
			r.Edition = w.Book(*r).Name
			if err := w.work(r); err != nil {
				return err
			}
		}
		return nil
	})
}
