package workspace

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// soundHistory has reports that are coded right, and are not near-identical.
func soundHistory() (lines []string) {
	fillers := strings.Fields("today yesterday overnight recently again now lately suddenly slowly meanwhile")
	for i, filler := range fillers {
		for _, c := range [][2]string{{"Acute appendicitis", "K35.80"}, {"Pneumonia", "J18.9"}, {"Essential hypertension", "I10"}} {
			lines = append(lines, fmt.Sprintf(`{"id":"%s-%d","text":"%s, seen %s in room %s%d.","codes":[%q],"date":"2026-01-05"}`, c[1], i, c[0], filler, c[1][:1], i, c[1]))
		}
	}
	return lines
}

func (f *fixture) secondLook(p Period) (examined int, reasons map[string]string) {
	f.t.Helper()
	var steps []float64
	look, err := f.SecondLook(f.t.Context(), p, func(done float64) { steps = append(steps, done) })
	f.ok(err)
	if look.Examined > 0 && slices.Max(steps) < 0.999 {
		f.t.Errorf("progress ended at %v", slices.Max(steps))
	}
	reasons = map[string]string{}
	for _, d := range look.Doubts {
		reasons[d.Report.ID] = strings.Join(d.Reasons(), " ")
	}
	return look.Examined, reasons
}

func TestSecondLookDisputesAWrongCodeAndItsCopy(t *testing.T) {
	f := newFixture(t, Settings{})
	if examined, _ := f.secondLook(Period{}); examined != 0 {
		t.Errorf("%d examined in an empty workspace", examined)
	}
	const wrong = `{"id":%q,"text":"The scan shows acute appendicitis.","codes":["J18.9"],"date":"2026-02-05"}`
	f.importLines(append(soundHistory(), fmt.Sprintf(wrong, "wrong"), fmt.Sprintf(wrong, "copy"), `{"id":"open","text":"Pneumonia."}`)...)
	for period, want := range map[Period]int{{}: 32, {From: "2026-02-01"}: 2} {
		examined, reasons := f.secondLook(period)
		if examined != want || len(reasons) != 2 || !strings.Contains(reasons["wrong"], "J18.9 was given") || reasons["copy"] == "" {
			t.Errorf("%v: %d examined, with %q", period, examined, reasons)
		}
	}
}

func TestSecondLookBlamesOnlyTheOddTwin(t *testing.T) {
	f := newFixture(t, Settings{})
	const routine = "Seen in the clinic after a fall on the stairs at home, examined, imaged, given advice and sent home with a relative. "
	line := func(id, text, code string) string {
		return fmt.Sprintf(`{"id":%q,"text":%q,"codes":[%q]}`, id, text, code)
	}
	const knee = "Walks with a stick, lives alone, works nights, sleeps badly, eats well, has two cats, and was referred by letter last week for "
	f.importLines(append(soundHistory(),
		line("a", routine+"Gastritis.", "K29.70"), line("b", routine+"Gastritis.", "K29.70"), line("odd", routine+"Gastritis.", "K29.00"),
		line("left", routine+knee+"pain in left knee.", "M25.562"), line("right", routine+knee+"pain in right knee.", "M25.561"))...)
	_, reasons := f.secondLook(Period{})
	for id, why := range reasons {
		if strings.Contains(why, "alike") != (id == "odd") {
			t.Errorf("%s: %s", id, why)
		}
	}
	if !strings.Contains(reasons["odd"], "100% alike, but has K29.70 instead of K29.00") {
		t.Errorf("got %q", reasons)
	}
}

func TestSecondLookTellsASwapFromRareCodesThatTheModelOverlooks(t *testing.T) {
	f := newFixture(t, Settings{})
	lines := soundHistory()
	for i, rare := range strings.Fields("Q21.0 H40.9 L40.0 G35 E03.9 D64.9 N20.0 M10.9 B18.2 F32.9 R55 Z88.0") {
		lines = append(lines, fmt.Sprintf(`{"id":"rare-%d","text":"Pneumonia, in bed %c%c.","codes":["J18.9",%q]}`, i, 'a'+i, 'k'+i, rare))
	}
	f.importLines(append(lines, `{"id":"swap","text":"Operated on for acute appendicitis.","codes":["K35.32"]}`)...)
	_, reasons := f.secondLook(Period{})
	if len(reasons) != 1 || !strings.Contains(reasons["swap"], "K35.32 was given") || !strings.Contains(reasons["swap"], "K35.80 is missing") {
		t.Errorf("got %q", reasons)
	}
}
