package workspace

import (
	"errors"
	"fmt"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/mortality"
	"icdesk/internal/report"
)

// ErrNoUnderlying says that a certificate cannot be finalised yet.
var ErrNoUnderlying = errors.New("has no underlying cause; choose one first")

// HoldsCertificates reports whether the workspace's reports are death certificates.
func (w *Workspace) HoldsCertificates() bool { return w.settings.Profile == CertificateProfile }

// RefusesAsCause tells why a code cannot be a certificate's underlying cause; nil if it can.
func (w *Workspace) RefusesAsCause(r report.Report, code report.Code) error {
	if why := mortality.Forbidden(w.Book(r), code); why != "" {
		return fmt.Errorf("%s cannot be the underlying cause of %s: %s", code, r.ID, why)
	}
	return nil
}

// ChooseUnderlying makes a code a certificate's underlying cause, and accepts it if need be. It is one
// decision to undo. The former cause stays among the codes.
func (w *Workspace) ChooseUnderlying(key report.Key, code report.Code) (report.Report, error) {
	if !w.HoldsCertificates() {
		return report.Report{}, fmt.Errorf("only a workspace with the profile %s has underlying causes", CertificateProfile)
	}
	seen, rulings, err := w.acceptances(key, code)
	if err != nil {
		return seen, err
	}
	entry := w.entry(CauseChosen)
	entry.Code = code
	return w.change(key, entry, func(r *report.Report) error {
		decided := slices.Contains(r.Codes, code) && slices.ContainsFunc(r.Decisions, func(d report.Decision) bool { return d.Code == code })
		if err := w.RefusesAsCause(*r, code); err != nil || r.Underlying == code && decided {
			return err
		}
		if accepted := rulings[0]; !decided {
			if accepted.Coder, accepted.Time = entry.Coder, entry.Time; r.Text != seen.Text || slices.Contains(r.Codes, code) {
				accepted.words = nil
			}
			r.Decide(accepted.Decision, accepted.words)
		}
		r.Underlying, r.Edition = code, w.Book(*r).Name
		return w.work(r)
	})
}

// selectedCause returns the first suggestion for a certificate that has no underlying cause yet; else nothing.
func (w *Workspace) selectedCause(r report.Report) (report.Code, error) {
	if !w.HoldsCertificates() || r.Underlying != "" {
		return "", nil
	}
	advice, err := w.Suggest(r, classifier.Options{Top: 1})
	if err != nil || len(advice.Suggestions) == 0 {
		return "", err
	}
	return advice.Suggestions[0].Code, nil
}

// settleCause lets accepting the selected cause choose it too.
func (next ruling) settleCause(r *report.Report) {
	if next.underlying && r.Underlying == "" {
		r.Underlying = next.Code
	}
}

// finalCause returns the underlying cause to finalise with. A certificate's only code needs no choosing.
// No reason overrides a missing or a forbidden one, since statistics count it.
func (w *Workspace) finalCause(r report.Report) (report.Code, error) {
	code := r.Underlying
	switch {
	case !w.HoldsCertificates():
		return "", nil
	case code == "" && len(r.Codes) != 1:
		return "", fmt.Errorf("%s %w", r.ID, ErrNoUnderlying)
	case code == "":
		code = r.Codes[0]
	}
	return code, w.RefusesAsCause(r, code)
}

// importedCause is the file's underlying cause, else the first code, unless a coder is still at work on the codes.
func (w *Workspace) importedCause(r report.Report) report.Code {
	switch {
	case !w.HoldsCertificates():
		return ""
	case r.Underlying == "" && len(r.Codes) > 0 && (r.Status == report.Final || len(r.Decisions) == 0):
		return r.Codes[0]
	}
	return r.Underlying
}
