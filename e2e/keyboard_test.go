package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A coder opens a real workspace, gives their name, and codes ten reports without touching the mouse.
func TestTenReportsAreCodedByKeyboardAlone(t *testing.T) {
	d := newDesktop(t)
	acceptAll := func() { d.keys("ctrl+shift+a") }
	acceptFirst := func() { d.keys("ctrl+3", "Home", "Return") }
	day := []struct {
		text string
		work func()
		want []string
	}{
		{"Diagnoses: asthma. Essential hypertension. Hypothyroidism.", acceptAll, []string{"E03.9", "I10", "J45.909"}},
		{"Impression: acute appendicitis. No abscess.", func() { d.keys("Return") }, []string{"K35.80"}},
		{"Diagnosis: pneumonia.", func() {
			d.keys("Delete")
			d.pick("ctrl+k", "J13")
		}, []string{"J13"}},
		{"Wonky grin", func() {
			d.keys("ctrl+2", "ctrl+a")
			d.pick("ctrl+shift+k", "G51.0")
		}, []string{"G51.0"}},
		{"Came in with a wonky grin.", acceptFirst, []string{"G51.0"}}, // learned just now
		{"Diagnosis: essential hypertension.", func() {
			acceptFirst()
			d.sees("1 code")
			d.keys("ctrl+5")
			d.pick("Return", "I15.0")
			d.sees("1 code, 1 rejected")
		}, []string{"I15.0"}},
		{"Diagnosis: hypothyroidism.", func() {
			d.pick("ctrl+k", "R51.9")
			d.sees("1 code")
			d.keys("ctrl+u")
			d.sees("0 codes")
			acceptFirst()
		}, []string{"E03.9"}},
		{"No pneumonia.", func() { d.keys("ctrl+3", "ctrl+l", "Return") }, []string{"J18.9"}},
		{"Seen today.", func() {
			d.keys("ctrl+2", "End")
			d.write(" Asthma.")
			d.pick("ctrl+k", "J45.909")
		}, []string{"J45.909"}},
		{"Diagnosis: acute appendicitis.", acceptFirst, []string{"K35.80"}},
	}
	var lines strings.Builder
	for i, r := range day {
		fmt.Fprintf(&lines, "{\"id\":\"R%d\",\"text\":%q}\n", i+1, r.text)
	}
	d.save(filepath.Join(d.home, "day.jsonl"), lines.String())
	d.run("icdesk-cli", "init", "ward", "--no-encryption")
	d.run("icdesk-cli", "import", "-w", "ward", "day.jsonl")
	d.startX()
	d.startWindowManager()
	quit := d.launch("-w", "ward")
	d.sees("ward — ICDesk")
	d.write("Anna")
	d.keys("Return")
	for i, r := range day {
		d.sees(fmt.Sprintf("· %d of 10 ·", i+1), "0 codes", "Anna")
		r.work()
		d.sees(fmt.Sprintf("· %d code", len(r.want)))
		d.keys("ctrl+d")
	}
	d.sees("0 reports")
	quit()

	coded := d.decided("ward")
	if len(coded) != len(day) {
		t.Fatalf("want ten coded reports, got %+v", coded)
	}
	if coded[8].Text != "Seen today. Asthma." {
		t.Errorf("the typed words are missing from %q", coded[8].Text)
	}
	for i, r := range coded {
		if slices.Sort(r.Codes); r.Status != "final" || r.Coder != "Anna" || !slices.Equal(r.Codes, day[i].want) {
			t.Errorf("want %v, finalised by Anna; got %+v", day[i].want, r)
		}
	}
}
