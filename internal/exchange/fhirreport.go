package exchange

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"icdesk/internal/exchange/document"
	"icdesk/internal/report"
)

var errLinkOnly = errors.New("it has no report text, only a link to it, and ICDesk fetches nothing; have the document itself sent")

// fhirContext is a DiagnosticReport or DocumentReference, with what it can refer to.
type fhirContext struct {
	*fhirResource
	scope   string
	links   *fhirLinks
	options Options
}

func (c fhirContext) message() message {
	m := message{id: c.MasterIdentifier.Value, sent: cmp.Or(c.Meta.LastUpdated, c.Issued), person: c.person(), own: c.ownRecord()}
	for _, id := range c.Identifier {
		m.id = cmp.Or(m.id, id.Value)
	}
	m.id = cmp.Or(m.id, c.ID)
	if len(c.Code.Coding) > 0 {
		m.service = c.Code.Coding[0].Code
	}
	m.date = firstDay(c.EffectiveDateTime, c.EffectivePeriod.Start, c.Context.Period.Start, c.Issued, c.Date)
	if !c.stands() {
		m.withdrawn = "entered-in-error"
		if c.Status == "cancelled" {
			m.withdrawn = c.Status
		}
	}
	for _, related := range c.RelatesTo {
		if related.Code == "replaces" {
			m.replaces = cmp.Or(related.Target.Identifier.Value, strings.TrimPrefix(relative(related.Target.Reference), "DocumentReference/"))
		}
	}
	for _, concept := range slices.Concat(c.ConclusionCode, c.CodedDiagnosis) {
		var best diagnosis
		for _, coding := range concept.Coding {
			best = best.or(coding.Code, coding.System)
		}
		m.diagnoses = append(m.diagnoses, best)
	}
	if len(c.PresentedForm)+len(c.Content)+len(c.Result) > 0 || c.Conclusion != "" || c.Text.Div != "" {
		m.text = c.text
	}
	return m
}

// find returns nil for what is not at hand. Nothing is ever fetched.
func (c fhirContext) find(reference string) *linked {
	if id, ok := strings.CutPrefix(reference, "#"); ok {
		if i := slices.IndexFunc(c.Contained, func(r *fhirResource) bool { return r != nil && r.ID == id }); i >= 0 {
			return c.Contained[i].linked()
		}
		return nil
	}
	known, short := c.links.resources, relative(reference)
	return cmp.Or(known[fhirLinkKey{c.scope, reference}], known[fhirLinkKey{c.scope, short}], known[fhirLinkKey{"", short}])
}

func (c fhirContext) person() person {
	var p person
	reference := c.Subject.Reference
	if found := c.find(reference); found != nil && found.person != nil {
		p = *found.person
	} else if message := c.links.messages[c.scope]; reference == "" && message != nil && len(message.patients) == 1 {
		p = *message.patients[0]
	}
	if c.Subject.Identifier.keepable() {
		p.patient = cmp.Or(p.patient, c.Subject.Identifier.Value)
	}
	if id, ok := strings.CutPrefix(relative(reference), "Patient/"); ok || strings.HasPrefix(reference, "urn:uuid:") {
		p.patient = cmp.Or(p.patient, strings.TrimPrefix(id, "urn:uuid:"))
	}
	// The survey may not have met the Patient yet, so versions are matched by what the report itself says.
	if alias := cmp.Or(reference, c.Subject.Identifier.Value); alias != "" {
		p.aliases = []string{relative(alias)}
	}
	return p
}

// text takes the report as it was presented, else its results, and adds the conclusion if that is not in it.
func (c fhirContext) text() (string, error) {
	body := c.attached()
	passages := []passage{body}
	if body.text == "" {
		results, err := c.results()
		if err != nil {
			return "", err
		}
		passages = append(passages, passage{text: results})
	}
	if conclusion := strings.TrimSpace(c.Conclusion); !strings.Contains(body.text, conclusion) {
		passages = append(passages, passage{text: "Conclusion: " + conclusion})
	}
	text, err := joinPassages(passages)
	if err != nil && c.ResourceType == "DiagnosticReport" && !strings.Contains(c.Text.Div, "Generated Narrative") {
		if narrative, _ := document.Markup(c.Text.Div); narrative != "" {
			return joinPassages([]passage{{text: narrative}, body})
		}
	}
	return text, err
}

// attached reads one attachment, since FHIR has them all say the same, and prefers plain text.
func (c fhirContext) attached() passage {
	attachments := slices.Clone(c.PresentedForm)
	for _, content := range c.Content {
		attachments = append(attachments, content.Attachment)
	}
	if i := slices.IndexFunc(attachments, func(a fhirContent) bool { return strings.HasPrefix(a.ContentType, "text/plain") }); i > 0 {
		attachments[0], attachments[i] = attachments[i], attachments[0]
	}
	var fault error
	for _, a := range attachments {
		if found := c.find(a.URL); a.Data == "" && found != nil && found.fhirContent != nil {
			a = *found.fhirContent
		}
		text := ""
		data, err := fromBase64(a.Data)
		switch {
		case a.Data == "" && a.URL != "" && c.links.full():
			err = errManyLinks
		case a.Data == "" && a.URL != "":
			err = errLinkOnly
		case err == nil:
			text, err = embeddedText(data, a.ContentType, c.options, 0)
		}
		if err == nil && strings.TrimSpace(text) != "" {
			return passage{text: text}
		}
		fault = cmp.Or(fault, err)
	}
	return passage{err: fault}
}

// results is empty where there are only numbers, and no conclusion for them to support.
func (c fhirContext) results() (string, error) {
	var text strings.Builder
	hasWords, missing := c.Conclusion != "", false
	seen := map[string]bool{}
	for queue := slices.Clone(c.Result); len(queue) > 0; {
		reference := queue[0].Reference
		if queue = queue[1:]; seen[reference] {
			continue
		}
		seen[reference] = true
		found := c.find(reference)
		if found == nil {
			missing = true
			continue
		}
		if text.WriteString(found.result); text.Len() > report.MaxTextBytes {
			return "", errLongText
		}
		hasWords, queue = hasWords || found.hasWords, append(queue, found.members...)
	}
	switch message := c.links.messages[c.scope]; {
	case c.links.full() && (missing || message != nil):
		return "", errManyLinks
	case len(c.Result) == 0 && message != nil && message.reports == 1:
		return strings.Join(message.lines, "\n"), nil
	case !hasWords:
		return "", nil
	case missing:
		text.WriteString("[Some of its results were not in the files.]")
	}
	return strings.TrimSpace(text.String()), nil
}
