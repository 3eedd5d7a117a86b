package workspace

import (
	"context"
	"fmt"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/evaluate"
	"icdesk/classifier/guideline"
	"icdesk/internal/report"
)

const (
	secondLookFolds = 5
	veryLikely      = 0.9
	veryUnlikely    = 0.005
	// The model's silence about a code means little if it overlooks more than this share of the code's uses.
	mostOverlooked = 0.25
	rareBelow      = 5 // codes with fewer uses are judged together
)

// Dispute is a code on which the coder and a model that never saw the report are far apart.
type Dispute struct {
	Code        report.Code
	Missing     bool // very likely, and not given; otherwise given, and very unlikely
	Rejected    bool // by the coder
	Probability float64
	Evidence    []report.Evidence
	Aside       guideline.Reason // why the words for a given code do not count
	blindness   float64          // the share of a given code's other uses that the model overlooks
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
	}
	return fmt.Sprintf("%s was given, but is under %.1f%% likely.", d.Code, veryUnlikely*100)
}

// findDisputes judges each fold by a model fitted without it. Equal texts share a fold, so none vouches for its copy.
func (e *examination) findDisputes(ctx context.Context, progress Progress) error {
	folds := evaluate.Folds(e.texts, (secondLookFolds*len(e.keys)+e.finals-1)/e.finals)
	var disputed []Doubt
	given, overlooked := map[report.Code]int{}, map[report.Code]int{}
	for n, fold := range folds {
		var keys []report.Key
		for _, i := range fold {
			keys = append(keys, e.keys[i])
		}
		slices.Sort(keys)
		step := evenShare(progress, n, len(folds))
		history := classifier.History{Reports: e.history(ctx, keys), Count: e.finals - len(keys)}
		model, err := classifier.Fit(ctx, e.knowledge, history, stretch(step, 0, 0.8))
		if err != nil {
			return err
		}
		judge := func(r report.Report) classifier.Result { return model.Suggest(uncoded(r), classifier.Options{}) }
		err = examineEach(ctx, e, keys, stretch(step, 0.8, 0.2), judge, func(r report.Report, result classifier.Result) error {
			if d := e.doubts[r.Key]; d != nil && sidesWith(r, d.Twin.Report, result) {
				delete(e.doubts, r.Key)
			}
			found := disputes(r, result)
			for _, code := range r.Codes {
				given[e.pool(code)]++
			}
			for _, d := range found {
				if !d.Missing {
					overlooked[e.pool(d.Code)]++
				}
			}
			if len(found) > 0 {
				disputed = append(disputed, Doubt{Report: r, Disputes: found})
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	var overall, all float64
	for pool, uses := range given {
		overall, all = overall+float64(overlooked[pool]), all+float64(uses)
	}
	for _, d := range disputed {
		missing := 0
		for i, dispute := range d.Disputes {
			if dispute.Missing {
				missing++
				continue
			}
			const imagined = 2 // uses at the overall rate, so that a code seen once or twice is not taken for a sure one
			pool := e.pool(dispute.Code)
			d.Disputes[i].blindness = (float64(overlooked[pool]-1) + imagined*overall/all) / float64(given[pool]-1+imagined)
		}
		rivalled := 2*missing >= len(d.Disputes) // each unlikely code has a likely one that could take its place
		kept := slices.DeleteFunc(d.Disputes, func(d Dispute) bool {
			pool := e.pool(d.Code) // this use itself is no sign of a blind spot
			return !d.Missing && !rivalled && d.Aside == "" && float64(overlooked[pool]-1) > mostOverlooked*float64(given[pool]-1)
		})
		if len(kept) > 0 {
			e.doubt(d.Report).Disputes = kept
		}
	}
	return nil
}

func (e *examination) pool(code report.Code) report.Code {
	if e.uses[code] < rareBelow {
		return ""
	}
	return code
}

func disputes(r report.Report, result classifier.Result) []Dispute {
	var missing, unlikely []Dispute
	for _, s := range result.Suggestions {
		if s.Proposed && s.Probability >= veryLikely && !slices.Contains(r.Codes, s.Code) {
			missing = append(missing, Dispute{Code: s.Code, Missing: true, Rejected: slices.Contains(r.Rejected(), s.Code), Probability: s.Probability, Evidence: s.Evidence})
		}
	}
	for _, code := range r.Codes {
		d := Dispute{Code: code}
		for _, s := range result.Suggestions {
			if s.Code == code {
				d.Probability, d.Evidence = s.Probability, s.Evidence
			}
		}
		for _, s := range result.Suppressed {
			if s.Code == code {
				d.Aside, d.Evidence = s.Reason, s.Evidence
			}
		}
		if d.Probability < veryUnlikely {
			unlikely = append(unlikely, d)
		}
	}
	return append(unlikely, missing...)
}
