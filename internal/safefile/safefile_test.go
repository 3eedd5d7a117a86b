package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestWholeOrNotAtAll(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "export.csv")
	if err := os.WriteFile(path, []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		fault error
		want  string
	}{{errors.New("disk full"), "old"}, {nil, "new"}} {
		err := Write(path, func(w io.Writer) error {
			_, _ = io.WriteString(w, "new")
			return step.fault
		})
		content, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(folder)
		if !errors.Is(err, step.fault) || string(content) != step.want || len(entries) != 1 {
			t.Fatalf("got %v, %q and %d files; want %v, %q and one file", err, content, len(entries), step.fault, step.want)
		}
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("mode is %v", info.Mode())
	}
}
