package main

import (
	"encoding/json"
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"icdesk/internal/testkit"
)

// leftOvers is what no report's words hold: markup, escapes, base64, or a wrongly decoded character.
var leftOvers = regexp.MustCompile(`\\[a-z.'TE]|</?[a-zA-Z]+>|\|\||[A-Za-z0-9+/]{60}|\x{FFFD}|[ÃÒÓÕ]|[\x00-\x08\r]`)

func TestRealFilesImportAsReadableText(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testkit.Data(t, "formats"), "*", "*"))
	if len(paths) == 0 {
		t.Fatal("no sample files")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			folder := filepath.Join(t.TempDir(), "w")
			run := func(args ...string) (string, error) {
				out, err := exec.Command("icdesk-cli", args...).CombinedOutput()
				return string(out), err
			}
			if out, err := run("init", folder, "--no-encryption", "--codebook", "none"); err != nil {
				t.Fatal(out, err)
			}
			out, err := run("import", "-w", folder, path)
			if strings.Contains(out, "could be macintosh") {
				out, err = run("import", "-w", folder, "--encoding", "macintosh", path)
			}
			if linkOnly := filepath.Base(path) == "documentreference-example.json"; linkOnly != (err != nil) || linkOnly != strings.Contains(out, "only a link") {
				t.Fatal(out, err)
			} else if linkOnly {
				return
			}
			exported, err := exec.Command("icdesk-cli", "export", "-w", folder, "--format", "jsonl").Output()
			if err != nil || len(exported) == 0 {
				t.Fatal("nothing was exported:", err)
			}
			for reports := json.NewDecoder(strings.NewReader(string(exported))); ; {
				var r struct{ Text, Status string }
				if err := reports.Decode(&r); errors.Is(err, io.EOF) {
					break
				} else if err != nil {
					t.Fatal(err)
				}
				if len(strings.Fields(r.Text)) < 30 || leftOvers.MatchString(r.Text) || r.Status != "new" {
					t.Errorf("%s, with %q: %.300s", r.Status, leftOvers.FindString(r.Text), r.Text)
				}
			}
		})
	}
}
