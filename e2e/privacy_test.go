package e2e

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	passphrase = "long enough"
	// No title tells of a dialog, and a blinking caret keeps the picture from standing still.
	dialogPause = 2 * time.Second
)

// vault makes an encrypted workspace outside the home folder, with one report in its queue.
func (d *desktop) vault(row string) string {
	dir, file := filepath.Join(d.t.TempDir(), "ward"), filepath.Join(d.t.TempDir(), "reports.jsonl")
	d.save(file, row)
	d.withPassphrase("init", dir)
	d.withPassphrase("import", "-w", dir, file)
	return dir
}

func (d *desktop) withPassphrase(args ...string) string {
	return d.run("env", append([]string{"ICDESK_PASSPHRASE=" + passphrase, filepath.Join(d.bin, "icdesk-cli")}, args...)...)
}

func (d *desktop) openVault(dir string) (quit func()) {
	d.startX()
	d.startWindowManager()
	quit = d.launch("-w", dir, "--coder", "Robin")
	d.sees("Unlock")
	d.write(passphrase)
	d.keys("Return")
	d.sees("1 of 1", "0 codes")
	time.Sleep(dialogPause)
	d.keys("Escape") // the recovery key can wait
	return quit
}

func (d *desktop) unlock() {
	d.sees("Locked")
	d.write(passphrase)
	d.keys("Return")
	d.until("the desk", func() bool { // Enter takes the last coder's name, once the passphrase is checked
		if time.Sleep(dialogPause); strings.HasPrefix(d.title(), "Locked") {
			d.keys("Return")
		}
		return !strings.HasPrefix(d.title(), "Locked")
	})
}

func TestNothingOfAReportIsLeftReadable(t *testing.T) {
	const imported, typed, id, patient, code = "quokkaitis", "wombatosis", "XQ-77341", "PZ-99120", "W61.62XA"
	d, temporary := newDesktop(t), t.TempDir()
	output, err := os.Create(filepath.Join(temporary, "output"))
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	d.env, d.output = append(d.env, "TMPDIR="+temporary), output
	dir := d.vault(`{"id":"` + id + `","patient":"` + patient + `","text":"Fever and ` + imported + `. "}`)
	quit := d.openVault(dir)
	d.pick("ctrl+k", code)
	d.sees("1 code")
	d.keys("ctrl+shift+f")
	d.sees("Search the archive")
	d.write(imported)
	time.Sleep(dialogPause)
	d.keys("Escape", "ctrl+2", "End")
	d.write(typed)
	d.keys("ctrl+a", "ctrl+c", "End", "ctrl+v")
	d.keys("ctrl+shift+w") // before the draft has saved itself
	d.unlock()
	d.sees("1 code")
	d.keys("ctrl+v", "ctrl+shift+w")
	d.sees("Locked")

	planted := []string{imported[:6], typed[:6], id, patient, code} // an index would hold stems
	search := func() {
		for _, folder := range []string{dir, d.home, temporary} {
			err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
				content, _ := os.ReadFile(path)
				for _, word := range planted {
					if bytes.Contains(bytes.ToLower(append(content, path...)), []byte(strings.ToLower(word))) {
						t.Errorf("%s holds %s", path, word)
					}
				}
				if os.IsNotExist(err) {
					return nil
				}
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	search()
	quit()
	search()
	kept := d.withPassphrase("export", "-w", dir, "--format", "jsonl")
	if strings.Count(kept, typed) != 2 {
		t.Errorf("the copy must paste before locking, and not after: %s", kept)
	}
	for _, word := range planted {
		if !strings.Contains(kept, word) {
			t.Errorf("the workspace lacks %s: %s", word, kept)
		}
	}
}

func TestInputKeepsTheWindowOpenAndIdlenessLocksIt(t *testing.T) {
	const limit = 6 * time.Second
	d := newDesktop(t)
	d.save(filepath.Join(d.home, ".config", "fyne", "app.icdesk", "preferences.json"), `{"lockAfterMinutes":0.1}`)
	quit := d.openVault(d.vault(`{"id":"R1","text":"Fever."}`))
	for _, input := range [][]string{{"key", "Shift_L"}, {"mousemove", "600", "300", "mousemove", "620", "310"}} {
		for until := time.Now().Add(limit + time.Second); time.Now().Before(until); time.Sleep(300 * time.Millisecond) {
			d.run("xdotool", input...)
		}
		if title := d.title(); strings.HasPrefix(title, "Locked") {
			t.Fatalf("the window locked despite %v", input)
		}
	}
	d.sees("Locked")
	quit()
}
