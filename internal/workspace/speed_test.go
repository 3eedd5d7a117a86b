package workspace

import (
	"slices"
	"testing"

	"icdesk/classifier"
	"icdesk/internal/heap"
	"icdesk/internal/report"
	"icdesk/internal/testkit"
)

// BenchmarkCoding suggests for each new report of a workspace. Then it accepts each one's first suggestion, and takes that back.
func BenchmarkCoding(b *testing.B) {
	heap.Pace() // as the programs do
	dir, passphrase := testkit.FromBench(b, "WORKSPACE"), testkit.FromBench(b, "PASSPHRASE")
	check := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	w, err := Open(dir, "", func() (string, error) { return passphrase, nil })
	check(err)
	defer w.Close()
	check(w.Settle(b.Context(), func(float64) {}))
	rows, err := w.List(View{Filter: Filter{Statuses: []report.Status{report.New}}})
	check(err)
	suggest := func(r report.Report) Advice {
		advice, err := w.Suggest(r, classifier.Options{Top: 100})
		check(err)
		return advice
	}

	times := testkit.Timings{}
	for b.Loop() {
		first := make([]report.Code, len(rows))
		for i, row := range rows {
			r, err := w.Report(row.Key)
			check(err)
			times.Time("suggest", func() {
				if found := suggest(r).Suggestions; len(found) > 0 {
					first[i] = found[0].Code
				}
			})
		}
		for i, row := range rows {
			if first[i] == "" {
				continue
			}
			times.Time("accept", func() {
				r, err := w.Accept(row.Key, first[i])
				if check(err); !slices.Contains(r.Codes, first[i]) {
					b.Fatalf("%s did not take %s", r.ID, first[i])
				}
				suggest(r)
			})
			_, err := w.Undo()
			check(err)
		}
	}
	times.Report(b)
}
