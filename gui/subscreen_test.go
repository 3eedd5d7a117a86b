package gui

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// tabTo presses Tab until a control has the focus, so that the test fails if the keyboard cannot reach it.
func (s *session) tabTo(target fyne.Focusable) {
	s.t.Helper()
	for range 40 {
		if s.window.Canvas().Focused() == target {
			return
		}
		s.window.Canvas().FocusNext()
	}
	s.t.Fatalf("Tab never reaches the %T", target)
}

func (s *session) overwrite(words string) {
	s.window.Canvas().Focused().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutSelectAll{})
	s.press(fyne.KeyBackspace)
	s.write(words)
}

func TestArchiveSearchByKeyboard(t *testing.T) {
	s := atFixture(t)
	s.desk.showArchive()
	a := subscreenOf(s.desk, newArchiveScreen)
	s.sees("1 to 6 of 6")
	s.write("apendicitis~")
	s.sees("1 to 3 of 3")
	s.tabTo(a.codes)
	s.write("R00 - R99, Z")
	s.sees("1 to 1 of 1")
	s.tabTo(a.status)
	s.press(fyne.KeyRight)
	s.sees("No report found")
	s.press(fyne.KeyLeft)
	s.sees("1 to 1 of 1")
	s.tabTo(a.period.from)
	s.write("14/3")
	s.press(fyne.KeyReturn)
	s.sees("is not a date")
	s.overwrite("")
	s.sees("1 to 1 of 1")
	s.tabTo(a.words)
	s.press(fyne.KeyReturn)
	s.press(fyne.KeyReturn)
	if s.on("H2"); s.frontSubscreen() != nil {
		t.Error("the archive still hides the desk")
	}
}

func TestOverviewByKeyboard(t *testing.T) {
	s := atFixture(t)
	s.addCode("Z72.0")
	s.desk.showOverview()
	o := subscreenOf(s.desk, newOverviewScreen)
	s.sees("2 new, 1 in progress, 0 held")
	s.sees("of 1 code assigned")
	s.tabTo(o.codes.Chart)
	if s.press(fyne.KeyDown); !strings.HasPrefix(o.codes.Readout(), "K35.80 ") || !strings.HasSuffix(o.codes.Readout(), ": 2") {
		t.Errorf("the commonest code is %q", o.codes.Readout())
	}
	path := s.save("overview.csv", "older")
	s.tabTo(o.export)
	s.press(fyne.KeyReturn)
	s.overwrite(path)
	s.press(fyne.KeyReturn)
	s.sees("exists already")
	s.tap("Replace")
	s.sees("was exported")
	if content, err := os.ReadFile(path); err != nil || !strings.Contains(string(content), "Coders,tester,,added by hand,1") {
		t.Errorf("got %s, %v", content, err)
	}
	s.press(fyne.KeyEscape)
	s.tap("Export…")
	s.overwrite(filepath.Join(path, "beneath-a-file.csv"))
	s.press(fyne.KeyReturn)
	s.sees("Nothing was exported")
	s.press(fyne.KeyEscape)
	s.tabTo(o.days.Chart)
	if s.press(fyne.KeyEscape); s.frontSubscreen() != nil {
		t.Error("Escape did not return to the desk")
	}
}

func TestSecondLookByKeyboard(t *testing.T) {
	s := atFixture(t)
	s.drop("more.jsonl", `{"id":"H4","text":"Lobar consolidation, cough and fever. Pneumonia.","codes":["J18.9"]}
{"id":"odd","text":"Lobar consolidation, cough and fever. Pneumonia.","codes":["I10"]}`)
	s.sees("2 added to the history")
	s.tap("Close")
	s.desk.showSecondLook()
	s.press(fyne.KeyReturn)
	s.sees("100% alike, but has J18.9")
	s.press(fyne.KeyReturn)
	s.on("odd")
	_, err := s.desk.workspace.Reopen(s.desk.report.Key, "second look")
	must(t, err)
	s.desk.showSecondLook()
	s.sees("Changed since")
}

func TestLongWorkIsCancelledFromTheKeyboard(t *testing.T) {
	s := atFixture(t)
	s.desk.showSecondLook()
	screen, ended := subscreenOf(s.desk, newSecondLookScreen), make(chan struct{})
	runBehind(screen.examining, func(ctx context.Context, progress workspace.Progress) (int, error) {
		defer close(ended)
		progress(0.5)
		<-ctx.Done()
		return 0, ctx.Err()
	}, func(int, error) { t.Error("cancelled work gave an answer") })
	s.sees("Cancel")
	s.tabTo(screen.examining.cancel)
	s.press(fyne.KeyReturn)
	<-ended
	if s.sees("was cancelled"); s.window.Canvas().Focused() != screen.start {
		t.Error("the focus stayed on a hidden button")
	}
}

func TestSettingsByKeyboard(t *testing.T) {
	s := atFixture(t)
	s.desk.showSettings()
	screen := subscreenOf(s.desk, newSettingsScreen)
	s.tabTo(screen.care)
	s.press(fyne.KeyRight)
	s.until("the care setting", func() bool { return s.desk.workspace.Customs().Setting == report.CareSettings[1] })
	before := theme.Size(sizeBody)
	s.tabTo(screen.size)
	if s.press(fyne.KeyRight); theme.Size(sizeBody) <= before {
		t.Errorf("the text size is still %v", before)
	}

	s.tabTo(screen.abbreviations.add)
	s.press(fyne.KeyReturn)
	s.write("ZQP")
	s.press(fyne.KeyReturn)
	s.press(fyne.KeyReturn)
	s.sees("Say in words")
	s.write("acute pancreatitis")
	s.press(fyne.KeyReturn)
	s.sees("1 abbreviation")

	s.tabTo(screen.phrases.add)
	s.press(fyne.KeyReturn)
	s.write("nausea")
	s.press(fyne.KeyReturn)
	s.write("G51.0")
	s.press(fyne.KeyReturn)
	s.sees("1 phrase")
	s.until("the phrase's code on the desk", func() bool { return slices.Contains(s.shownCodes(), "G51.0") })

	s.tabTo(screen.abbreviations.list)
	s.press(fyne.KeyDelete)
	s.tap("Remove")
	s.sees("0 abbreviations")
}
