package workspace

import (
	"cmp"
	"fmt"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/oncology"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Tumour is one of a report's tumours: as a registrar confirmed it, or else as ICDesk reads it.
type Tumour struct {
	report.Tumour
	Confirmed bool
	Reading   classifier.TumourReading // zero for a confirmed one that ICDesk does not find in the text
	Suggested report.Code              // the suggestion that is about it, if any

	SiteTitle, MorphologyTitle string
}

// Behaviour is the digit after the slash of its morphology.
func (t Tumour) Behaviour() oncology.Behaviour { return oncology.MorphologyOf(t.ICDO).Behaviour }

// HoldsTumours reports whether the workspace's reports can have tumours.
func (w *Workspace) HoldsTumours() bool { return w.settings.Profile == ReportProfile }

// Oncology returns the vocabulary of tumours, with any imported terms. It does not wait for other work.
func (w *Workspace) Oncology() *oncology.Reader { return w.known.Load().Oncology() }

// TumourCode is the ICD-10 code that a tumour would have on a report.
func (w *Workspace) TumourCode(r report.Report, o report.ICDO) report.Code {
	return w.known.Load().TumourCode(r, o)
}

func (t Tumour) namedBy(evidence []report.Evidence) bool {
	return len(t.Reading.Evidence) > 0 && slices.ContainsFunc(evidence, func(e report.Evidence) bool { return restsOn(e, t.Reading.Evidence[0].Extent()) })
}

// tumoursOf spares the many reports in which no words point to a tumour a second reading.
func (w *Workspace) tumoursOf(r report.Report, suggestions []Suggestion) []Tumour {
	const faintest = 0.02
	aboutTumour := func(code report.Code) bool { return codebook.IsNeoplasm(code) || oncology.IsMorphology(code) }
	if !w.HoldsTumours() || len(r.Tumours) == 0 && w.CareSetting(r) != report.CancerRegistry &&
		!slices.ContainsFunc(slices.Concat(r.Codes, r.Rejected()), aboutTumour) &&
		!slices.ContainsFunc(suggestions, func(s Suggestion) bool { return s.Probability >= faintest && aboutTumour(s.Code) }) {
		return nil
	}
	var all []Tumour
	left := slices.Clone(r.Tumours)
	for _, reading := range w.known.Load().Tumours(r) {
		t := Tumour{Tumour: report.Tumour{ICDO: reading.ICDO, Code: reading.Code}, Reading: reading}
		if at := slices.IndexFunc(left, func(c report.Tumour) bool { return c.ICDO == reading.ICDO || c.Corrected == reading.ICDO }); at >= 0 {
			t.Tumour, t.Confirmed = left[at], true
			left = slices.Delete(left, at, at+1)
		}
		all = append(all, t)
	}
	for _, confirmed := range left {
		all = append(all, Tumour{Tumour: confirmed, Confirmed: true})
	}
	for i, t := range all {
		all[i].SiteTitle, all[i].MorphologyTitle = w.Oncology().SiteTitle(oncology.Site(t.Site)), w.Oncology().Title(report.Code(t.Morphology))
	}
	linkSuggestions(all, r, suggestions)
	return all
}

// linkSuggestions pairs each tumour with its very code, or else with one that is proposed or on the report:
// of the same category, or a primary's code that rests on the words for its type.
func linkSuggestions(tumours []Tumour, r report.Report, suggestions []Suggestion) {
	expected := slices.Concat(r.Codes, Advice{Suggestions: suggestions}.Proposed())
	for i, t := range tumours {
		own := cmp.Or(t.Code, report.Code(oncology.MorphologyOf(t.ICDO).String()))
		tumours[i].Suggested = own
		if t.Confirmed || t.Code == "" || slices.Contains(expected, own) {
			continue
		}
		for _, code := range expected {
			about := codebook.Category(code) == codebook.Category(own) || codebook.IsNeoplasm(code) && !codebook.IsSecondary(code) &&
				slices.ContainsFunc(suggestions, func(s Suggestion) bool { return s.Code == code && t.namedBy(s.Evidence) })
			if about && !slices.ContainsFunc(tumours, func(other Tumour) bool { return other.Code == code || other.Suggested == code }) {
				tumours[i].Suggested = code
				break
			}
		}
	}
}

// Tumours lists a stored report's tumours, in the order of the text.
func (w *Workspace) Tumours(key report.Key) (report.Report, []Tumour, error) {
	r, err := w.Report(key)
	if err != nil {
		return r, nil, err
	}
	if !w.HoldsTumours() {
		return r, nil, fmt.Errorf("only a workspace with the profile %s has tumours", ReportProfile)
	}
	advice, err := w.Suggest(r, classifier.Options{})
	return r, advice.Tumours, err
}

// checkTumours advises where a code was replaced by one that its tumour does not lead to.
func (w *Workspace) checkTumours(r report.Report) (findings []codebook.Finding) {
	for _, t := range r.Tumours {
		if due := w.TumourCode(r, t.ICDO); t.Code != "" && due != "" && codebook.Category(due) != codebook.Category(t.Code) {
			findings = append(findings, codebook.Finding{
				Codes: []report.Code{t.Code}, Message: fmt.Sprintf("The tumour %s leads to %s, but is coded %s. Correct one or the other.", t.ICDO, due, t.Code),
			})
		}
	}
	return findings
}
