package workspace

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"icdesk/internal/safefile"
)

func (f *fixture) matches(v View, words string) (ids []string) {
	f.t.Helper()
	rows, err := f.ListMatching(f.t.Context(), v, words, unwatched)
	f.ok(err)
	for _, row := range rows {
		ids = append(ids, row.ID)
	}
	return ids
}

func TestSearchingTheQueueKeepsItsOrderAndMissesNothing(t *testing.T) {
	f := newFixture(t, Settings{})
	lines := []string{
		`{"id":"weak","patient":"P1","date":"2026-02-01","text":"Seen again for the knee, and mentions in passing a cough."}`,
		`{"id":"other","patient":"P1","date":"2026-01-15","text":"Knee."}`,
		`{"id":"old","patient":"P1","date":"2026-01-01","text":"A cough, since the winter began."}`,
	}
	const many = 1200 // more than one part of the index
	for i := range many {
		lines = append(lines, fmt.Sprintf(`{"id":"R%d","patient":"P2","date":"2026-03-01","text":"Cough, cough %d."}`, i, i))
	}
	f.importLines(lines...)
	for order, want := range map[Order][]string{ByArrival: {"weak", "old"}, OldestFirst: {"old", "weak"}, NewestFirst: {"weak", "old"}} {
		if got := f.matches(View{Filter{Patient: "P1"}, order}, "coughs"); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", order, got, want)
		}
	}
	if got := f.matches(View{Order: OldestFirst}, "cough"); len(got) != many+2 || got[0] != "old" || got[many+1] != fmt.Sprint("R", many-1) {
		t.Errorf("%d listed, from %v", len(got), got[:min(3, len(got))])
	}
	if got := f.matches(View{}, "wheeze"); got != nil {
		t.Errorf("got %v for a word that no report has", got)
	}
}

func TestSearchForgetsWhatAnOlderStoreNeverHad(t *testing.T) {
	f := newFixture(t, Settings{})
	f.restart("coder")
	path := f.store.Path(safefile.StoreName)
	older, err := os.ReadFile(path)
	f.ok(err)
	f.did(f.NewReport("Cough."))
	f.matches(View{}, "cough")
	f.ok(f.Close())
	f.ok(os.WriteFile(path, older, 0o600))
	f.Workspace, err = Open(f.dir, "coder", nil)
	f.ok(err)
	f.did(f.NewReport("Wheeze."))
	if cough, wheeze := f.matches(View{}, "cough"), f.matches(View{}, "wheeze"); len(cough) != 0 || len(wheeze) != 1 {
		t.Errorf("cough found %v, and wheeze %v", cough, wheeze)
	}
}
