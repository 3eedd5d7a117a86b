package gui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestSweepAndListsByKeyboard(t *testing.T) {
	s := atFixture(t)
	s.desk.showSweep()
	screen := annexOf(s.desk, newSweepScreen)
	s.press(fyne.KeyReturn)
	s.sees("overlap2")
	s.press(fyne.KeyDown)
	s.until("the second table", func() bool { return strings.Contains(screen.title.content, "top 3") })

	path := filepath.Join(t.TempDir(), "tables.csv")
	s.tabTo(screen.save)
	s.press(fyne.KeyReturn)
	s.write(path)
	s.press(fyne.KeyReturn)
	s.until("the saved tables", func() bool {
		saved, _ := os.ReadFile(path)
		return strings.HasPrefix(string(saved), "table,k,vote,hamming") && s.idle()
	})

	s.tabTo(screen.lists[0].load)
	s.press(fyne.KeyReturn)
	s.write(s.save("keywords.csv", "code,keyword\nR50.9,fever\nR05.9,cough\n"))
	s.press(fyne.KeyReturn)
	s.sees("2 lines")
}
