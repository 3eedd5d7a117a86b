package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"icdesk/internal/report"
)

func daysAgo(days int) report.Date { return report.DateOf(time.Now().AddDate(0, 0, -days)) }

func (f *fixture) overview(p Period) Overview {
	f.t.Helper()
	o, err := f.Overview(f.t.Context(), p, func(float64) {})
	f.ok(err)
	return o
}

func busyFixture(t *testing.T) *fixture {
	f := newFixture(t, Settings{})
	f.importLines(
		`{"id":"H1","text":"Appendicitis and gastritis.","codes":["K35.80","K29.70"],"date":"2020-03-02","coder":"=night desk"}`,
		`{"id":"H2","text":"Appendicitis.","codes":["K35.80"],"date":"2020-03-31"}`,
		`{"id":"H3","text":"Pneumonia.","codes":["J18.9"]}`,
		fmt.Sprintf(`{"id":"Q1","text":"Pneumonia and asthma.","date":%q}`, daysAgo(0)),
		fmt.Sprintf(`{"id":"Q2","text":"Cough.","date":%q}`, daysAgo(2)),
		fmt.Sprintf(`{"id":"Q3","text":"Fever.","date":%q}`, daysAgo(3)),
		`{"id":"Q4","text":"Rash.","date":"2020-01-01"}`, `{"id":"Q5","text":"Pain."}`)
	key := f.byID("Q1").Key
	f.did(f.Accept(key, "J18.9"))
	f.did(f.Reject(key, "J45.909"))
	f.did(f.Accept(key, "Z72.0"))
	f.did(f.Finalise(key, ""))
	f.did(f.Hold(f.byID("Q3").Key, "ask"))
	return f
}

func TestOverviewCountsTheWork(t *testing.T) {
	f := busyFixture(t)
	expect := func(got any, want string) {
		t.Helper()
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	o := f.overview(Period{})
	expect(o.Total, "{  4 1 1 1}")
	expect(o.Backlog, "[{0 to 2 days 1 0 0} {3 to 7 days 0 0 1} {8 to 30 days 0 0 0} {Older 1 0 0} {Undated 1 0 0}]")
	expect(o.Coders, "[{(not recorded)  2 0 0 0} {=night desk  1 0 0 0} {first coder  1 1 1 1}]")
	expect(o.Codes[0], "{J18.9 Pneumonia, unspecified organism 2 1 0 0}")
	expect(o.Chapters[1], "{K00-K95 Diseases of the digestive system 2 0 0 0}") // H1 counts once

	o = f.overview(Period{"2020-03-02", "2020-03-31"})
	expect(o.Total, "{  2 0 0 0}")
	expect(o.Open(), "{ 3 0 1}")

	f.undo() // the hold
	f.undo() // finalising
	f.undo() // Z72.0
	expect(f.overview(Period{From: daysAgo(1)}).Total, "{  0 1 1 0}")
}

func TestTimelineLosesNoDay(t *testing.T) {
	for last, want := range map[string]string{"2020-03-03": "day 5", "2020-09-01": "week 28", "2022-01-31": "month 24", "2031-01-01": "year 12"} {
		unit, steps := Overview{Days: []Tally{{Name: "2020-02-28", Reports: 1}, {Name: last, Reports: 2}}}.Timeline()
		if got := fmt.Sprint(unit, " ", len(steps)); got != want || steps[0].Reports != 1 || steps[len(steps)-1].Reports != 2 {
			t.Errorf("to %s: got %s, want %s: %v", last, got, want, steps)
		}
	}
}

func TestOverviewExports(t *testing.T) {
	f, dir := busyFixture(t), t.TempDir()
	o := f.overview(Period{})
	f.ok(ExportFigures(filepath.Join(dir, "o.XLSX"), o.Tables()))
	book, err := excelize.OpenFile(filepath.Join(dir, "o.XLSX"))
	f.ok(err)
	defer book.Close()
	rows, err := book.GetRows("Coders")
	f.ok(err)
	if formula, _ := book.GetCellFormula("Coders", "A3"); formula != "" || !slices.Equal(rows[2], []string{"=night desk", "1", "0", "0", "0"}) {
		t.Errorf("got %q, and the formula %q", rows, formula)
	}

	f.ok(ExportFigures(filepath.Join(dir, "o.csv"), o.Tables()))
	content, err := os.ReadFile(filepath.Join(dir, "o.csv"))
	f.ok(err)
	if csv := string(content); !strings.Contains(csv, "Coders,first coder,,added by hand,1\n") || strings.Contains(csv, ",=") || strings.Contains(csv, "Q1") {
		t.Errorf("got %s", csv)
	}
	if err := ExportFigures(filepath.Join(dir, "o.pdf"), o.Tables()); err == nil {
		t.Error("a PDF was written")
	}
}

func TestLongWorkRefusesReversedPeriodsAndCanBeCancelled(t *testing.T) {
	f := busyFixture(t)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	quiet := func(float64) {}
	for name, work := range map[string]func(context.Context, Period) error{
		"overview":    func(ctx context.Context, p Period) error { _, err := f.Overview(ctx, p, quiet); return err },
		"second look": func(ctx context.Context, p Period) error { _, err := f.SecondLook(ctx, p, quiet); return err },
		"search": func(ctx context.Context, p Period) error {
			_, err := f.Search(ctx, Query{From: p.From, To: p.To}, quiet)
			return err
		},
	} {
		if err := work(cancelled, Period{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", name, err)
		}
		if err := work(t.Context(), Period{"2026-02-01", "2026-01-01"}); err == nil || !strings.Contains(err.Error(), "swap") {
			t.Errorf("%s, reversed: %v", name, err)
		}
		f.ok(work(t.Context(), Period{}))
	}
}

func TestSearchFollowsDecisionsAndUndo(t *testing.T) {
	f := busyFixture(t)
	expect := func(q Query, want string) {
		t.Helper()
		found, err := f.Search(t.Context(), q, func(float64) {})
		f.ok(err)
		var ids []string
		for _, hit := range found.Hits {
			ids = append(ids, hit.Report.ID)
		}
		if slices.Sort(ids); strings.Join(ids, " ") != want {
			t.Errorf("%+v finds %v, want %s", q, ids, want)
		}
	}
	expect(Query{Text: "pnemonia~", Coder: "first coder"}, "Q1")
	expect(Query{Codes: []string{"R00-R99"}}, "")
	f.did(f.Accept(f.byID("Q2").Key, "R05.9"))
	expect(Query{Codes: []string{"R00-R99"}, Statuses: []report.Status{report.InProgress}}, "Q2")
	f.undo()
	f.restart("first coder")
	expect(Query{Codes: []string{"R00-R99"}}, "")
}
