package gui

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// fillDisk makes every write to the store fail, until free is called.
func fillDisk(t *testing.T) (free func()) {
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1, Max: usual.Max}))
	free = func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }
	t.Cleanup(free)
	return free
}

func TestTextOutlastsAFullDisk(t *testing.T) {
	if os.Getenv("ICDESK_FULL_DISK") == "" { // the limit would also stop go test's own log
		alone := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		alone.Env = append(os.Environ(), "ICDESK_FULL_DISK=1")
		if said, err := alone.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, said)
		}
		return
	}
	s, _ := atVault(t)
	s.settle()
	free := fillDisk(t)
	s.typeInReport("Zebra. ")
	s.sees("Your text is still here, but it is not saved")
	s.run("Next report")
	s.sees("The report did not open")
	s.tap("Close")
	s.run(quitCommand)
	s.sees("Leave without saving")
	s.tap("Cancel")

	s.run(lockCommand)
	s.tap("Close the workspace")
	s.settle()
	s.sees("the workspace cannot close")
	s.unlockAs("tester")
	s.sees("Not saved")
	if shown := s.desk.text.editor.Content(); !strings.Contains(shown, "Zebra") || strings.Contains(s.storedText(), "Zebra") {
		t.Fatalf("shown %q, stored %q", shown, s.storedText())
	}
	free()
	s.until("the text to save itself", func() bool { return s.desk.draft.failure == nil })
	if !strings.Contains(s.storedText(), "Zebra") {
		t.Errorf("stored %q", s.storedText())
	}
}
