package gui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestEvaluateByKeyboard(t *testing.T) {
	s := atFixture(t)
	s.desk.showEvaluate()
	e := subscreenOf(s.desk, newEvaluateScreen)

	s.tabTo(e.methods.list)
	s.press(fyne.KeyDown)
	s.press(fyne.KeyReturn)
	s.sees("Van Bodegom")
	for range 4 {
		s.window.Canvas().FocusNext()
	}
	s.write("1.5")
	s.press(fyne.KeyReturn)
	s.sees("Neighbours (k): use a number")
	s.overwrite("1")
	s.press(fyne.KeyReturn)

	s.tabTo(e.splits)
	s.press(fyne.KeyRight)
	s.tabTo(e.start)
	s.press(fyne.KeyReturn)
	s.sees("left out in turn")
	s.sees("bodegom, k 1")
	for range 4 {
		s.press(fyne.KeyDown)
	}
	s.sees("Unspecified acute appendicitis")
	if s.press(fyne.KeyLeft); e.results.table.table.Heading() != "Codes: bodegom, k 1" {
		t.Errorf("Left led to %s", e.results.table.table.Heading())
	}

	path := filepath.Join(t.TempDir(), "out.html")
	s.tabTo(e.export)
	s.press(fyne.KeyReturn)
	s.overwrite(path)
	s.press(fyne.KeyReturn)
	s.sees("The evaluation was exported")
	s.tap("Close")
	if page, _ := os.ReadFile(path); !strings.Contains(string(page), "K35.80") || strings.Contains(string(page), "stranding") {
		t.Errorf("the page must hold codes, and no report's text:\n%s", page)
	}

	s.tabTo(e.methods.sweep)
	s.press(fyne.KeyReturn)
	if s.window.Canvas().Focused() != e.running.cancel {
		t.Error("Cancel lacks the focus")
	}
	s.press(fyne.KeyReturn)
	if s.sees("was cancelled"); !e.export.Disabled() {
		t.Error("there is nothing to export")
	}
	s.tap("Sweep")
	s.sees("overlap2")

	s.tap("Lists…")
	s.window.Canvas().FocusNext()
	s.press(fyne.KeyReturn)
	s.write(s.save("keywords.csv", "code,keyword\nR50.9,fever\nR05.9,cough\n"))
	s.press(fyne.KeyReturn)
	s.sees("2 lines")
}
