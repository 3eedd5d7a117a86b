package guideline

import (
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Reason is why a mention is not coded; empty when it is.
type Reason string

// The reasons.
const (
	Negated      Reason = "negated"
	Uncertain    Reason = "uncertain"
	Historical   Reason = "historical"
	Hypothetical Reason = "hypothetical"
	Family       Reason = "family"
	SomeoneElse  Reason = "someone else"
)

// Reasons lists every reason.
var Reasons = []Reason{Negated, Uncertain, Historical, Hypothetical, Family, SomeoneElse}

// kind is a class of codes that context bears on in its own way. context.txt explains each.
type kind string

const (
	statesPast      kind = "past"
	statesOthers    kind = "others"
	statesKin       kind = "kin"
	statesRisk      kind = "risk"
	statesSuspicion kind = "suspicion"
	confirmedOnly   kind = "confirmed"
	chronic         kind = "chronic"
	symptom         kind = "symptom"
	aftermath       kind = "aftermath"
	given           kind = "given"
	complaint       kind = "complaint"
	local           kind = "local"
)

func loadKinds(c codebook.Classification) map[kind][]codebook.Range {
	kinds := map[kind][]codebook.Range{}
	for _, cells := range c.Rules("context") {
		k := kind(cells[0])
		kinds[k] = append(kinds[k], codebook.ParseRanges(cells[1])...)
	}
	return kinds
}

func (r *Rules) is(k kind, code report.Code) bool { return codebook.InAny(r.kinds[k], code) }

// Judge tells why a mention of a code is not coded, given what the text says about it. An empty
// reason means that it is coded as it stands. Instead is the history code, if any, that a definite
// mention of the patient's past or of a relative leads to.
func (r *Rules) Judge(code report.Code, a analysis.Assertion, setting report.CareSetting) (reason Reason, instead report.Code) {
	var history []substitution
	switch {
	case a.Has(analysis.Negated):
		return Negated, ""
	case a.Has(analysis.Family) && !r.is(statesOthers, code):
		reason, history = Family, r.family
	case a.Has(analysis.SomeoneElse) && !a.Has(analysis.Family) && !r.concernsAnyone(code):
		return SomeoneElse, ""
	case a.Has(analysis.Hypothetical) && !r.is(statesRisk, code):
		return Hypothetical, ""
	case a.Has(analysis.Uncertain) && !r.codesUncertain(code, a, setting):
		return Uncertain, ""
	case a.Has(analysis.Historical) && !r.staysCurrent(code, a):
		reason, history = Historical, r.personal
	}
	if a.Has(analysis.Uncertain | analysis.Hypothetical) {
		return reason, ""
	}
	return reason, substitute(history, code)
}

// NeedsPast reports whether words lead to a code only when they are about the past, or about a relative:
// "nephrectomy" to an absent kidney, or "breast cancer" to a history of it.
func (r *Rules) NeedsPast(code report.Code) bool {
	leadsTo := func(rule substitution) bool { return rule.code == code }
	return code[0] == 'Z' && (r.is(aftermath, code) || slices.ContainsFunc(r.personal, leadsTo) || slices.ContainsFunc(r.family, leadsTo))
}

// CanBeQuestion reports whether a code, as the reason for an examination, is something that a normal result rules out.
func (r *Rules) CanBeQuestion(code report.Code) bool {
	return r.kinds != nil && !r.is(symptom, code) && !r.is(chronic, code) && !r.is(given, code)
}

// Concludes reports whether a code, as a report's conclusion, is the answer to the complaints that the report began with.
func (r *Rules) Concludes(code report.Code) bool {
	return r.kinds != nil && !r.is(symptom, code) && !r.is(chronic, code) && code < "V"
}

// IsComplaint reports whether a code is a symptom or sign that is seldom coded beside a diagnosis.
func (r *Rules) IsComplaint(code report.Code) bool { return r.is(complaint, code) }

// IsLocal reports whether a code takes its side from the part that was examined.
func (r *Rules) IsLocal(code report.Code) bool { return r.is(local, code) }

// concernsAnyone reports whether a code is about another person, who need not be a blood relative.
func (r *Rules) concernsAnyone(code report.Code) bool {
	return r.is(statesOthers, code) && !r.is(statesKin, code)
}

func (r *Rules) codesUncertain(code report.Code, a analysis.Assertion, setting report.CareSetting) bool {
	if setting == report.Triage || r.is(statesSuspicion, code) {
		return true
	}
	if a.Has(analysis.Queried) || r.is(confirmedOnly, code) {
		return false
	}
	return setting == report.Inpatient || setting == report.CancerRegistry && a.Has(analysis.Likely)
}

func (r *Rules) staysCurrent(code report.Code, a analysis.Assertion) bool {
	if a.Has(analysis.Treated) || r.is(statesPast, code) || r.isSequela(code) {
		return true
	}
	// Labels of no classification cannot be told to be chronic, so only an explicit end counts.
	return !a.Has(analysis.Resolved) && (r.kinds == nil || r.is(symptom, code) || r.is(chronic, code))
}

func (r *Rules) isSequela(code report.Code) bool {
	return r.seventhCharacter && len(code) == len("S72.001S") && code[len(code)-1] == 'S'
}
