package workspace

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"icdesk/classifier"
	"icdesk/internal/codebook"
	"icdesk/internal/codebook/publisher"
	"icdesk/internal/report"
	"icdesk/internal/safefile"
	"icdesk/store"
)

// Once a release has written format 1, its fixture must never change again.
var renewFormat = flag.Bool("renew-format", false, "write testdata/format1 anew; only until the first release")

const formatDir = "testdata/format1"

var (
	formatRows = []string{
		`{"id":"A","text":"Fièvre et toux.","date":"2030-03-14","patient":"P1","sex":"female","age":61,"codes":["R05.9"],"evidence":[{"code":"R05.9","start":10,"end":14}]}`,
		`{"id":"B","text":"Left breast: invasive ductal carcinoma."}`,
		`{"id":"C","text":"To be erased."}`,
	}
	formatTumour  = report.ICDO{Site: "C50.4", Morphology: "8500/3", Grade: 2, Laterality: "left"}
	formatCustoms = Customs{
		Setting:       report.CareSettings[1],
		Abbreviations: []classifier.Abbreviation{{Short: "PD", Long: "Parkinson's disease"}},
		Phrases:       []classifier.Phrase{{Text: "barking", Code: "R05.9"}},
	}
)

// writeFormat keeps the reports as a store and the certificates as a backup, to cover both kinds of file.
func writeFormat(t *testing.T) {
	f := lockedFixture(t, t.TempDir(), Settings{})
	f.importSplit()
	f.ok(f.SetCustoms(formatCustoms))
	f.importLines(formatRows...)
	f.did(f.SaveText(2, "Left breast: invasive ductal carcinoma, grade 2."))
	f.did(f.ConfirmTumour(2, report.ICDO{}, formatTumour))
	f.did(f.Reject(2, "N63.0"))
	f.did(f.Hold(2, "awaiting receptors"))
	f.did(f.Accept(3, "R05.9"))
	_, err := f.Erase(t.Context(), []report.Key{3}, unwatched)
	f.ok(err)
	f.ok(f.Close())
	f.ok(os.MkdirAll(formatDir, 0o755))
	f.ok(os.WriteFile(filepath.Join(formatDir, safefile.StoreName), f.files(f.dir)[f.store.Path(safefile.StoreName)], 0o644))
	f.ok(os.WriteFile(filepath.Join(formatDir, "recovery-key.txt"), []byte(f.FirstRecoveryKey()+"\n"), 0o644))
	f.ok(os.WriteFile(filepath.Join(formatDir, "fields.txt"), []byte(strings.Join(storedFields(), "\n")+"\n"), 0o644))

	f = lockedFixture(t, t.TempDir(), Settings{Profile: CertificateProfile, Classification: codebook.ICD10})
	f.importLines(`{"id":"D","text":"Ia) Aspiration pneumonia\nIb) Parkinson's disease","codes":["J69.0","G20"],"underlying":"G20"}`)
	f.ok(f.Backup(t.Context(), filepath.Join(formatDir, "deaths"+BackupEnding), unwatched))
}

func TestFormat1OpensWhole(t *testing.T) {
	if *renewFormat {
		writeFormat(t)
	}
	f, dir := &fixture{t: t}, t.TempDir()
	expect := func(what string, got, want any) {
		t.Helper()
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", what, got, want)
		}
	}
	f.ok(os.CopyFS(dir, os.DirFS(formatDir)))
	f.opened(Open(dir, "first coder", typing(testPassphrase)))
	f.ok(f.ConfirmRecoveryKey(string(f.files(dir)[filepath.Join(dir, "recovery-key.txt")])))
	expect("reports", f.verify().Reports, 2)
	expect("customs", f.Customs(), formatCustoms)
	a, b := f.byID("A"), f.byID("B")
	expect("A", fmt.Sprintln(a.Text, a.Date, a.Patient, a.Sex, *a.Age, a.Status, a.Codes), "Fièvre et toux. 2030-03-14 P1 female 61 final [R05.9]\n")
	expect("evidence", a.Text[a.Evidence[0].Extent().Start:a.Evidence[0].Extent().End], "toux")
	expect("edition", []string{f.Book(a).Name, f.Title(a, "G20.C")}, []string{"2030", "Parkinsonism, unspecified"})
	expect("tumour", b.Tumours[0].ICDO, formatTumour)
	expect("decisions", fmt.Sprintln(b.Codes, b.Rejected(), b.Decisions[0].Coder, b.Status, b.HoldNote), "[C50.4] [N63.0] first coder held awaiting receptors\n")
	history, err := f.History(b.Key)
	f.ok(err)
	expect("edit", history[len(history)-2].Effect, "wrote “, grade 2”, now in progress")
	expect("the same rows again", f.importLines(formatRows[:2]...).Unchanged, 2)
	expect("undo", f.undo().Action, Held)
	f.ok(f.Close())

	dir = t.TempDir()
	f.ok(Restore(t.Context(), Restoration{File: filepath.Join(formatDir, "deaths"+BackupEnding), Dir: dir, Passphrase: typing(testPassphrase)}, unwatched))
	f.opened(Open(dir, "", typing(testPassphrase)))
	expect("settings", f.Settings(), Settings{Language: "en", Profile: CertificateProfile, Classification: codebook.ICD10})
	expect("underlying cause", f.byID("D").Underlying, report.Code("G20"))
	f.verify()
	f.ok(f.Close())
}

// JSON and gob both pass over a field that they do not know, so a renamed one would be lost without a word.
func TestStoredFieldsKeepTheirNames(t *testing.T) {
	listed, err := os.ReadFile(filepath.Join(formatDir, "fields.txt"))
	if err != nil {
		t.Fatal(err)
	}
	now := storedFields()
	for line := range strings.Lines(string(listed)) {
		if field := strings.TrimSpace(line); !slices.Contains(now, field) {
			t.Errorf("workspaces hold %q, which the program no longer reads; keep the name, or raise the format and convert", field)
		}
	}
}

// storedFields lists the path and kind of every value that a store can hold.
func storedFields() (fields []string) {
	var walk func(path string, t reflect.Type, asJSON bool, within []reflect.Type)
	walk = func(path string, t reflect.Type, asJSON bool, within []reflect.Type) {
		switch kind := t.Kind(); {
		case t == reflect.TypeFor[time.Time]() || slices.Contains(within, t):
			fields = append(fields, path)
		case kind == reflect.Pointer:
			walk(path, t.Elem(), asJSON, within)
		case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
			walk(path+"[]", t.Elem(), asJSON, within)
		case kind != reflect.Struct:
			fields = append(fields, path+" "+kind.String())
		default:
			for field := range t.Fields() {
				name := "." + field.Name
				if tag, _, _ := strings.Cut(field.Tag.Get("json"), ","); asJSON && tag != "" {
					name = "." + tag
				} else if asJSON && field.Anonymous {
					name = ""
				}
				if field.IsExported() && name != ".-" {
					walk(path+name, field.Type, asJSON, append(slices.Clip(within), t))
				}
			}
		}
	}
	for name, value := range map[string]any{
		"entry": store.Entry{}, "values": store.Values{}, "settings": Settings{}, "fit": fitPlan{}, "customs": Customs{},
		"lists": classifier.Lists{}, "places": []Place{}, "library": library{}, "imports": []loggedImport{},
	} {
		walk(name, reflect.TypeOf(value), true, nil)
	}
	walk("volume", reflect.TypeFor[[]publisher.Part](), false, nil)
	slices.Sort(fields)
	return fields
}
