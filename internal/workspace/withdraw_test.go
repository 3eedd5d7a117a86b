package workspace

import (
	"errors"
	"testing"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/store"
)

func TestWithdrawnReportsLeaveEveryView(t *testing.T) {
	f := newFixture(t, Settings{Classification: codebook.None})
	wrong := []string{`{"id":"B","text":"purple zebra rash","codes":["zebra"]}`, `{"id":"C","text":"zebra again"}`}
	f.importLines(`{"id":"A","text":"sore knee","codes":["knee"]}`)
	f.importLines(wrong...)
	b, c := f.byID("B"), f.byID("C")
	f.did(f.SaveText(c.Key, "zebra once more"))
	f.did(f.Hold(c.Key, "a question"))
	expect := func(when string, zebras int) {
		t.Helper()
		found, err := f.Search(t.Context(), Query{Text: "zebra", Limit: 10}, unwatched)
		f.ok(err)
		rows, err := f.List(View{})
		f.ok(err)
		suggested := probability(f.advice(report.Report{Text: "purple zebra rash"}), "zebra") > 0
		if found.Total != zebras || len(rows) != 1+zebras || suggested != (zebras > 0) {
			t.Errorf("%s: %d found, %d listed, suggested is %v", when, found.Total, len(rows), suggested)
		}
	}
	withdraw := func(keys ...report.Key) error {
		return f.withdraw(f.entry(Withdrawn), func(*store.Tx, *fitPlan) ([]report.Key, error) { return keys, nil })
	}
	expect("at first", 2)
	if err := withdraw(b.Key, 99); !errors.Is(err, ErrNoReport) {
		t.Errorf("with an unknown key: %v", err)
	}
	expect("after a refusal", 2)
	f.ok(withdraw(c.Key, b.Key))
	f.ok(f.Settle(t.Context(), unwatched))
	expect("once withdrawn", 0)
	f.restart("first coder")
	expect("after a restart", 0)
	if _, err := f.Undo(); !errors.Is(err, ErrNothingToUndo) {
		t.Errorf("undo: %v", err)
	}
	if result := f.importLines(wrong...); result.History != 1 || result.Queued != 1 {
		t.Errorf("importing again: %v", result)
	}
	expect("imported again", 2)
}
