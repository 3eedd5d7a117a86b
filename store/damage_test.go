package store

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"icdesk/internal/report"
)

const (
	noteDocument Document[string] = "note"
	bookDocument Bulk[string]     = "book"
)

func unwatched(float64) {}

// worked returns a store with branches, long values, and free pages that hold earlier states.
func worked(t *testing.T, passphrase string) *Store {
	t.Helper()
	s := created(t, passphrase)
	s.db.NoSync = true
	reports := make([]report.Report, 40)
	for i := range reports {
		reports[i] = report.Report{ID: fmt.Sprint("R", i), Text: strings.Repeat("word ", i%7*i)}
	}
	must(t, s.Update(func(tx *Tx) error {
		return errors.Join(tx.Add(Entry{}, reports), bookDocument.Save(tx, strings.Repeat("code ", 1000)), tx.Remove(Entry{}, KeysOf(7)))
	}))
	for i := range 12 {
		must(t, s.Update(func(tx *Tx) error {
			before := reports[3*i]
			after := before
			after.Codes = []report.Code{"K35.80"}
			return errors.Join(tx.Change(Entry{}, before, after), noteDocument.Save(tx, fmt.Sprint(i)))
		}))
	}
	return s
}

// everything reads a store by each way in.
func everything(s *Store) (string, error) {
	var all strings.Builder
	err := s.View(func(tx *Tx) error {
		note, noteErr := noteDocument.Load(tx)
		book, bookErr := bookDocument.Load(tx)
		errs := []error{noteErr, bookErr}
		fmt.Fprintln(&all, note, book, tx.Sequence(), tx.LastKey())
		for summary, err := range tx.Summaries() {
			r, reportErr := tx.Report(summary.Key)
			if errs = append(errs, err); err == nil {
				errs = append(errs, reportErr)
			}
			fmt.Fprintln(&all, summary, r.Text, r.Codes)
		}
		for r, err := range tx.Reports(1) {
			errs = append(errs, err)
			fmt.Fprintln(&all, r.Key, r.Codes)
		}
		for entry, err := range tx.Entries(0) {
			errs = append(errs, err)
			fmt.Fprintln(&all, entry.Hash)
		}
		return errors.Join(errs...)
	})
	return all.String(), err
}

// judge opens a harmed file. It must read as before, and take a change, or else be called damaged.
func judge(t *testing.T, dir string, key []byte, file []byte, want, harm string) (damaged bool) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, fileName), file, 0o600))
	s, err := Open(dir, knownKey(key))
	if err == nil {
		defer s.Close()
		s.db.NoSync = true
		var got string
		if got, err = everything(s); err == nil && got != want {
			t.Errorf("%s: other data, without a word", harm)
		}
		err = errors.Join(err, s.Update(func(tx *Tx) error { return tx.Add(Entry{}, []report.Report{planted}) }))
		if _, verdict := s.Verify(t.Context(), unwatched); err != nil && verdict == nil {
			t.Errorf("%s: verified, despite %v", harm, err)
		} else if err == nil {
			err = verdict
		}
	}
	if err != nil && !errors.Is(err, ErrDamaged) {
		t.Errorf("%s: %v", harm, err)
	}
	return err != nil
}

func TestDamageIsReportedOrHarmless(t *testing.T) {
	flips := 400
	if os.Getenv("ICDESK_THOROUGH") != "" {
		flips = 10_000
	}
	for _, passphrase := range []string{"", "a passphrase"} {
		s, random, dir := worked(t, passphrase), rand.New(rand.NewPCG(1, 2)), t.TempDir()
		want, err := everything(s)
		must(t, err)
		pages, err := readLayout(s.file)
		must(t, err)
		sound := content(t, s.Path(fileName))[:pages.count*pageSize]
		if judge(t, dir, s.dataKey, sound, want, "no harm") {
			t.Fatal("the sound file is called damaged")
		}
		noticed := 0
		for i := range flips {
			// Most go to the start of a page, where bbolt keeps what no seal covers.
			at, bit := random.IntN(int(pages.count))*pageSize+random.IntN([]int{32, 96, 512, pageSize}[i%4]), random.IntN(8)
			harmed := bytes.Clone(sound)
			harmed[at] ^= 1 << bit
			if judge(t, dir, s.dataKey, harmed, want, fmt.Sprintf("bit %d of byte %d", bit, at)) {
				noticed++
			}
		}
		t.Logf("%d of %d flips were reported, and the rest did no harm", noticed, flips)
		for at := 0; at < len(sound); at += pageSize {
			zeroed := bytes.Clone(sound)
			clear(zeroed[at : at+pageSize])
			judge(t, dir, s.dataKey, zeroed, want, fmt.Sprint("a page of zeros at ", at))
			if end := at + at/pageSize%2*100; !judge(t, dir, s.dataKey, sound[:end], want, fmt.Sprint("cut at ", end)) {
				t.Errorf("a cut at %d was not reported", end)
			}
		}
	}
}

func TestOnlyTheOlderMetaPageMayBeDamaged(t *testing.T) {
	s, dir := worked(t, ""), t.TempDir()
	want, err := everything(s)
	must(t, err)
	sound := content(t, s.Path(fileName))
	must(t, s.View(func(tx *Tx) error {
		for page := range metaPages {
			for at := headSize; at < headSize+64; at++ {
				harmed := bytes.Clone(sound)
				harmed[page*pageSize+at] ^= 2
				if damaged := judge(t, dir, nil, harmed, want, "meta"); damaged != (page == tx.bolt.ID()%2) {
					t.Errorf("page %d, byte %d: damaged is %v", page, at, damaged)
				}
			}
		}
		return nil
	}))
}

func TestTruncationWhileOpenIsNoFault(t *testing.T) {
	s := worked(t, "")
	must(t, s.View(func(tx *Tx) error {
		if err := os.Truncate(s.Path(fileName), 0); err != nil {
			t.Skip("this system protects a mapped file:", err)
		}
		if _, err := tx.Report(30); !errors.Is(err, ErrDamaged) {
			t.Errorf("within a transaction: %v", err)
		}
		return nil
	}))
	if _, err := everything(s); !errors.Is(err, ErrDamaged) {
		t.Errorf("afterwards: %v", err)
	}
}

// Without encryption anyone can seal a value anew, so the chain alone shows these.
func TestVerifyNoticesARewrittenPast(t *testing.T) {
	rewrite := func(bucket []byte, number uint64, old, other string) func(*Tx) error {
		return func(tx *Tx) error {
			value, err := tx.numbered(bucket, number)
			return errors.Join(err, tx.putNumbered(bucket, number, bytes.ReplaceAll(value, []byte(old), []byte(other))))
		}
	}
	for name, edit := range map[string]func(*Tx) error{
		"a value":  rewrite(auditBucket, 5, "K35.80", "K35.81"),
		"a coder":  rewrite(auditBucket, 5, `"coder":""`, `"coder":"x"`),
		"a report": rewrite(reportBucket, 2, "K35.80", "K35.81"),
		"a blank":  func(tx *Tx) error { return tx.blank(5) },
	} {
		s := worked(t, "")
		must(t, s.Update(edit))
		if _, err := s.Verify(t.Context(), unwatched); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestDamagedBackupRestoresNothing(t *testing.T) {
	s, random := worked(t, "a passphrase"), rand.New(rand.NewPCG(3, 4))
	want, err := everything(s)
	must(t, err)
	var backup bytes.Buffer
	must(t, s.Backup(t.Context(), &backup, unwatched))
	path, dir := filepath.Join(t.TempDir(), "backup"), filepath.Join(t.TempDir(), "w")
	restore := func(file []byte) error {
		must(t, os.WriteFile(path, file, 0o600))
		return Restore(t.Context(), path, dir, knownKey(s.dataKey), func(*Tx) error { return nil }, unwatched)
	}
	for i := range 60 {
		harmed, at := bytes.Clone(backup.Bytes()), random.IntN([]int{20, 400, backup.Len()}[i%3])
		if harmed[at] ^= 1 << random.IntN(8); i%2 == 0 {
			harmed = harmed[:at]
		}
		if err := restore(harmed); Exists(dir) || !errors.Is(err, ErrDamagedBackup) && !errors.Is(err, ErrNotBackup) {
			t.Fatalf("harm %d at %d: %v", i, at, err)
		}
	}
	must(t, restore(backup.Bytes()))
	restored, err := Open(dir, given("a passphrase"))
	must(t, err)
	defer restored.Close()
	if got, err := everything(restored); got != want {
		t.Errorf("the restored store differs (%v)", err)
	}
}

func TestOldPassphraseLeavesTheFileEvenAfterACrash(t *testing.T) {
	s := worked(t, "old passphrase")
	old, err := s.header()
	must(t, err)
	wrapped := base64.StdEncoding.AppendEncode(nil, old.Passphrase.Sealed)
	must(t, s.Update(func(tx *Tx) error { return tx.SetPassphrase("new passphrase") }))
	must(t, s.Close())
	if !bytes.Contains(content(t, s.Path(fileName)), wrapped) {
		t.Fatal("the old key is gone before any Scrub, so this tests nothing")
	}
	s, err = Open(s.dir, given("new passphrase"))
	must(t, err)
	defer s.Close()
	if bytes.Contains(content(t, s.Path(fileName)), wrapped) {
		t.Error("the old key lingers")
	}
	must(t, s.Backup(t.Context(), io.Discard, unwatched))
}
