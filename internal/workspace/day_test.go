package workspace

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"icdesk/internal/report"
)

func dayFixture(t *testing.T) *fixture {
	f := newFixture(t, Settings{})
	f.importLines(
		`{"id":"A","date":"2026-03-02","patient":"P","text":"Asthma. Essential hypertension. Née wonky grin."}`,
		`{"id":"B","date":"2026-03-01","text":"Zzz qqq."}`,
		`{"id":"C","patient":"P","text":"Diagnosis: hypothyroidism."}`,
		`{"id":"H","date":"2025-01-01","patient":"P","coder":"old hand","text":"Acute appendicitis.","codes":["K35.80"]}`)
	return f
}

func (f *fixture) listed(v View) string {
	f.t.Helper()
	rows, err := f.List(v)
	f.ok(err)
	var ids strings.Builder
	for _, r := range rows {
		ids.WriteString(r.ID)
	}
	return ids.String()
}

func TestEveryStepOfADayIsUndoneInTurn(t *testing.T) {
	f := dayFixture(t)
	key := f.byID("A").Key
	words, _ := f.Locate(f.byID("A").Text, "wonky grin")
	var before []report.Coding
	for i, step := range []func() (report.Report, error){
		func() (report.Report, error) { return f.AcceptAll(key, []report.Code{"J45.909", "I10"}) },
		func() (report.Report, error) { return f.AcceptWords(key, "G51.0", words) },
		func() (report.Report, error) { return f.Move(key, "G51.0", -9) },
		func() (report.Report, error) { return f.Replace(key, "J45.909", "J45.20") },
		func() (report.Report, error) { return f.SetCareSetting(key, report.Inpatient) },
		func() (report.Report, error) { return f.Hold(key, "ask") },
		func() (report.Report, error) { return f.Release(key) },
		func() (report.Report, error) { return f.Finalise(key, "") },
		func() (report.Report, error) { return f.Correct(key, "I10", "", "slip") },
		func() (report.Report, error) { return f.Reopen(key, "audit") },
	} {
		before = append(before, f.byID("A").Coding)
		f.did(step())
		if reflect.DeepEqual(f.byID("A").Coding, before[i]) {
			t.Fatalf("step %d changed nothing", i)
		}
	}
	if r := f.byID("A"); !slices.Equal(r.Codes, []report.Code{"G51.0", "J45.20"}) || len(r.Evidence) != 2 {
		t.Errorf("got %v on %v", r.Codes, r.Evidence)
	}
	f.restart("first coder")
	for i, want := range slices.Backward(before) {
		if f.undo(); !reflect.DeepEqual(f.byID("A").Coding, want) {
			t.Fatalf("undoing step %d gave %+v, want %+v", i, f.byID("A").Coding, want)
		}
	}
	if _, err := f.Undo(); !errors.Is(err, ErrNothingToUndo) {
		t.Errorf("one undo too many: %v", err)
	}
}

func TestAFinalReportTakesNoChangeWithoutAReason(t *testing.T) {
	f := dayFixture(t)
	h := f.byID("H")
	for name, change := range map[string]func() (report.Report, error){
		"accept all": func() (report.Report, error) { return f.AcceptAll(h.Key, []report.Code{"I10", "R11.0"}) },
		"words":      func() (report.Report, error) { return f.AcceptWords(h.Key, "I10", report.Span{End: 5}) },
		"replace":    func() (report.Report, error) { return f.Replace(h.Key, "K35.80", "K37") },
		"hold":       func() (report.Report, error) { return f.Hold(h.Key, "ask") },
		"correct":    func() (report.Report, error) { return f.Correct(h.Key, "K35.80", "K37", " ") },
		"incomplete": func() (report.Report, error) { return f.Correct(h.Key, "K35.80", "K35", "slip") },
		"reopen":     func() (report.Report, error) { return f.Reopen(h.Key, " ") },
	} {
		if _, err := change(); err == nil || !reflect.DeepEqual(f.byID("H"), h) {
			t.Errorf("%s: %v, and now %+v", name, err, f.byID("H"))
		}
	}
}

func TestUndoNeverTakesBackAnotherCodersWork(t *testing.T) {
	f := dayFixture(t)
	key := f.byID("A").Key
	f.did(f.Accept(key, "I10"))
	f.SetCoder("second")
	f.did(f.Accept(key, "J45.909"))
	f.SetCoder("first coder")
	if _, err := f.Undo(); err == nil || !strings.Contains(err.Error(), "second has changed A") || len(f.byID("A").Codes) != 2 {
		t.Fatalf("got %v, and %v", err, f.byID("A").Codes)
	}
	f.SetCoder("second")
	f.undo()
	f.SetCoder("first coder")
	if undone := f.undo(); undone.Code != "I10" || len(undone.Report.Codes) != 0 {
		t.Errorf("got %+v", undone)
	}
}

func TestTheQueueIsFilteredCountedAndSorted(t *testing.T) {
	f := dayFixture(t)
	f.ok(f.Assess(t.Context(), func(float64) {}))
	for want, view := range map[string]View{
		"ABC":  {Filter: Filter{Statuses: ToDo}},
		"HBAC": {Order: OldestFirst},
		"ABHC": {Order: NewestFirst},
		"ACH":  {Filter: Filter{Patient: "P"}},
		"H":    {Filter: Filter{Coder: "Old Hand"}},
		"B":    {Filter: Filter{From: "2026-01-01", To: "2026-03-01"}},
	} {
		if got := f.listed(view); got != want {
			t.Errorf("%+v lists %s, want %s", view, got, want)
		}
	}
	f.restart("")
	if got := f.listed(View{Order: LeastConfident}); got[0] != 'B' || got[3] != 'H' {
		t.Errorf("want B, with nothing to propose, first, and the final H last; got %s", got)
	}
	counts, err := f.Counts(Filter{Patient: "P", Statuses: ToDo})
	others, otherErr := f.OtherReports(f.byID("A"))
	f.ok(errors.Join(err, otherErr))
	if counts[report.New] != 2 || counts[report.Final] != 1 || len(others) != 2 || others[0].ID != "H" {
		t.Errorf("counted %v, and found %v of the same patient", counts, others)
	}
}

func TestACancelledAssessmentGoesOnWhereItStopped(t *testing.T) {
	f := dayFixture(t)
	ctx, cancel := context.WithCancel(t.Context())
	if err := f.Assess(ctx, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	f.restart("")
	assessed := 0
	if f.ok(f.Assess(t.Context(), func(float64) { assessed++ })); assessed != 2 {
		t.Errorf("assessed %d more of 3 reports", assessed)
	}
}

func TestEachCoderResumesTheirOwnPlace(t *testing.T) {
	f := dayFixture(t)
	f.ok(f.KeepPlace(3, View{Order: NewestFirst}))
	f.SetCoder("  Anna   Smit ")
	f.ok(f.KeepPlace(2, View{}))
	f.restart("first coder")
	place, err := f.Place()
	coders, codersErr := f.Coders()
	f.ok(errors.Join(err, codersErr))
	if place.Report != 3 || place.View.Order != NewestFirst || !slices.Equal(coders, []string{"Anna Smit", "first coder", "old hand"}) {
		t.Errorf("got %+v among %q", place, coders)
	}
}

func TestAlternativesStartWithTheNearestCodes(t *testing.T) {
	book := WithoutHistory().Shelf().Default()
	for code, want := range map[report.Code]report.Code{"I48.20": "I48.21", "K35.3": "K35.30", "S52.531A": "S52.531B"} {
		if found := Alternatives(book, code, 5); len(found) != 5 || found[0].Code != want {
			t.Errorf("for %s, want five from %s on; got %v", code, want, found)
		}
	}
}

func TestSharedWordsIgnoreEndingsAndShortWords(t *testing.T) {
	const a, b = "The left kidney has stones.", "A stone in the bladder; left kidney normal."
	inA, _ := WithoutHistory().SharedWords(a, b)
	var got []string
	for _, s := range inA {
		got = append(got, a[s.Start:s.End])
	}
	if !slices.Equal(got, []string{"left kidney", "stones"}) {
		t.Errorf("got %q", got)
	}
}

func BenchmarkQueueOf500000(b *testing.B) {
	w := &Workspace{catalogue: &catalogue{}}
	for i := range 500_000 {
		day := time.Date(2020, 1, 1+i*7919%2000, 0, 0, 0, 0, time.UTC)
		w.catalogue.put(report.Summary{Key: report.Key(i + 1), ID: fmt.Sprint(i), Status: report.New, Date: report.DateOf(day)})
	}
	for _, order := range []Order{ByArrival, NewestFirst} {
		b.Run(string(order), func(b *testing.B) {
			for b.Loop() {
				_, _ = w.List(View{Filter{Statuses: ToDo}, order})
			}
		})
	}
	b.Run("counts", func(b *testing.B) {
		for b.Loop() {
			_, _ = w.Counts(Filter{})
		}
	})
}
