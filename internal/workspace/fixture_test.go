package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"icdesk/classifier"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

// fixture is a real workspace, with shorthands that fail the test on any error.
type fixture struct {
	*Workspace
	t *testing.T
}

func newFixture(t *testing.T, settings Settings) *fixture {
	t.Helper()
	w, err := Create(filepath.Join(t.TempDir(), "w"), settings, Protection{NoEncryption: true}, "first coder")
	f := &fixture{w, t}
	f.ok(err)
	t.Cleanup(func() { f.ok(f.Close()) })
	return f
}

func sampleFixture(t *testing.T) *fixture {
	t.Helper()
	w, err := OpenSample(filepath.Join(t.TempDir(), "sample"), "first coder")
	f := &fixture{w, t}
	f.ok(err)
	t.Cleanup(func() { f.ok(f.Close()) })
	return f
}

func (f *fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) did(r report.Report, err error) report.Report {
	f.t.Helper()
	f.ok(err)
	return r
}

func (f *fixture) restart(coder string) {
	f.t.Helper()
	f.ok(f.Close())
	w, err := Open(f.dir, coder, nil)
	f.ok(err)
	f.Workspace = w
}

func (f *fixture) file(name, content string) string {
	f.t.Helper()
	path := filepath.Join(f.t.TempDir(), name)
	f.ok(os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (f *fixture) importLines(lines ...string) ImportResult {
	f.t.Helper()
	path := f.file("reports.jsonl", strings.Join(lines, "\n"))
	result, err := f.Import(f.t.Context(), []string{path}, exchange.Options{}, func(float64) {})
	f.ok(err)
	return result
}

func (f *fixture) byID(id string) report.Report {
	f.t.Helper()
	key, err := f.Find(id)
	f.ok(err)
	return f.did(f.Report(key))
}

func (f *fixture) advice(r report.Report) Advice {
	f.t.Helper()
	advice, err := f.Suggest(r, classifier.Options{})
	f.ok(err)
	return advice
}

func (f *fixture) undo() Undo {
	f.t.Helper()
	undo, err := f.Undo()
	f.ok(err)
	return undo
}

// probability is 0 for a code that is not suggested.
func probability(a Advice, code report.Code) float64 {
	if at := slices.IndexFunc(a.Suggestions, func(s Suggestion) bool { return s.Code == code }); at >= 0 {
		return a.Suggestions[at].Probability
	}
	return 0
}

func unwatched(float64) {}
