package workspace

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"icdesk/internal/report"
)

func TestAcceptRaisesTheCodeAtOnceAndUndoPutsItBack(t *testing.T) {
	f := sampleFixture(t)
	first := f.did(f.NewReport("Ring-shaped expanding rash on the thigh ten days after a woodland walk. Doxycycline started."))
	similar := f.did(f.NewReport("Expanding ring-shaped rash on the calf after a woodland walk. Given doxycycline."))
	before := f.advice(similar)

	f.did(f.Accept(first.Key, "A69.20"))
	after := f.advice(similar)
	if probability(after, "A69.20") <= probability(before, "A69.20") || after.Neighbours[0].ID != first.ID {
		t.Errorf("the accept taught nothing: %+v", after.Suggestions)
	}

	f.undo()
	if !reflect.DeepEqual(f.advice(similar), before) {
		t.Error("undo did not put the ranking back")
	}
	if now := f.byID(first.ID); !reflect.DeepEqual(now, first) {
		t.Errorf("undo left %+v", now)
	}
	if _, err := f.Undo(); !errors.Is(err, ErrNothingToUndo) {
		t.Errorf("a second undo gave %v", err)
	}
}

func TestRejectionBindsOneReport(t *testing.T) {
	f := sampleFixture(t)
	one := f.byID("S-2001")
	twin := f.did(f.NewReport(one.Text))
	code := f.advice(one).Suggestions[0].Code
	one = f.did(f.Reject(one.Key, code))
	if probability(f.advice(one), code) != 0 || probability(f.advice(twin), code) == 0 {
		t.Errorf("%s must leave this report's suggestions, and only this one's", code)
	}
}

func TestRankingIsTheSameAfterARestart(t *testing.T) {
	f := newFixture(t, Settings{})
	var lines []string
	for i := range 2 * snapshotAfter {
		complaint := []string{`cough", "codes": ["R05.9"]`, `fever", "codes": ["R50.9"]`, `fever and cough"`}[i%3]
		lines = append(lines, fmt.Sprintf(`{"id": "%d", "text": "bed %d, day %d of %s}`, i, i%11, i%7, complaint))
	}
	f.importLines(lines...)
	key := f.byID("2").Key
	f.did(f.Accept(key, "J06.9"))
	f.did(f.SaveText(key, "day 3 of a cough and a sore throat"))
	f.did(f.Reopen(f.byID("0").Key, "to check"))
	query := report.Report{Text: "day 3 of cough, sore throat"}
	f.ok(f.Settle(t.Context(), func(float64) {}))
	want := f.advice(query)

	for _, damage := range []func(string) error{
		func(path string) error { _, err := os.Stat(path); return err },
		func(path string) error { return os.Truncate(path, 100) },
		os.Remove,
	} {
		for _, cache := range []string{modelCache, phrasebookCache} {
			f.restart("first coder")
			f.ok(damage(f.store.Path(cache)))
			f.ok(f.Settle(t.Context(), func(float64) {}))
			if got := f.advice(query); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: got %+v, want %+v", cache, got.Suggestions, want.Suggestions)
			}
		}
	}
}

func TestUndoTouchesOnlyTheCodersOwnWork(t *testing.T) {
	f := newFixture(t, Settings{})
	f.importLines(`{"id": "a", "text": "cough"}`, `{"id": "b", "text": "fever"}`)
	a, b := f.byID("a").Key, f.byID("b").Key
	f.did(f.Accept(a, "R05.9"))
	f.did(f.Accept(b, "R50.9"))
	f.restart("second coder")
	f.did(f.Accept(a, "J06.9"))
	f.restart("first coder")
	if undo := f.undo(); undo.Code != "R50.9" {
		t.Errorf("undid %v", undo)
	}
	if _, err := f.Undo(); err == nil || !slices.Equal(f.byID("a").Codes, []report.Code{"R05.9", "J06.9"}) {
		t.Errorf("undo went over another coder's work: %v", err)
	}
}

func TestUndoKeepsEvidenceOnItsWordsAfterAnEdit(t *testing.T) {
	f := newFixture(t, Settings{})
	f.importLines(`{"id": "a", "text": "dry cough", "status": "in-progress", "codes": ["R05.9"], "evidence": [{"code": "R05.9", "start": 4, "end": 9}]}`)
	key := f.byID("a").Key
	f.did(f.Reject(key, "R05.9"))
	f.did(f.SaveText(key, "A week of dry cough"))
	if r := f.undo().Report; len(r.Evidence) != 1 || r.Evidence[0].Words(r.Text) != "cough" {
		t.Errorf("got %+v", r)
	}
}

func TestFinalReportChangesOnlyOnceReopened(t *testing.T) {
	f := newFixture(t, Settings{})
	f.importLines(`{"id": "a", "text": "cough", "codes": ["R05.9"]}`)
	key := f.byID("a").Key
	if _, err := f.Reject(key, "R05.9"); !errors.Is(err, ErrFinal) {
		t.Fatalf("got %v", err)
	}
	f.did(f.Reopen(key, "wrong code"))
	if r := f.did(f.Reject(key, "R05.9")); len(r.Codes) != 0 {
		t.Errorf("got %v", r.Codes)
	}
}
