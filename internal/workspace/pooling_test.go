package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

func workstation(t *testing.T, coder string) *fixture {
	f := newFixture(t, Settings{Classification: codebook.None})
	f.SetCoder(coder)
	return f
}

func (f *fixture) exportedAs(o ExportOptions) string {
	f.t.Helper()
	path := filepath.Join(f.t.TempDir(), "export."+string(o.Format))
	_, err := f.ExportFile(f.t.Context(), path, o, unwatched)
	f.ok(err)
	return path
}

func (f *fixture) handedOut() string { return f.exportedAs(ExportOptions{Format: exchange.JSONL}) }

// takes imports files, and checks that a dry run foretold the result.
func (f *fixture) takes(want string, paths ...string) ImportResult {
	f.t.Helper()
	tried, err := f.TryImport(f.t.Context(), paths, exchange.Options{}, 0, unwatched)
	f.ok(err)
	result, err := f.Import(f.t.Context(), paths, exchange.Options{}, unwatched)
	f.ok(err)
	if !strings.Contains(result.String(), want) || tried.String() != result.String() {
		f.t.Fatalf("want %q, foretold %v, got %v %v", want, tried, result, result.Refused)
	}
	return result
}

func (f *fixture) row(line string) string { return f.file("rows.jsonl", line) }

func (f *fixture) resolve(id string, takeFile bool) report.Report {
	f.t.Helper()
	c, err := f.Conflict(f.byID(id).Key)
	f.ok(err)
	return f.did(f.Resolve(c, takeFile))
}

func TestWorkstationsPoolTheirWork(t *testing.T) {
	hub, one, two := workstation(t, "hub"), workstation(t, "one"), workstation(t, "two")
	source := hub.row(`{"id":"A","text":"cough"}` + "\n" + `{"id":"B","text":"rash"}`)
	hub.takes("2 to the queue, 0 updated, 2 already here", source, source)
	batch := hub.handedOut()
	one.takes("2 to the queue", batch)
	two.takes("2 to the queue", batch)

	one.did(one.Reject(one.byID("A").Key, "asthma"))
	early := one.handedOut()
	hub.takes("1 updated, 1 already here", early)
	one.did(one.SaveText(one.byID("A").Key, "dry cough"))
	one.did(one.Accept(one.byID("A").Key, "cough"))
	hub.takes("1 updated, 1 already here", one.handedOut())
	hub.takes("0 updated, 6 already here", early, batch, source)
	one.takes("2 already here", hub.handedOut())

	two.did(two.Accept(two.byID("A").Key, "croup"))
	rival := two.handedOut()
	hub.takes("1 in conflict", rival)
	hub.restart("hub")
	hub.takes("2 already here", rival)
	if keys, _ := hub.Conflicts(); len(keys) != 1 {
		t.Fatal(keys)
	}
	if r := hub.resolve("A", false); r.Text != "dry cough" || r.Coder != "one" || len(r.Rejected()) != 1 || len(r.Rivals) != 0 {
		t.Errorf("%+v", r)
	}
	hub.takes("2 already here", rival)

	// A report whose source has amended it is not wound back by a coder who had the old text.
	hub.takes("1 updated", hub.row(`{"id":"B","text":"rash. Addendum: measles"}`))
	two.did(two.Accept(two.byID("B").Key, "rash"))
	hub.takes("0 updated, 1 already here, 0 refused, 1 in conflict", two.handedOut())
}

func TestNewTextNeverReplacesACodersEdit(t *testing.T) {
	f := workstation(t, "one")
	f.importLines(`{"id":"A","text":"fever","patient":"1"}`, `{"id":"B","text":"rash","patient":"1"}`)
	key := f.byID("A").Key
	f.did(f.SaveText(key, "high fever"))
	f.did(f.Accept(key, "fever"))
	f.takes("1 updated", f.row(`{"id":"A","text":"fever","date":"2026-03-14"}`))
	f.takes("1 already here", f.row(`{"id":"A","text":" fever\r\n"}`))
	f.takes("1 in conflict", f.row(`{"id":"A","text":"fever. Addendum"}`))
	f.takes("1 in conflict", f.row(`{"id":"B","text":"wound","patient":"2"}`))
	if r := f.byID("A"); r.Text != "high fever" || r.Date != "2026-03-14" {
		t.Fatalf("%+v", r)
	}
	if r := f.resolve("A", true); r.Text != "fever. Addendum" || !slices.Equal(r.Codes, []report.Code{"fever"}) {
		t.Errorf("%+v", r)
	}
}

func TestUndoingAnImportLeavesLaterWork(t *testing.T) {
	f := workstation(t, "one")
	f.importLines(`{"id":"amended","text":"a","codes":["x"]}`, `{"id":"disputed","text":"b","codes":["x"]}`, `{"id":"recoded","text":"c","codes":["x"]}`)
	before := f.byID("amended")
	wrong := f.row(strings.Join([]string{
		`{"id":"amended","text":"a2"}`, `{"id":"disputed","text":"b","codes":["y"]}`, `{"id":"recoded","text":"c2"}`,
		`{"id":"zebra","text":"zebra rash","codes":["zebra"]}`, `{"id":"worked","text":"d"}`, `{"id":"tried","text":"e"}`,
	}, "\n"))
	number := f.takes("1 added to the history, 2 to the queue, 2 updated", wrong).Number
	f.did(f.Accept(f.byID("worked").Key, "x"))
	f.did(f.Accept(f.byID("recoded").Key, "y"))
	f.did(f.Accept(f.byID("tried").Key, "x"))
	f.undo()
	f.restart("one")
	undo, err := f.UndoImport(t.Context(), number, unwatched)
	if err != nil || undo.Removed != 2 || undo.Restored != 2 || !slices.Equal(undo.Kept, []string{"recoded", "worked"}) {
		t.Fatal(undo, undo.Kept, err)
	}
	keys, _ := f.Conflicts()
	if fingerprint(f.byID("amended")) != fingerprint(before) || keys != nil || probability(f.advice(report.Report{Text: "zebra rash"}), "zebra") > 0 {
		t.Error("the import left a trace")
	}
	if _, err := f.UndoImport(t.Context(), number, unwatched); !errors.Is(err, ErrNoImport) {
		t.Error(err)
	}
	f.takes("1 added to the history, 1 to the queue, 1 updated, 2 already here, 0 refused, 1 in conflict", wrong)
}

func TestRefusedRowsAreCorrectedAndImportedAgain(t *testing.T) {
	f := newFixture(t, Settings{})
	result := f.takes("4 refused",
		f.file("a.csv", "id;text;code;date\n1;=good;I10;3/14/26\n2;\"-two\nlines\";540.9;3/4/26\n2;;R05.9;\n3;a;b;I10;3/15/26\n"),
		f.row(`{"id":"4","text":"four","codes":["540.9"],"patient":"07"}`+"\n"+`{"id":"5","text":"five" BROKEN}`))
	written, err := result.SaveRefused(filepath.Join(t.TempDir(), "refused.csv"))
	f.ok(err)
	again := f.takes("4 refused", written...)
	written, err = again.SaveRefused(filepath.Join(t.TempDir(), "refused.csv"))
	f.ok(err)
	for _, path := range written {
		content, _ := os.ReadFile(path)
		if bytes.Count(content, []byte("ICD-9")) != 1 {
			t.Errorf("%s", content)
		}
		f.ok(os.WriteFile(path, []byte(strings.NewReplacer("540.9", "K35.80", "a,b", "a b", " BROKEN", "").Replace(string(content))), 0o600))
	}
	f.takes("3 added to the history, 1 to the queue, 0 updated, 0 already here, 0 refused", written...)
	if r := f.byID("2"); r.Text != "-two\nlines" || len(r.Codes) != 2 || r.Date != "2026-03-04" || f.byID("4").Patient != "07" {
		t.Errorf("%+v", r)
	}
}

func TestExportThenImportThroughWorkspaces(t *testing.T) {
	from := workstation(t, "one")
	rapid.Check(t, func(r *rapid.T) {
		id := fmt.Sprint("0", len(must(from.List(View{}))))
		from.importLines(fmt.Sprintf(`{"id":%q,"text":"=né cough","patient":"007","age":0,"edition":"ours"}`, id))
		key := from.byID(id).Key
		for _, action := range rapid.SliceOfN(rapid.IntRange(0, 5), 0, 5).Draw(r, "actions") {
			code := rapid.SampledFrom([]report.Code{"cough", "chest pain, left", "@rash"}).Draw(r, "code")
			switch action { // some are refused, as on a final report
			case 0:
				_, _ = from.Accept(key, code)
			case 1:
				_, _ = from.Reject(key, code)
			case 2:
				_, _ = from.AcceptWords(key, code, report.Span{Start: 1, End: 4})
			case 3:
				_, _ = from.SaveText(key, "-né\r\n😀 \"cough\"")
			case 4:
				_, _ = from.Hold(key, "+histology")
			case 5:
				_, _ = from.Finalise(key, "checked")
			}
		}
	})
	want := must(os.ReadFile(from.handedOut()))
	for _, format := range exchange.Formats {
		to := workstation(t, "two")
		to.takes("0 refused", from.exportedAs(ExportOptions{Format: format}))
		for _, row := range must(from.List(View{})) {
			if a, b := from.byID(row.ID), to.byID(row.ID); a.Status != b.Status || a.Edition != b.Edition || !slices.Equal(a.Codes, b.Codes) {
				t.Fatalf("%s:\n%+v\n%+v", format, a, b)
			}
		}
		if got := must(os.ReadFile(to.handedOut())); format != exchange.FHIR && !bytes.Equal(got, want) {
			t.Errorf("%s lost something", format)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
