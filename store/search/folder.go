package search

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"

	"icdesk/classifier/analysis"
)

// format must go up when the fields or the analysis chain change, so that indexes are rebuilt.
const format = 1

const (
	stateFile     = "state"
	rootFile      = "root.bolt"
	segmentSuffix = ".zap"
)

// folder guards an index's files, which bleve trusts blindly: a flipped bit can crash it.
// The state file holds the identity while the index is open, and after a clean close also a fingerprint.
type folder struct {
	path     string
	identity string // of the format, language and key
}

func newFolder(path string, lang analysis.Language, key []byte) folder {
	mac := hmac.New(sha256.New, key)
	fmt.Fprintln(mac, "search index", format, lang)
	return folder{path: path, identity: fmt.Sprintf("%x\n", mac.Sum(nil))}
}

// sound reports whether bleve may be given the files. It first deletes the segments that fail
// their checksum: a crash leaves half-written ones that the index does not need.
func (f folder) sound() bool {
	state, err := os.ReadFile(filepath.Join(f.path, stateFile))
	if err != nil {
		return false
	}
	for _, name := range f.segments() {
		if path := filepath.Join(f.path, name); !segmentIntact(path) && os.Remove(path) != nil {
			return false
		}
	}
	if crashed := string(state) == f.identity; crashed {
		return !f.rootPanics()
	}
	return string(state) == f.identity+f.fingerprint()
}

// rootPanics tries the root file ahead of bleve, whose panic would leave it open: Windows could then not delete it.
func (f folder) rootPanics() (panics bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { panics = recover() != nil }()
	if db, err := bolt.Open(filepath.Join(f.path, rootFile), 0o600, &bolt.Options{ReadOnly: true, Timeout: time.Nanosecond}); err == nil {
		defer db.Close()
		_ = db.View(func(tx *bolt.Tx) error {
			tx.Inspect()
			return nil
		})
	}
	return false
}

func (f folder) segments() []string {
	files, _ := os.ReadDir(f.path) // unreadable is as good as missing
	var names []string
	for _, file := range files {
		if filepath.Ext(file.Name()) == segmentSuffix {
			names = append(names, file.Name())
		}
	}
	return names
}

// fingerprint covers what the segments' own checksums do not: which there are, and the root file.
func (f folder) fingerprint() string {
	root, _ := os.ReadFile(filepath.Join(f.path, rootFile))
	return fmt.Sprintln(crc32.ChecksumIEEE(root), f.segments())
}

// segmentIntact checks the CRC-32 in a segment's last four bytes.
func segmentIntact(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.Size() <= crc32.Size {
		return false
	}
	sum := crc32.NewIEEE()
	if _, err := io.CopyN(sum, file, info.Size()-crc32.Size); err != nil {
		return false
	}
	var stored uint32
	return binary.Read(file, binary.BigEndian, &stored) == nil && stored == sum.Sum32()
}

func (f folder) empty() error {
	if err := os.RemoveAll(f.path); err != nil {
		return err
	}
	return os.MkdirAll(f.path, 0o700)
}

func (f folder) markOpen() error   { return f.writeState(f.identity) }
func (f folder) markClosed() error { return f.writeState(f.identity + f.fingerprint()) }

func (f folder) writeState(state string) error {
	return os.WriteFile(filepath.Join(f.path, stateFile), []byte(state), 0o600)
}
