package results

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestSavedFilesArePrivateAndKeepTextAsText(t *testing.T) {
	const label = `=1+1"><script>`
	page := Page{
		Title: label, Notes: []string{label}, Plots: []Plot{{Name: label, XTitle: label, Lines: []Line{{label, []float64{0, 1}, []float64{1, 0.5}}}}},
		Tables: []Table{{Name: label, Method: label, Note: label, Subject: label, Columns: []string{label}, Rows: []Row{
			{label, label, []Cell{{Gap, -0.25, -0.5, 0.125}}},
		}}},
	}
	saved := func(name string) string {
		path := filepath.Join(t.TempDir(), name)
		if err := page.Save(path); err != nil {
			t.Fatal(err)
		}
		if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
		content, _ := os.ReadFile(path)
		return string(content)
	}
	if html := saved("a.HTML"); strings.Contains(html, "<script") || !strings.Contains(html, `points="0.0,0.0 300.0,150.0 "`) || !strings.Contains(html, "<td>-0.250") {
		t.Error(html)
	}
	lines, err := csv.NewReader(strings.NewReader(saved("a.csv"))).ReadAll()
	if want := append(slices.Repeat([]string{"'" + label}, 5), "-0.25", "-0.5", "0.125"); err != nil || !slices.Equal(lines[2], want) {
		t.Error(lines, err)
	}
}
