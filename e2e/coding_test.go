package e2e

import (
	"encoding/json"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Where the first suggestion's Accept button is, in the sample's window as it first opens.
const acceptX, acceptY = "1282", "125"

type exported struct {
	ID, Text, Status, Coder string
	Codes                   []string
	Decisions               []struct{ Code, Verdict string }
}

func (d *desktop) openSample() (quit func()) {
	d.startX()
	d.startWindowManager()
	quit = d.launch("--coder", "Robin")
	d.sees("Welcome")
	d.keys("Return")
	d.sees("1 of 20", "0 codes, 0 rejected")
	return quit
}

func (d *desktop) sample() string {
	return filepath.Join(d.home, ".config", "fyne", "app.icdesk", "sample")
}

// decided returns a workspace's reports that have decisions, as the command line exports them.
func (d *desktop) decided(dir string) []exported {
	var reports []exported
	for line := range strings.Lines(d.run("icdesk-cli", "export", "-w", dir, "--format", "jsonl")) {
		var r exported
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			d.t.Fatal(err)
		}
		if len(r.Decisions) > 0 {
			reports = append(reports, r)
		}
	}
	return reports
}

func TestEveryDecisionSurvivesQuitting(t *testing.T) {
	const typed, lastWords = "Acute appendicitis with fever, nausea and abdominal pain.", " Seen again."
	d := newDesktop(t)
	quit := d.openSample()

	d.until("a click on Accept", func() bool { // the title can be ahead of the picture; accepting twice is harmless
		d.run("xdotool", "mousemove", "--window", d.window(), acceptX, acceptY, "sleep", "0.2", "click", "1")
		return strings.Contains(d.title(), "1 code, 0 rejected")
	})
	d.run("xdotool", "mousemove", "0", "0")
	d.keys("Down", "Delete")
	d.sees("1 code, 1 rejected")

	d.keys("ctrl+n")
	d.sees("21 of 21")
	d.write(typed)
	d.sees("0 codes, 0 rejected — ICDesk") // there are suggestions, and the draft is saved
	d.keys("ctrl+3", "Home", "ctrl+r")
	d.sees("0 codes, 1 rejected")
	d.keys("ctrl+Return")
	d.sees("1 code, 1 rejected")
	d.keys("ctrl+k")
	d.write("W61.62XA")
	d.keys("Return")
	d.sees("2 codes, 1 rejected")
	d.keys("ctrl+2", "End")
	d.write(lastWords)
	quit() // before the draft has saved itself

	quit = d.launch("--coder", "Robin")
	d.sees("21 of 21", "2 codes, 1 rejected") // where the coder left off
	d.keys("ctrl+1", "Home")
	d.sees("· 1 of 21", "1 code, 1 rejected")
	d.keys("ctrl+d")
	d.sees("· 2 of 21", "0 codes")
	quit()

	reports := d.decided(d.sample())
	if len(reports) != 2 {
		t.Fatalf("want two reports with decisions, got %+v", reports)
	}
	for i, want := range [][]bool{{true, false}, {false, true, true}} {
		var taken []bool // accepted or added, which depends on the ranking
		var kept []string
		for _, decision := range reports[i].Decisions {
			if taken = append(taken, decision.Verdict != "rejected"); decision.Verdict != "rejected" {
				kept = append(kept, decision.Code)
			}
		}
		if !slices.Equal(taken, want) || !slices.Equal(kept, reports[i].Codes) {
			t.Errorf("want codes taken as in %v, got %+v", want, reports[i])
		}
	}
	if reports[0].Status != "final" || reports[1].Text != typed+lastWords {
		t.Errorf("want a final report and the typed text, got %+v", reports)
	}
}

func TestACodeIsFoundInTheCodeBookByKeyboard(t *testing.T) {
	d := newDesktop(t)
	quit := d.openSample()
	d.keys("ctrl+b")
	d.sees("Code book")
	d.write("struck by duck")
	d.until("the code to be added", func() bool { // Enter does nothing until the search has answered
		if strings.Contains(d.title(), "Code book") {
			d.keys("Return")
			time.Sleep(dialogPause) // the title lags, and a second Enter would accept a suggestion
		}
		return strings.Contains(d.title(), "1 code")
	})
	d.keys("ctrl+5", "ctrl+b")
	d.sees("Code book")
	d.keys("Escape")
	d.sees("1 code")
	quit()
	if reports := d.decided(d.sample()); len(reports) != 1 || !slices.Equal(reports[0].Codes, []string{"W61.62XA"}) {
		t.Errorf("want W61.62XA on one report, got %+v", reports)
	}
}

func TestWithoutGraphicsTheAppSaysSoAndEnds(t *testing.T) {
	d := newDesktop(t)
	refuses := func(want string) {
		said, err := d.try("icdesk")
		exit, ended := errors.AsType[*exec.ExitError](err)
		if !ended || exit.ExitCode() != 1 || !strings.Contains(said, want) || strings.Count(said, "\n") != 1 {
			t.Errorf("want one line with %q and status 1, got %v:\n%s", want, err, said)
		}
	}
	refuses("no display")
	d.startX("-extension", "GLX")
	refuses("no OpenGL")
}
