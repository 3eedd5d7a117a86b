package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRetakeScreenshots(t *testing.T) {
	folder := os.Getenv("ICDESK_SCREENSHOTS")
	if folder == "" {
		t.Skip("run `make screenshots`")
	}
	d := newDesktop(t)
	save := func(name string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(d.picture()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	quit := d.openSample()
	d.keys("ctrl+1", "Down", "Down", "Down", "Down", "Down", "Down")
	d.sees("7 of 20", "0 codes")
	d.keys("ctrl+shift+s", "Down", "Return") // it is a discharge summary
	d.pick("ctrl+k", "I11.0")
	d.sees("1 code")
	d.pick("ctrl+k", "I50.23")
	d.sees("2 codes")
	d.keys("ctrl+3", "Home", "Down")
	save("desk.png")
	d.keys("ctrl+4", "Return")
	d.sees("Side by side")
	save("compare.png")
	d.keys("Escape", "F1")
	save("keys.png")
	d.keys("Escape", "ctrl+3", "ctrl+b")
	d.sees("Code book")
	save("codebook.png")
	quit()
}
