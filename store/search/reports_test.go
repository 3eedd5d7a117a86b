package search

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

var testKey = bytes.Repeat([]byte{7}, keyBytes)

var archive = []report.Report{
	{
		Key: 1, ID: "R-1041", Patient: "MRN 778812", Date: "2026-03-14", Text: "Œdème. Acute appendicitis, no abscess.",
		Coding: report.Coding{Status: report.Final, Coder: "Nightdesk", Codes: []report.Code{"K35.80"}},
	},
	{
		Key: 2, ID: "R-1042", Date: "2026-04-01", Text: "Appendicitis is not acute. Abscesses drained. See R-1041.",
		Coding: report.Coding{Status: report.Final, Coder: "Daydesk", Codes: []report.Code{"K38.8", "L02.91"}},
	},
	{Key: 3, ID: "R-1043", Text: "Hepatitis A. Fractured rib.", Coding: report.Coding{Status: report.New}},
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func open(tb testing.TB, dir string, key []byte) *Reports {
	tb.Helper()
	r, err := Open(dir, analysis.English, key)
	must(tb, err)
	tb.Cleanup(func() { r.Close() })
	return r
}

// filled returns an index of the archive, stamped 9.
func filled(t *testing.T, dir string, key []byte) *Reports {
	t.Helper()
	r := open(t, dir, key)
	must(t, r.Update(archive, 9))
	return r
}

func expectKeys(t *testing.T, r *Reports, q Query, want ...report.Key) {
	t.Helper()
	results, err := r.Search(t.Context(), q)
	must(t, err)
	var got []report.Key
	for _, hit := range results.Hits {
		got = append(got, hit.Key)
	}
	if !slices.Equal(got, want) || q.Limit == 0 && results.Total != len(want) {
		t.Errorf("%+v found %v of %d, want %v", q, got, results.Total, want)
	}
}

func TestSearchReports(t *testing.T) {
	for _, key := range [][]byte{nil, testKey} {
		dir := t.TempDir()
		must(t, filled(t, dir, key).Close())
		r := open(t, dir, key)
		for text, want := range map[string][]report.Key{
			"": {2, 1, 3}, "ABSCESS acute": {1, 2}, "acute rib": nil, "fractures": {3},
			`"acute appendicitis"`: {1}, "“no abscess”": {1}, `"hepatitis a`: {3}, `"appendicitis acute"`: nil,
			"hepatitus": nil, "hepatitus~": {3}, "a~": {3}, "r-1041": {1, 2}, "mrn 778812": {1}, "R-1042 abscess": {2},
			"*": nil, `""`: nil, "status:new": nil, "-rib +fracture": {3}, "/.*/": nil,
		} {
			expectKeys(t, r, Query{Text: text}, want...)
		}
		expectKeys(t, r, Query{Codes: []string{"k358"}}, 1)
		expectKeys(t, r, Query{Codes: []string{"K35-K38"}}, 2, 1)
		expectKeys(t, r, Query{Codes: []string{"K37 – K35", "Z"}}, 1)
		expectKeys(t, r, Query{Codes: []string{"Z"}})
		expectKeys(t, r, Query{Text: "acute", Codes: []string{"L"}}, 2)
		expectKeys(t, r, Query{Text: "acute", Codes: []string{"Z"}})
		expectKeys(t, r, Query{To: "2026-03-14"}, 1)
		expectKeys(t, r, Query{From: "2026-04-01"}, 2)
		expectKeys(t, r, Query{Coder: "nightdesk", Statuses: []report.Status{report.Final}}, 1)
		expectKeys(t, r, Query{Statuses: []report.Status{report.New, report.Held}}, 3)
		expectKeys(t, r, Query{Offset: 1, Limit: 1}, 1)
		expectKeys(t, r, Query{Offset: 5, Limit: 1})
	}
}

func TestHitsPointAtTheirWords(t *testing.T) {
	r := filled(t, t.TempDir(), testKey)
	results, err := r.Search(t.Context(), Query{Text: `abcess~ "acute appendicitis" oedeme acute`})
	must(t, err)
	var words []string
	for _, hit := range results.Hits {
		for _, span := range hit.Words {
			words = append(words, archive[hit.Key-1].Text[span.Start:span.End])
		}
	}
	if want := []string{"Œdème", "Acute", "appendicitis", "abscess"}; !slices.Equal(words, want) {
		t.Errorf("got %q, want %q", words, want)
	}
}

func TestUpdateReplacesAndStamps(t *testing.T) {
	dir := t.TempDir()
	r := filled(t, dir, testKey)
	must(t, r.Update([]report.Report{{Key: 3, Text: "Sprained ankle"}}, 10))
	must(t, r.Update(nil, 11))
	must(t, r.Close())
	r = open(t, dir, testKey)
	if r.Sequence() != 11 {
		t.Errorf("stamped %d, want 11", r.Sequence())
	}
	expectKeys(t, r, Query{Text: "rib"})
	expectKeys(t, r, Query{Text: "ankle"}, 3)
}

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	r := filled(t, dir, nil)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Search(cancelled, Query{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gave %v", err)
	}
	if _, err := r.Search(t.Context(), Query{Text: strings.Repeat("a ", maxQueryLetters)}); err == nil {
		t.Error("an overlong search ran")
	}
	if _, err := Open(dir, analysis.English, nil); err == nil {
		t.Error("the index opened twice")
	}
	if _, err := Open(t.TempDir(), analysis.English, []byte{}); err == nil {
		t.Error("an empty key was taken")
	}
	must(t, r.Close())
	if err := r.Update(archive, 10); !errors.Is(err, errClosed) {
		t.Errorf("an update after closing gave %v", err)
	}
}

func BenchmarkSearchReports(b *testing.B) {
	r := open(b, b.TempDir(), testKey)
	batch := make([]report.Report, 2000)
	for round := range 25 {
		for i := range batch {
			batch[i] = archive[i%len(archive)]
			batch[i].Key = report.Key(round*len(batch) + i + 1)
			batch[i].ID = fmt.Sprint("R-", batch[i].Key)
		}
		must(b, r.Update(batch, uint64(round+1)))
	}
	for name, q := range map[string]Query{
		"word": {Text: "abscess"}, "phrase": {Text: `"no abscess"`}, "id": {Text: "R-777"}, "codes": {Codes: []string{"K35-K38"}},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := r.Search(b.Context(), q)
				must(b, err)
			}
		})
	}
}
