package search

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/blevesearch/vellum"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

func readFiles(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	files := map[string][]byte{}
	for _, entry := range entries {
		files[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
	}
	return files
}

// copyWith writes the files to a new folder, with one replaced, or missing if content is nil.
func copyWith(t *testing.T, files map[string][]byte, name string, content []byte) string {
	t.Helper()
	dir := t.TempDir()
	for other, bytes := range files {
		if other != name {
			must(t, os.WriteFile(filepath.Join(dir, other), bytes, 0o600))
		}
	}
	if content != nil {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	return dir
}

func expectAfresh(t *testing.T, r *Reports) {
	t.Helper()
	if r.Sequence() != 0 {
		t.Errorf("stamped %d, want 0", r.Sequence())
	}
	expectKeys(t, r, Query{})
	must(t, r.Update(archive, 1))
	expectKeys(t, r, Query{Text: "rib"}, 3)
	must(t, r.Close())
}

func TestDamagedIndexStartsAfresh(t *testing.T) {
	dir := t.TempDir()
	must(t, filled(t, dir, testKey).Close())
	files := readFiles(t, dir)
	for name, content := range files {
		flipped := bytes.Clone(content)
		flipped[len(flipped)/2] ^= 4
		for _, damaged := range [][]byte{nil, {}, content[:len(content)/2], flipped} {
			expectAfresh(t, open(t, copyWith(t, files, name, damaged), testKey))
		}
	}
	expectAfresh(t, open(t, copyWith(t, files, "", nil), nil))
	dutch, err := Open(dir, analysis.Dutch, testKey)
	must(t, err)
	expectAfresh(t, dutch)
}

func TestIndexSurvivesACrash(t *testing.T) {
	dir := t.TempDir()
	r := filled(t, dir, testKey)
	must(t, r.release()) // as Close, but leaves the folder marked open
	files := readFiles(t, dir)

	r = open(t, copyWith(t, files, "0000000000ff.zap", []byte("half written")), testKey)
	if r.Sequence() != 9 {
		t.Errorf("stamped %d, want 9", r.Sequence())
	}
	expectKeys(t, r, Query{Text: "rib"}, 3)

	root := files[rootFile]
	metaPages := root[:2*os.Getpagesize()]
	garbled := append(bytes.Clone(metaPages), bytes.Repeat([]byte{0xA5}, len(root)-len(metaPages))...)
	for _, damaged := range [][]byte{nil, metaPages, garbled} {
		expectAfresh(t, open(t, copyWith(t, files, rootFile, damaged), testKey))
	}
}

func TestKeyLeavesNothingReadable(t *testing.T) {
	// One term to a field, since bleve's dictionaries split up terms that share letters.
	planted := report.Report{
		Key: 1, ID: "zqreportidzq", Date: "2031-07-19", Text: "zqwordzq",
		Coding: report.Coding{Coder: "zqcoderzq", Codes: []report.Code{"zqcodezq"}},
	}
	secrets := []string{planted.ID, string(planted.Date), planted.Text, planted.Coder, string(planted.Codes[0])}
	for _, key := range [][]byte{nil, testKey} {
		dir := filepath.Join(t.TempDir(), "search")
		r := open(t, dir, key)
		for ; planted.Key%16 != 0; planted.Key++ { // enough segments to be merged
			must(t, r.Update([]report.Report{planted}, uint64(planted.Key)))
		}
		planted.Key++
		must(t, r.Close())
		var all []byte
		for name, content := range readFiles(t, dir) {
			all = append(all, content...)
			expectMode(t, filepath.Join(dir, name), 0o600)
		}
		expectMode(t, dir, 0o700)
		if stamp := open(t, dir, key).Sequence(); stamp != uint64(planted.Key-2) {
			t.Errorf("merged segments reopened with the stamp %d, want %d", stamp, planted.Key-2)
		}
		for _, secret := range secrets {
			if readable(all, secret) != (key == nil) {
				t.Errorf("with a key of %d bytes, %q readable: %t", len(key), secret, key != nil)
			}
		}
	}
}

// readable also looks for the secret as vellum writes a lone term: last letter first, common ones in its own alphabet.
func readable(files []byte, secret string) bool {
	return bytes.Contains(files, []byte(secret)) || bytes.Contains(files, dictionaryBytes(secret))
}

func expectMode(t *testing.T, path string, want os.FileMode) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != want {
		t.Errorf("%s has mode %o, want %o", path, info.Mode().Perm(), want)
	}
}

// dictionaryBytes returns the middle of a dictionary of one term, which spells out that term's inner letters.
func dictionaryBytes(term string) []byte {
	const header, footer, lastLetter = 16, 16, 3
	var out bytes.Buffer
	builder, _ := vellum.New(&out, nil)
	_ = builder.Insert([]byte(term), 0)
	_ = builder.Close()
	return out.Bytes()[header+lastLetter : out.Len()-footer-1]
}
