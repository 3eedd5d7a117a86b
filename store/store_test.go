package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"icdesk/internal/report"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func given(passphrase string) Passphrase {
	return func() (string, error) { return passphrase, nil }
}

var planted = report.Report{Key: 1, ID: "PLANTEDID", Text: "plantedword\nsecond line", Coding: report.Coding{Status: report.Final, Codes: []report.Code{"PLANTEDCODE"}}}

func created(t *testing.T, passphrase string) *Store {
	t.Helper()
	s, _, err := Create(filepath.Join(t.TempDir(), "w"), passphrase, func(tx *Tx) error { return tx.Add(Entry{}, []report.Report{planted}) })
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func TestOnlyThePassphraseOpensIt(t *testing.T) {
	s := created(t, "caf\u00e9 au lait")
	if _, err := Open(s.dir, given("")); !errors.Is(err, ErrInUse) {
		t.Errorf("while open: %v", err)
	}
	must(t, s.Close())
	if _, err := Open(s.dir, given("tea")); !errors.Is(err, ErrWrongPassphrase) {
		t.Errorf("with another passphrase: %v", err)
	}
	s, err := Open(s.dir, given("cafe\u0301 au lait"))
	must(t, err)
	defer s.Close()
	must(t, s.View(func(tx *Tx) error {
		r, err := tx.Report(1)
		if !reflect.DeepEqual(r, planted) {
			t.Errorf("got %+v", r)
		}
		return err
	}))
}

func TestEncryptionLeavesNothingReadable(t *testing.T) {
	for passphrase, wantReadable := range map[string]bool{"": true, "a passphrase": false} {
		s := created(t, passphrase)
		must(t, s.WriteCache("cache", func(w io.Writer) error { _, err := io.WriteString(w, planted.Text); return err }))
		for _, name := range []string{fileName, "cache"} {
			content, err := os.ReadFile(s.Path(name))
			must(t, err)
			if readable := bytes.Contains(bytes.ToLower(content), []byte("planted")); readable != wantReadable {
				t.Errorf("%s with the passphrase %q: readable is %v", name, passphrase, readable)
			}
		}
	}
}

func TestDamagedCacheDoesNotRead(t *testing.T) {
	for _, passphrase := range []string{"", "a passphrase"} {
		s, want := created(t, passphrase), strings.Repeat("0123456789", cacheBlock/4)
		must(t, s.WriteCache("cache", func(w io.Writer) error { _, err := w.Write([]byte(want)); return err }))
		var got []byte
		read := func(r io.Reader) (err error) { got, err = io.ReadAll(r); return err }
		if must(t, s.ReadCache("cache", read)); string(got) != want {
			t.Fatal("the cache came back changed")
		}
		content, err := os.ReadFile(s.Path("cache"))
		must(t, err)
		content[len(content)/2] ^= 1
		must(t, os.WriteFile(s.Path("cache"), content, 0o600))
		if err := s.ReadCache("cache", read); !errors.Is(err, ErrDamaged) {
			t.Errorf("a flipped bit gave %v", err)
		}
	}
}

func TestNewerFormatIsRefusedAndLeftAlone(t *testing.T) {
	s := created(t, "")
	must(t, s.Update(func(tx *Tx) error {
		return tx.bolt.Bucket(headerBucket).Put(headerKey, checksummer{}.seal(headerKey, []byte(`{"format": 99, "passphrase": "new kind", "unscrubbed": true}`)))
	}))
	must(t, s.Close())
	before := content(t, s.Path(fileName))
	if _, err := Open(s.dir, given("")); !errors.Is(err, ErrNewerFormat) {
		t.Errorf("got %v", err)
	}
	if !bytes.Equal(before, content(t, s.Path(fileName))) {
		t.Error("the file was changed")
	}
}

func content(t *testing.T, path string) []byte {
	t.Helper()
	all, err := os.ReadFile(path)
	must(t, err)
	return all
}

func TestPastWindsBackEditsAndArrivals(t *testing.T) {
	s := created(t, "")
	edited, recoded := planted, planted
	edited.Text = "plantedword, édited"
	recoded.Text, recoded.Codes = "other words", nil
	must(t, s.Update(func(tx *Tx) error {
		return errors.Join(tx.Change(Entry{}, planted, edited), tx.Add(Entry{}, []report.Report{{ID: "later"}}), tx.Change(Entry{}, edited, recoded))
	}))
	must(t, s.View(func(tx *Tx) error {
		for sequence, want := range map[uint64]Past{
			0: {0, map[report.Key]report.Report{}},
			1: {1, map[report.Key]report.Report{1: planted}},
			3: {2, map[report.Key]report.Report{1: edited}},
			4: {2, map[report.Key]report.Report{}},
		} {
			got, err := tx.Past(sequence)
			if must(t, err); !reflect.DeepEqual(got, want) {
				t.Errorf("at %d: got %+v, want %+v", sequence, got, want)
			}
		}
		return nil
	}))
}
