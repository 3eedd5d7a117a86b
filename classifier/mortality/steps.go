package mortality

import (
	"fmt"
	"strings"

	"icdesk/internal/report"
)

// note is a Step before it is put into words. Its sentence names the subject as %[1]s, the other as %[2]s, and the code as %[3]s.
type note struct {
	rule           Rule
	sentence       string
	subject, other *entry
	code           report.Code
}

const (
	onlyCondition       = "%[1]s is the only condition of Part I that can be selected."
	firstOnLine         = "No sequence is reported, so the first-mentioned condition is selected: %[1]s."
	lowestCauses        = "General principle: %[1]s stands lowest in Part I, and can have caused the conditions above it."
	sequenceStarts      = "The first reported sequence, which ends in %[2]s, starts from %[1]s."
	cannotCause         = "The general principle does not apply: %[1]s is not an accepted cause of %[2]s."
	beganLater          = "The general principle does not apply: by the intervals, %[1]s began after %[2]s."
	noSequence          = "No acceptable sequence ends in the first-mentioned condition, so that is selected: %[1]s."
	modeOfDying         = "%[1]s is ill-defined or a mode of dying, and is passed over."
	noCause             = "%[1]s is not selected beside a disease or an injury, and is passed over."
	notCoded            = "%[1]s could not be coded, and is passed over. Check it."
	partIIServes        = "Part I holds nothing that can be selected, so Part II gives the cause: %[1]s."
	nothingBetter       = "The certificate holds nothing better defined, so %[1]s stays. Consider asking the certifier."
	nothingCoded        = "Nothing on the certificate could be coded as a cause of death, which leaves %[3]s."
	causeOfInjury       = "%[2]s is an injury, so its external cause is selected: %[1]s."
	causeUnstated       = "%[1]s is an injury and its cause is not stated, so the external cause is %[3]s."
	primaryOfMetastasis = "%[2]s is a metastasis, so the primary tumour is selected: %[1]s."
	primaryUnstated     = "%[1]s is a metastasis and no primary tumour is named, which gives %[3]s."
	saysMore            = "%[1]s explains %[2]s, or says more about it, which gives %[3]s."
	mayLink             = "WHO's decision tables may go on from %[2]s to %[3]s, because of %[1]s. Check this."
	registryPrefers     = "Your history departs from this on such certificates, and gives %[3]s for %[1]s."
	registryGives       = "Your history gives %[3]s for such certificates."
	cutShort            = "The text is too long for a certificate, and only its beginning was read."
)

func (d *Death) note(rule Rule, sentence string, subject, other *entry) {
	d.notes = append(d.notes, note{rule: rule, sentence: sentence, subject: subject, other: other})
}

func (d *Death) noteCode(rule Rule, sentence string, subject *entry, code report.Code) {
	d.notes = append(d.notes, note{rule: rule, sentence: sentence, subject: subject, code: code})
}

func (d *Death) notePassedOver(e *entry) {
	switch e.kind() {
	case illDefined:
		d.note(IllDefined, modeOfDying, e, nil)
	case uncoded:
		d.note(Unread, notCoded, e, nil)
	default:
		d.note(PassedOver, noCause, e, nil)
	}
}

// name quotes a condition with its line and its code: “sepsis” (Ia, A41.9).
func (d *Death) name(e *entry) string {
	if e == nil {
		return ""
	}
	where := d.certificate.Lines[e.place.Line].Label()
	if e.Code != "" {
		where += ", " + string(e.Code)
	}
	return fmt.Sprintf("“%.80s” (%s)", strings.Join(strings.Fields(e.text), " "), where)
}

func (d *Death) steps() []Step {
	steps := make([]Step, len(d.notes))
	for i, n := range d.notes {
		steps[i] = Step{Rule: n.rule, Text: n.sentence}
		if strings.Contains(n.sentence, "%") {
			steps[i].Text = fmt.Sprintf(n.sentence, d.name(n.subject), d.name(n.other), n.code)
		}
		if n.subject != nil {
			steps[i].Words = n.subject.Span
		}
	}
	return steps
}
