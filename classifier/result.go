package classifier

import (
	"icdesk/classifier/guideline"
	"icdesk/classifier/knn"
	"icdesk/classifier/koopman"
	"icdesk/classifier/mortality"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Method names a way of ranking codes.
type Method string

// The methods.
const (
	Auto    Method = "auto"
	KNN     Method = "knn"
	Phrases Method = "phrase"
	SVM     Method = "svm"
	Bayes   Method = "bayes"

	// The papers' methods need a Study.
	Keyword   Method = "keyword"
	Bodegom   Method = "bodegom"
	Kleverwal Method = "kleverwal"
	Hybrid    Method = "hybrid" // keeps what both Kleverwal and Keyword suggest
	Koopman   Method = "koopman"
)

// Methods lists every method, the default first.
var Methods = []Method{Auto, KNN, Phrases, SVM, Bayes, Keyword, Bodegom, Kleverwal, Hybrid, Koopman}

// Options shape one request for suggestions. The zero value gives all that Auto finds.
type Options struct {
	Method Method
	Top    int

	Bodegom   knn.Bodegom
	Kleverwal knn.Kleverwal
	Koopman   koopman.Options
	Target    codebook.Level // what Bodegom suggests; empty means the code. See Knowledge.Labels.
	TermRules bool           // the user's term rules judge what the theses' methods suggest
}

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
