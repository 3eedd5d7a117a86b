package publisher

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

const cm, who, labels = codebook.ICD10CM, codebook.ICD10, codebook.None

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fixture(name string) string { return string(must(os.ReadFile(filepath.Join("testdata", name)))) }

func save(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// zipped takes names and contents in turn.
func zipped(members ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(members); i += 2 {
		must(must(archive.Create(members[i])).Write([]byte(members[i+1])))
	}
	must(0, archive.Close())
	return data.String()
}

func read(t *testing.T, c codebook.Classification, paths ...string) []Part {
	t.Helper()
	parts, _, err := Read(t.Context(), paths, Options{Classification: c})
	if err != nil {
		t.Fatal(err)
	}
	return parts
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func entry(t *testing.T, edition *codebook.Edition, code report.Code) codebook.Entry {
	t.Helper()
	found, ok := edition.Lookup(code)
	if !ok {
		t.Fatalf("%s lacks %s", edition.Name, code)
	}
	return found
}

func billable(edition *codebook.Edition) (codes []report.Code) {
	for _, entry := range edition.Entries {
		if entry.Billable {
			codes = append(codes, entry.Code)
		}
	}
	return codes
}

func heading(e *codebook.Edition) string { return e.Name + " " + string(e.From) + ".." + string(e.To) }

func linked(note codebook.Note) (links []string) {
	for _, link := range note.Links {
		links = append(links, note.Text[link.Start:link.End]+"="+link.String())
	}
	return links
}
