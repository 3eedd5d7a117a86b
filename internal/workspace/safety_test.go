package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/safefile"
)

const testPassphrase = "first passphrase"

var ownLabels = Settings{Classification: codebook.None}

func typing(passphrase string) func() (string, error) {
	return func() (string, error) { return passphrase, nil }
}

func lockedFixture(t *testing.T, dir string, settings Settings) *fixture {
	t.Helper()
	w, err := Create(dir, settings, Protection{Passphrase: testPassphrase}, "first coder")
	f := &fixture{w, t}
	f.ok(err)
	t.Cleanup(func() { f.ok(f.Close()) })
	return f
}

func (f *fixture) opened(w *Workspace, err error) {
	f.t.Helper()
	f.ok(err)
	f.Workspace = w
}

func (f *fixture) verify() Verification {
	f.t.Helper()
	v, err := f.Verify(f.t.Context(), unwatched)
	f.ok(err)
	return v
}

func (f *fixture) found(words string) int {
	f.t.Helper()
	found, err := f.Search(f.t.Context(), Query{Text: words, Limit: 1}, unwatched)
	f.ok(err)
	return found.Total
}

// files returns the content of every file below the folders, by path.
func (f *fixture) files(folders ...string) map[string][]byte {
	f.t.Helper()
	all := map[string][]byte{}
	for _, folder := range folders {
		f.ok(filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				all[path], err = os.ReadFile(path)
			}
			if errors.Is(err, fs.ErrNotExist) { // the search index merges its files in the background
				return nil
			}
			return err
		}))
	}
	return all
}

// holding lists the files that have a word, in any case.
func (f *fixture) holding(word string, folders ...string) (paths []string) {
	f.t.Helper()
	for path, content := range f.files(folders...) {
		if bytes.Contains(bytes.ToLower(content), []byte(word)) {
			paths = append(paths, path)
		}
	}
	return paths
}

func TestErasingLeavesNoTrace(t *testing.T) {
	f, drive := newFixture(t, ownLabels), filepath.Join(t.TempDir(), "drive")
	f.importLines(`{"id":"A","text":"sore knee","codes":["knee"]}`)
	path := f.file("zqxj.jsonl", `{"id":"ZQXJ1","patient":"zqxj2","text":"zqxj rash"}`)
	_, err := f.Import(t.Context(), []string{path}, exchange.Options{}, unwatched)
	f.ok(err)
	key := f.byID("ZQXJ1").Key
	f.did(f.SaveText(key, "zqxj rash, zqxjitis"))
	f.did(f.Accept(key, "zqxj label"))
	f.did(f.Finalise(key, ""))
	f.did(f.Correct(key, "zqxj label", "rash", "zqxj asked"))
	f.ok(f.KeepPlace(key, View{Filter: Filter{Patient: "zqxj2"}}))
	f.importLines(`{"id":"B","text":"sore elbow","codes":["elbow"]}`)
	if f.found("zqxj") != 1 {
		t.Fatal("the index should hold the word at first")
	}
	f.ok(f.BackUpIfDue(t.Context()))
	f.ok(os.Mkdir(drive, 0o700))
	f.ok(f.SetBackupFolder(t.Context(), drive))
	if holding := f.holding("zqxj", f.dir, drive); len(holding) < 4 {
		t.Fatalf("the store, the model and two backups should hold the word at first: %v", holding)
	}

	f.ok(os.Rename(drive, drive+" away"))
	erasure, err := f.Erase(t.Context(), []report.Key{key}, unwatched)
	if f.ok(err); erasure.Unfinished == nil || !strings.Contains(erasure.Unfinished.Error(), drive) {
		t.Errorf("with the drive away: %v", erasure.Unfinished)
	}
	if index := f.files(f.store.Path(searchCache)); len(index) > 0 {
		t.Error("the old index is still there; it keeps deleted words, in a form that no search for bytes finds")
	}
	if holding := f.holding("zqxj", f.dir); f.found("zqxj") > 0 || f.found("sore") != 2 || holding != nil {
		t.Errorf("still in %v, or the index is wrong", holding)
	}
	f.restart("first coder")
	f.ok(os.Rename(drive+" away", drive))
	f.ok(f.BackUpIfDue(t.Context()))
	if holding := f.holding("zqxj", f.dir, drive); holding != nil || len(f.holding("knee", drive)) != 1 {
		t.Errorf("with the drive back: still in %v, or no new backup", holding)
	}
	lines, err := f.Audit(t.Context(), AuditFilter{Report: key}, 99)
	if f.ok(err); len(lines) != 6 || lines[0].Action != Erased || lines[0].Coder != "first coder" || !lines[1].Blanked {
		t.Errorf("the audit trail has %+v", lines)
	}
	if v := f.verify(); v.Reports != 2 {
		t.Error(v)
	}
}

func TestKeysChangeEverywhere(t *testing.T) {
	keyring.MockInit()
	f := lockedFixture(t, t.TempDir(), ownLabels)
	first, dir := f.FirstRecoveryKey(), f.dir
	unsaved := func() bool { is, err := f.RecoveryKeyUnsaved(); f.ok(err); return is }
	if err := f.ConfirmRecoveryKey(first[1:]); !errors.Is(err, ErrWrongRecoveryKey) || !unsaved() {
		t.Errorf("confirming a wrong key: %v", err)
	}
	if f.ok(f.ConfirmRecoveryKey(strings.NewReplacer("-", " ", "0", "o").Replace(strings.ToLower(first)))); unsaved() {
		t.Error("the key is not confirmed")
	}
	f.did(f.NewReport("sore knee"))
	f.ok(f.BackUpIfDue(t.Context()))
	f.ok(f.Remember(testPassphrase))
	second, err := f.RenewRecoveryKey()
	if f.ok(err); !unsaved() {
		t.Error("a new key counts as saved")
	}
	f.ok(f.Close())
	if _, err := Recover(dir, "", first, "second passphrase"); !errors.Is(err, ErrWrongRecoveryKey) {
		t.Errorf("with the replaced key: %v", err)
	}
	f.opened(Recover(dir, "", second, "second passphrase"))
	if err := f.CheckPassphrase(testPassphrase); !errors.Is(err, ErrWrongPassphrase) {
		t.Errorf("the forgotten passphrase: %v", err)
	}
	f.ok(f.Close())
	f.opened(OpenRemembered(dir, "", typing("never asked")))
	backups := AutomaticBackups(dir)
	if len(backups) != 1 {
		t.Fatalf("backups: %v", backups)
	}
	f.ok(Restore(t.Context(), Restoration{File: backups[0].Path, Dir: t.TempDir(), Passphrase: typing("second passphrase")}, unwatched))

	account := keyringAccount(dir)
	f.ok(f.Close())
	f.ok(keyring.Set(keyringService, account, "outdated"))
	f.opened(OpenRemembered(dir, "", typing("second passphrase")))
	f.ok(f.StopRemembering())
	if _, err := keyring.Get(keyringService, account); err == nil || f.Remembered() {
		t.Error("it is still remembered")
	}
	keyring.MockInitWithError(errors.New("no keyring"))
	if err := f.Remember("second passphrase"); err == nil || f.Remembered() {
		t.Error("it is remembered without a keyring")
	}
}

func TestRotationKeepsTheLatestDays(t *testing.T) {
	f, drive := newFixture(t, ownLabels), t.TempDir()
	f.ok(f.SetBackupFolder(t.Context(), drive))
	for day := range 9 {
		old := BackupFile{Time: time.Now().AddDate(0, 0, -2-day), era: "0"}
		f.ok(os.WriteFile(filepath.Join(f.BackupFolder(), old.name()), nil, 0o600))
	}
	mine := filepath.Join(f.BackupFolder(), "mine"+BackupEnding)
	f.ok(f.Backup(t.Context(), mine, unwatched))
	for range 2 {
		f.did(f.NewReport("sore knee"))
		f.ok(f.BackUpIfDue(t.Context()))
	}
	kept := AutomaticBackups(f.dir)
	if _, err := os.Stat(mine); err != nil || len(kept) != BackupDays || kept[0].sequence != 3 || time.Since(kept[BackupDays-1].Time) > 6*24*time.Hour {
		t.Errorf("kept %v; the user's own: %v", kept, err)
	}

	copied := filepath.Join(t.TempDir(), "copy")
	f.ok(f.Close())
	f.ok(os.CopyFS(copied, os.DirFS(f.dir)))
	f.opened(Open(copied, "", nil))
	erasure, err := f.Erase(t.Context(), []report.Key{1}, unwatched)
	if f.ok(err); erasure.Unfinished == nil || !reflect.DeepEqual(AutomaticBackups(copied), kept) {
		t.Errorf("a copy touched the original's backups, or did not say that it left them: %v", erasure.Unfinished)
	}
}

func TestViewsOfOtherPatientsAreRecordedOnce(t *testing.T) {
	f := newFixture(t, ownLabels)
	f.importLines(`{"id":"A","patient":"P","text":"a"}`, `{"id":"B","patient":"P","text":"b"}`, `{"id":"C","patient":"Q","text":"c"}`, `{"id":"D","text":"d"}`)
	for _, coder := range []string{"Ada", "Ada", "Ben"} {
		f.SetCoder(coder)
		f.ok(f.RecordView(f.byID("A"), 4, 1, 2, 3))
	}
	lines, err := f.Audit(t.Context(), AuditFilter{Action: Viewed}, 9)
	if f.ok(err); len(lines) != 2 || lines[1].Coder != "Ada" || lines[1].Subject() != "C, D" {
		t.Errorf("got %+v", lines)
	}
}

func TestDamagedCachesAreRebuilt(t *testing.T) {
	f, random := newFixture(t, ownLabels), rand.New(rand.NewPCG(5, 6))
	f.importLines(`{"id":"A","text":"sore knee","codes":["knee"]}`, `{"id":"B","text":"sore elbow","codes":["elbow"]}`, `{"id":"C","text":"knee pain"}`)
	f.ok(f.SetBackupFolder(t.Context(), t.TempDir()))
	answers := func() string {
		f.ok(f.Assess(t.Context(), unwatched))
		rows, err := f.List(View{Order: LeastConfident})
		f.ok(err)
		return fmt.Sprint(f.found("knee"), rows, probability(f.advice(f.byID("C")), "knee"))
	}
	want := answers()
	f.ok(f.Close())
	sound := f.files(f.dir)
	for _, path := range slices.Sorted(maps.Keys(sound)) {
		for round := 0; round < 4 && filepath.Base(path) != safefile.StoreName; round++ {
			f.ok(os.RemoveAll(f.store.Path(searchCache)))
			f.ok(os.Mkdir(f.store.Path(searchCache), 0o700))
			for other, content := range sound {
				f.ok(os.WriteFile(other, content, 0o600))
			}
			harmed, at := bytes.Clone(sound[path]), random.IntN(len(sound[path]))
			if harmed[at] ^= 1 << random.IntN(8); round == 0 {
				harmed = harmed[:at]
			}
			f.ok(os.WriteFile(path, harmed, 0o600))
			f.opened(Open(f.dir, "", nil))
			if got := answers(); got != want {
				t.Errorf("%s, harmed at %d: got %s, want %s", path, at, got, want)
			}
			f.verify()
			f.ok(f.Close())
		}
	}
}

func TestErasingReachesAFormerBackupFolder(t *testing.T) {
	f, drive := newFixture(t, ownLabels), t.TempDir()
	f.importLines(`{"text":"zqxj"}`, `{"text":"knee"}`)
	f.ok(f.SetBackupFolder(t.Context(), drive))
	f.ok(f.SetBackupFolder(t.Context(), ""))
	for key := range report.Key(2) {
		erasure, err := f.Erase(t.Context(), []report.Key{key + 1}, unwatched)
		if f.ok(errors.Join(err, erasure.Unfinished)); key == 0 && f.holding("zqxj", drive) != nil {
			t.Error("the former folder still has it")
		}
		f.ok(os.RemoveAll(drive)) // once emptied, it is not missed
	}
}

func TestIndexFollowsAnOlderStoreThatIsPutBack(t *testing.T) {
	f := newFixture(t, ownLabels)
	r, path := f.did(f.NewReport("knee")), f.store.Path(safefile.StoreName)
	older := f.files(f.dir)[path]
	f.did(f.SaveText(r.Key, "elbow"))
	f.found("elbow")
	f.ok(f.Close())
	f.ok(os.WriteFile(path, older, 0o600))
	if f.opened(Open(f.dir, "", nil)); f.found("knee") != 1 || f.found("elbow") != 0 {
		t.Error("the index answers for the later store")
	}
}
