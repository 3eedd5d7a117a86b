//go:build linux

package store

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"icdesk/internal/report"
)

func TestDiskWithoutRoomLosesNothing(t *testing.T) {
	s := worked(t, "")
	want, err := everything(s)
	must(t, err)
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	add := func(tx *Tx) error {
		return tx.Add(Entry{}, []report.Report{{ID: "long", Text: strings.Repeat("word ", 1<<20)}})
	}
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4 << 20, Max: usual.Max}))
	err = s.Update(add)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if err == nil || !strings.Contains(err.Error(), "cannot write to "+s.dir) {
		t.Errorf("without room: %v", err)
	}
	if got, err := everything(s); got != want {
		t.Errorf("the store has changed (%v)", err)
	}
	must(t, s.Update(add))
	_, err = s.Verify(t.Context(), unwatched)
	must(t, err)
}

func TestReadOnlyWorkspaceIsNotCalledDamaged(t *testing.T) {
	s := created(t, "")
	must(t, s.Close())
	for _, folder := range []string{s.dir, filepath.Dir(s.dir), filepath.Dir(filepath.Dir(s.dir))} {
		must(t, os.Chmod(folder, 0o755))
	}
	must(t, os.Chmod(s.Path(fileName), 0o444))
	if os.Geteuid() == 0 { // who may write anywhere
		if err := syscall.Seteuid(65534); err != nil {
			t.Skip(err)
		}
		defer func() { must(t, syscall.Seteuid(0)) }()
	}
	if _, err := Open(s.dir, given("")); err == nil || !strings.Contains(err.Error(), "is read-only") {
		t.Errorf("got %v", err)
	}
}
