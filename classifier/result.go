package classifier

import (
	"icdesk/classifier/guideline"
	"icdesk/classifier/knn"
	"icdesk/classifier/mortality"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Result is the model's answer for one report.
type Result struct {
	Suggestions []Suggestion // best first
	Neighbours  []knn.Neighbour
	Suppressed  []Suppressed
	// Certificate is set for a death certificate: its coded lines, and the steps to the first suggestion.
	Certificate *mortality.Certificate
}

// Suggestion is one ranked code and its support.
type Suggestion struct {
	Code        report.Code
	Probability float64
	Proposed    bool              // ICDesk would assign it; the others are runners-up
	Evidence    []report.Evidence // its words in this report; none when it rests on precedent alone
	Neighbours  []report.Key      // the similar reports that have it, nearest first
	Source      source.Name
	// Despite is set when the words would be suppressed, but the history consistently codes such mentions.
	Despite guideline.Reason
}

// Percent is the probability as it is shown. It stops at 99, because no suggestion is certain.
func (s Suggestion) Percent() int { return min(99, int(s.Probability*100+0.5)) }

// Suppressed is a code that the report mentions but does not assert.
type Suppressed struct {
	Code     report.Code
	Reason   guideline.Reason
	Evidence []report.Evidence
}
