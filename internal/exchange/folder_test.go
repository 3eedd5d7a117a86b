package exchange

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFolder(t *testing.T) {
	root := filepath.Join(t.TempDir(), "in")
	for name, content := range map[string]string{
		".DS_Store": "x", "a/1.hl7": hl7Start + "OBX|1|TX|||Early", "a/2.hl7": hl7Clean, "b/note": `{\rtf1 Cough}`, "b/old.doc": "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\x00",
		"c/Report.ndjson": strings.Replace(fhirResults, "R1", "R2", 1), "c/Subject.ndjson": fhirPerson + "\n" + fhirFinding, "logo.gif": "GIF89a\x00\x01",
	} {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(root, filepath.Join(root, "loop")); err != nil {
		t.Skip(err)
	}
	want := []string{
		"skipped: in/.DS_Store is hidden", `skipped: the last version of report "R1" is another message, in in/a/2.hl7`, "Pneumonia", `-1 "Cough"`,
		"in/b/old.doc is an old", "R2" + fhirWanted[2:], "skipped: in/c/Subject.ndjson is FHIR", "skipped: in/logo.gif is a picture", "skipped: in/loop is a link to a folder",
	}
	got := strings.Split(described(root, Options{}), "\n")
	for i, line := range got {
		if len(got) != len(want) || !strings.Contains(line, strings.ReplaceAll(want[i], "/", string(filepath.Separator))) {
			t.Fatalf("row %d of\n%s", i, strings.Join(got, "\n"))
		}
	}
	for _, err := range Read(root, Options{}) {
		if err != nil {
			t.Error(err)
		}
		break // a reader that goes on would panic
	}
}

func BenchmarkReadFolder(b *testing.B) {
	folder := b.TempDir()
	for i := range 10_000 {
		words := strings.Repeat("The appendix is dilated. ", 50)
		content := []string{words, `{\rtf1 ` + words + `}`, hl7Clean, cdaClean}[i%4]
		content = strings.NewReplacer("R1", fmt.Sprint("R", i), "C1", fmt.Sprint("C", i)).Replace(content)
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i)), []byte(content), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	benchmarkRead(b, folder)
}
