package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/guideline"
	"icdesk/internal/report"
)

const (
	secondLookFolds = 5
	unlikely        = 0.03 // a given code below this is weighed
	veryLikely      = 0.9  // a missing code from this is disputed
	likely          = 0.5  // and from this, if it is a disputed code's sibling
	leastOdds       = 0.2  // of a slip, for a given code to be disputed
)

// Dispute is a code on which the coder and a model that never saw the report are far apart.
type Dispute struct {
	Code        report.Code
	Missing     bool // likely, and not given; otherwise given, and unlikely
	Rejected    bool // by the coder
	Probability float64
	Evidence    []report.Evidence
	Aside       guideline.Reason // why the words for a given code do not count
	odds        float64          // that it is a slip
}

func (d Dispute) String() string {
	percent := classifier.Suggestion{Probability: d.Probability}.Percent()
	switch {
	case d.Rejected:
		return fmt.Sprintf("%s was rejected, but is %d%% likely.", d.Code, percent)
	case d.Missing:
		return fmt.Sprintf("%s is missing, but is %d%% likely.", d.Code, percent)
	case d.Aside != "":
		return fmt.Sprintf("%s was given, but its words do not count: %s.", d.Code, d.Aside)
	case percent > 0:
		return fmt.Sprintf("%s was given, but is only %d%% likely.", d.Code, percent)
	}
	return fmt.Sprintf("%s was given, but is under 1%% likely.", d.Code)
}

// hearing is where a model and a report's coder disagree. It is judged once the model's blind spots are known.
type hearing struct {
	report   report.Report
	suspects []suspect
	missing  []Dispute
	// missingOdds sums the odds of all codes that the report lacks: a slip has taken the place of one.
	missingOdds float64
}

// findDisputes hears each fold with a model fitted without it.
func (e *examination) findDisputes(ctx context.Context, progress Progress) error {
	folds := dealFolds(e.examined, (secondLookFolds*len(e.examined)+e.finals-1)/e.finals)
	spots := newBlindSpots(e.uses, e.finals)
	var hearings []hearing
	for n, keys := range folds {
		step := evenShare(progress, n, len(folds))
		history := classifier.History{Reports: e.history(ctx, keys), Count: e.finals - len(keys)}
		model, err := classifier.Fit(ctx, e.knowledge, history, stretch(step, 0, 0.8))
		if err != nil {
			return err
		}
		suggest := func(r report.Report) classifier.Result { return model.Suggest(uncoded(r), classifier.Options{}) }
		err = examineEach(ctx, e, keys, stretch(step, 0.8, 0.2), suggest, func(r report.Report, result classifier.Result) error {
			if d := e.doubts[r.Key]; d != nil && sidesWith(r, d.Twin.Report, result) {
				delete(e.doubts, r.Key)
			}
			h := e.hear(r, result)
			if spots.count(h); len(h.suspects)+len(h.missing) > 0 {
				hearings = append(hearings, h)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	for _, h := range hearings {
		if disputes := e.judge(h, spots); len(disputes) > 0 {
			e.doubt(h.report).Disputes = disputes
		}
	}
	return nil
}

func (e *examination) hear(r report.Report, result classifier.Result) hearing {
	h := hearing{report: r}
	for _, s := range result.Suggestions {
		if slices.Contains(r.Codes, s.Code) || s.Probability < faintRival {
			continue
		}
		if h.missingOdds += oddsOf(s.Probability); s.Proposed && s.Probability >= likely {
			h.missing = append(h.missing, Dispute{
				Code: s.Code, Missing: true, Rejected: slices.Contains(r.Rejected(), s.Code),
				Probability: s.Probability, Evidence: s.Evidence, odds: omissionRate * oddsOf(s.Probability),
			})
		}
	}
	for _, code := range r.Codes {
		d := Dispute{Code: code}
		if at := slices.IndexFunc(result.Suggestions, func(s classifier.Suggestion) bool { return s.Code == code }); at >= 0 {
			d.Probability, d.Evidence = result.Suggestions[at].Probability, result.Suggestions[at].Evidence
		}
		if at := slices.IndexFunc(result.Suppressed, func(s classifier.Suppressed) bool { return s.Code == code }); at >= 0 {
			d.Aside, d.Evidence = result.Suppressed[at].Reason, result.Suppressed[at].Evidence
		}
		if d.Probability < unlikely {
			h.suspects = append(h.suspects, suspect{Dispute: d})
		}
	}
	e.gatherSigns(h, result.Suggestions)
	return h
}

// judge returns the disputed codes of a report: those given, the likeliest slip first, and then those missing.
func (e *examination) judge(h hearing, spots blindSpots) (disputes []Dispute) {
	for _, s := range h.suspects {
		if s.odds = spots.slipOdds(s, h); s.odds >= leastOdds {
			disputes = append(disputes, s.Dispute)
		}
	}
	slices.SortStableFunc(disputes, func(a, b Dispute) int { return cmp.Compare(b.odds, a.odds) })
	given := disputes
	for _, m := range h.missing {
		if m.Probability >= veryLikely || slices.ContainsFunc(given, func(d Dispute) bool { return e.siblings(d.Code, m.Code) }) {
			disputes = append(disputes, m)
		}
	}
	return disputes
}
