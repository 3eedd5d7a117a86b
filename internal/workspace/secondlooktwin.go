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
)

// Twin is a near-identical report that was coded differently.
type Twin struct {
	Report     report.Report
	Similarity float64
}

func (t Twin) String() string {
	return fmt.Sprintf("%s is %.0f%% alike, but has %s.", t.Report.ID, t.Similarity*100, cmp.Or(codeSet(t.Report.Codes), "no codes"))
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

func (e *examination) findTwins(ctx context.Context, progress Progress) error {
	analyzer, index := analysis.For(e.knowledge.Language), knn.New()
	bag := func(r report.Report) knn.Bag { return knn.BagOf(analyzer.Analyze(r.Text).Tokens) }
	for r, err := range e.history(ctx, nil) {
		if err != nil {
			return err
		}
		if index.Learn(r.Key, bag(r), r.Codes); index.Len()%batchReports == 0 {
			progress(0.3 * float64(index.Len()) / float64(e.finals))
		}
	}
	unschooled := classifier.New(e.knowledge)
	nearest := func(r report.Report) knn.Neighbour { return rivalTwin(r, index.Nearest(bag(r), twinsWeighed, r.Key)) }
	return examineEach(ctx, e, e.keys, stretch(progress, 0.3, 0.7), nearest, func(r report.Report, n knn.Neighbour) error {
		if told := e.doubts[n.Key]; n.Key == 0 || told != nil && told.Twin.Report.Key == r.Key {
			return nil
		}
		twin, err := e.w.Report(n.Key)
		if err == nil && codeSet(twin.Codes) != codeSet(r.Codes) && !wordingExplains(unschooled, r, twin) {
			e.doubt(r).Twin = &Twin{twin, n.Similarity}
		}
		return err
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

// wordingExplains reports whether the code book alone tells two reports apart as their coders did, as with left and right.
func wordingExplains(unschooled *classifier.Model, a, b report.Report) bool {
	proposed := func(r report.Report) (codes []report.Code) {
		for _, s := range unschooled.Suggest(uncoded(r), classifier.Options{}).Suggestions {
			if s.Proposed {
				codes = append(codes, s.Code)
			}
		}
		return codes
	}
	forA, forB := proposed(a), proposed(b)
	return slices.ContainsFunc(slices.Concat(a.Codes, b.Codes), func(code report.Code) bool {
		inA, inB := slices.Contains(a.Codes, code), slices.Contains(b.Codes, code)
		return inA != inB && slices.Contains(forA, code) == inA && slices.Contains(forB, code) == inB
	})
}
