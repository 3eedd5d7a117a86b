package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"icdesk/classifier"
	"icdesk/classifier/analysis"
	"icdesk/classifier/knn"
	"icdesk/internal/report"
)

const (
	nearIdentical = 0.9
	twinsWeighed  = 20
	twinOdds      = 0.2 // that a report with a twin has a slip
)

// Twin is a near-identical report that was coded differently.
type Twin struct {
	Report     report.Report
	Similarity float64
	Has, Lacks []report.Code // compared with the doubted report
}

func (t Twin) String() string {
	difference := "has " + codeSet(t.Has) + " instead of " + codeSet(t.Lacks)
	if len(t.Lacks) == 0 {
		difference = "also has " + codeSet(t.Has)
	} else if len(t.Has) == 0 {
		difference = "lacks " + codeSet(t.Lacks)
	}
	return fmt.Sprintf("%s is %d%% alike, but %s.", t.Report.ID, int(t.Similarity*100), difference)
}

// onlyIn returns the codes of a that b does not have.
func onlyIn(a, b report.Report) []report.Code {
	return slices.DeleteFunc(slices.Clone(a.Codes), func(code report.Code) bool { return slices.Contains(b.Codes, code) })
}

// codeSet is the same for the same codes in any order.
func codeSet(codes []report.Code) string {
	var names []string
	for _, code := range codes {
		names = append(names, string(code))
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

// findTwins also learns the history's wording.
func (e *examination) findTwins(ctx context.Context, progress Progress) error {
	analyzer, index := analysis.For(e.knowledge.Language), knn.New()
	bag := func(r report.Report) knn.Bag { return knn.BagOf(analyzer.Analyze(r.Text).Tokens) }
	for r, err := range e.history(ctx, nil) {
		if err != nil {
			return err
		}
		words := bag(r)
		e.wording.learn(r, words)
		if index.Learn(r.Key, words, r.Codes); index.Len()%batchReports == 0 {
			progress(0.3 * float64(index.Len()) / float64(e.finals))
		}
	}
	e.wording.settle()
	// The code book alone judges here, since any history would hold one twin to vouch against the other.
	unschooled := classifier.New(e.knowledge)
	explained := func(r, twin report.Report) bool {
		return sidesWith(r, twin, unschooled.Suggest(uncoded(r), classifier.Options{}))
	}
	nearest := func(r report.Report) knn.Neighbour { return rivalTwin(r, index.Nearest(bag(r), twinsWeighed, r.Key)) }
	keys := make([]report.Key, len(e.examined))
	for i, f := range e.examined {
		keys[i] = f.key
	}
	return examineEach(ctx, e, keys, stretch(progress, 0.3, 0.7), nearest, func(r report.Report, n knn.Neighbour) error {
		if n.Key == 0 {
			return nil
		}
		twin, err := e.w.Report(n.Key)
		twin.Codes = n.Codes // it may have been corrected meanwhile
		alike := wordsInCommon(analyzer.Analyze(r.Text).Tokens, analyzer.Analyze(twin.Text).Tokens)
		if err == nil && alike >= nearIdentical && (!explained(r, twin) || !explained(twin, r)) {
			e.doubt(r).Twin = &Twin{twin, alike, onlyIn(twin, r), onlyIn(r, twin)}
		}
		return cmp.Or(e.intact(), err)
	})
}

// rivalTwin returns the nearest twin with the commonest other coding, unless the report's own is commoner still.
// So one slip among many equal reports raises one doubt.
func rivalTwin(r report.Report, neighbours []knn.Neighbour) (rival knn.Neighbour) {
	twins := slices.DeleteFunc(neighbours, func(n knn.Neighbour) bool { return n.Similarity < nearIdentical })
	own := codeSet(r.Codes)
	votes := map[string]int{own: 1}
	for _, n := range twins {
		votes[codeSet(n.Codes)]++
	}
	most := votes[own] - 1
	for _, n := range twins {
		if coding := codeSet(n.Codes); coding != own && votes[coding] > most {
			rival, most = n, votes[coding]
		}
	}
	return rival
}

// wordsInCommon is Dice's coefficient. Unlike the neighbours' measure it counts every word, a "no" and a repeat too.
func wordsInCommon(a, b []analysis.Token) float64 {
	unmatched, shared := map[string]int{}, 0
	for _, token := range a {
		unmatched[token.Stem]++
	}
	for _, token := range b {
		if unmatched[token.Stem]--; unmatched[token.Stem] >= 0 {
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(a)+len(b))
}

// sidesWith reports whether the model codes a report as its coder did wherever its twin differs.
// Then the wording explains the difference, as with left and right, or the slip is the twin's.
func sidesWith(r, twin report.Report, result classifier.Result) bool {
	proposed := func(code report.Code) bool {
		return slices.ContainsFunc(result.Suggestions, func(s classifier.Suggestion) bool { return s.Code == code && s.Proposed })
	}
	return len(slices.DeleteFunc(onlyIn(r, twin), proposed)) == 0 && !slices.ContainsFunc(onlyIn(twin, r), proposed)
}

// listedByTwin reports whether a doubt only repeats that of its twin.
func (e *examination) listedByTwin(d *Doubt) bool {
	other := e.doubts[d.Twin.Report.Key]
	return len(d.Disputes) == 0 && other != nil && other.Twin != nil && other.Twin.Report.Key == d.Report.Key &&
		(len(other.Disputes) > 0 || other.Report.Key > d.Report.Key)
}
