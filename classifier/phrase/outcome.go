package phrase

import (
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/guideline"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// plainScore is the least score of a claim that a report clearly makes.
const plainScore = 0.5

// outcome is what one section of a report comes to.
type outcome struct {
	denies      bool // it calls something absent or normal
	diagnoses   bool
	lastFinding int // the last clause that finds or suspects anything, or -1
}

func (o outcome) normal() bool { return o.denies && o.lastFinding < 0 }

func (f *finding) outcomeOf(section analysis.Section, claims []*claim) outcome {
	o := outcome{lastFinding: -1}
	o.denies = slices.ContainsFunc(f.Context.Sentences, func(s analysis.Sentence) bool { return s.Section == section && s.Denies })
	for _, c := range claims {
		if f.Clauses[c.Clause].Section == section && c.Score >= plainScore && (c.Reason == "" || c.Reason == guideline.Uncertain) {
			o.lastFinding, o.diagnoses = max(o.lastFinding, c.Clause), o.diagnoses || c.code[0] != 'R'
		}
	}
	return o
}

// followOutcome takes back what a report only considered on its way: the diagnosis that an examination was asked
// about and did not find, and the probable one that was later denied, or left out of the discharge diagnosis.
func (f *finding) followOutcome(claims []*claim) {
	findings, conclusion := f.outcomeOf(analysis.Findings, claims), f.outcomeOf(analysis.Conclusion, claims)
	// A plan shows a visit, whose complaint is treated whatever the examination found.
	visit := slices.ContainsFunc(f.Clauses, func(c source.Clause) bool { return c.Section == analysis.Plan })
	foundOtherwise := !visit && (findings.denies && conclusion.diagnoses || findings.normal() && conclusion.lastFinding < 0)
	for _, c := range claims {
		v := f.views[c.Clause]
		switch {
		case c.Reason != "" || c.fromRule:
		case c.Assertion.Has(analysis.Uncertain):
			dropped := f.Setting == report.Inpatient && v.Section != analysis.Conclusion && c.Clause < conclusion.lastFinding
			if dropped || slices.ContainsFunc(claims, c.isDeniedLaterBy) {
				c.Reason = guideline.Uncertain
			}
		case v.Section == analysis.Indication && !c.Assertion.Has(analysis.Treated|analysis.Historical) && f.Rules.CanBeQuestion(c.code):
			if conclusion.normal() || foundOtherwise && v.telling.Within(c.Tokens) {
				c.Reason = guideline.Uncertain
			}
		}
	}
}

func (c *claim) isDeniedLaterBy(other *claim) bool {
	return other.code == c.code && other.Clause > c.Clause && other.Reason == guideline.Negated && other.Score >= c.Score/3
}
