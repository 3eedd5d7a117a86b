// Package store keeps a workspace's reports, decisions and audit trail in one bbolt file.
// That file is the only truth; the workspace's other files are caches and backups.
package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"icdesk/internal/safefile"
)

const (
	fileName = safefile.StoreName
	lockWait = 300 * time.Millisecond
	// A writer that outgrows the mapping waits for every reader, such as a backup. This much is mapped ahead.
	mappedAhead = 512 << 20
	growthStep  = 64 << 10
)

// Reasons why a workspace does not open.
var (
	ErrInUse            = errors.New("this workspace is open in another window")
	ErrNotWorkspace     = errors.New("this folder is not an ICDesk workspace")
	ErrWrongPassphrase  = errors.New("the passphrase is wrong")
	ErrWrongRecoveryKey = errors.New("the recovery key is wrong")
	ErrNotEncrypted     = errors.New("this workspace is not encrypted, so it has no passphrase or recovery key")
	ErrDamaged          = errors.New("the workspace's store is damaged")
	ErrNewerFormat      = errors.New("this workspace was written by a newer ICDesk; install that version to open it")
)

// Store is an open workspace file. It is safe for concurrent use.
type Store struct {
	sealing
	dir          string
	id           string
	db           *bolt.DB
	file         *os.File // db's own
	readingAhead sync.Once
	size         atomic.Int64 // that the file is known to have reached

	writing sync.Mutex
	readers atomic.Pointer[sync.RWMutex] // read-locked by each View; Scrub replaces it to wait for them
}

// Exists reports whether dir holds a workspace.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, fileName))
	return err == nil
}

// Open opens the workspace in dir. It asks for a passphrase only if the workspace is encrypted, sound and free.
func Open(dir string, secret Secret) (*Store, error) {
	head, err := inspect(dir)
	if err != nil {
		return nil, err
	}
	s, err := openFile(filepath.Join(dir, fileName), false)
	if err != nil {
		return nil, err
	}
	s.id = head.ID
	if s.sealing, err = unlock(head, secret); err == nil {
		err = s.View((*Tx).checkBuckets)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	_ = safefile.Remove(dir, safefile.DraftPattern) // of caches whose writer was killed
	if head.Unscrubbed {
		_ = s.Scrub() // the work must go on; Verify tries again and tells
	}
	return s, nil
}

// inspect reads the header without writing, and finds the damage that bbolt would crash on or pass over.
func inspect(dir string) (header, error) {
	path := filepath.Join(dir, fileName)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return header{}, err
	case err != nil:
		return header{}, fmt.Errorf("%s: %w", dir, ErrNotWorkspace)
	case info.Size() < metaPages*pageSize:
		return header{}, ErrDamaged
	}
	s, err := openFile(path, true)
	if err != nil {
		return header{}, err
	}
	defer s.Close()
	pages, err := readLayout(s.file)
	if err == nil {
		err = pages.check(pages.count <= leavesOnOpening)
	}
	if err != nil {
		return header{}, err
	}
	return s.header()
}

func openFile(path string, readOnly bool) (_ *Store, err error) {
	defer guard(&err, catchFaults())
	s := &Store{dir: filepath.Dir(path)}
	s.readers.Store(new(sync.RWMutex))
	options := &bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType, PageSize: pageSize, ReadOnly: readOnly}
	options.OpenFile = func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
		s.file, err = os.OpenFile(name, flag, mode)
		return s.file, err
	}
	if info, err := os.Stat(path); err == nil && runtime.GOOS != "windows" { // there, the file would grow to match
		options.InitialMmapSize = int(info.Size()) + mappedAhead
	}
	switch s.db, err = bolt.Open(path, 0o600, options); {
	case err == nil:
		s.db.AllocSize = growthStep
		return s, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, ErrInUse
	case readOnly && !errors.As(err, new(syscall.Errno)):
		return nil, ErrDamaged
	}
	return nil, s.explain(err)
}

// explain words the disk's refusals for the user.
func (s *Store) explain(err error) error {
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return fmt.Errorf("the disk that holds %s is full; free some space and try again", s.dir)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return fmt.Errorf("%s is read-only, or belongs to another user; make it writable and try again", s.dir)
	}
	return fmt.Errorf("cannot write to %s: %w", s.dir, err)
}

// ID tells this workspace, with its copies, from any other. It is no secret.
func (s *Store) ID() string { return s.id }

// Close releases the workspace for other windows.
func (s *Store) Close() error { return s.db.Close() }

// begin first makes sure that the file has not shrunk, since bbolt would fault while it holds its locks.
func (s *Store) begin(writable bool) (_ *Tx, err error) {
	defer guard(&err, catchFaults())
	known := s.size.Load()
	if info, err := s.file.Stat(); err == nil {
		if info.Size() < known {
			return nil, ErrDamaged
		}
		s.size.CompareAndSwap(known, info.Size())
	}
	tx := &Tx{sealing: s.sealing}
	if tx.bolt, err = s.db.Begin(writable); err != nil {
		return nil, err
	}
	if err := tx.findBuckets(); err != nil {
		tx.end()
		return nil, err
	}
	return tx, nil
}

// View runs read on a consistent state.
func (s *Store) View(read func(*Tx) error) error {
	readers := s.readers.Load()
	readers.RLock()
	defer readers.RUnlock()
	tx, err := s.begin(false)
	if err != nil {
		return err
	}
	defer tx.end()
	return read(tx)
}

// Update runs change as one transaction. When it returns nil, the change is on disk.
func (s *Store) Update(change func(*Tx) error) (err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	tx, err := s.begin(true)
	if err != nil {
		return err
	}
	defer tx.end()
	if err := change(tx); err != nil {
		return err
	}
	defer guard(&err, catchFaults())
	if err := tx.bolt.Commit(); err != nil {
		return s.explain(err)
	}
	return nil
}

func (tx *Tx) end() { _ = tx.bolt.Rollback() } // fails only after a commit

// readAhead brings the file into the system's cache, before a pass over all of it. bbolt asks for
// no reading ahead, so after a restart such a pass would wait for the disk once per page.
func (s *Store) readAhead() {
	s.readingAhead.Do(func() {
		_, _ = io.Copy(io.Discard, io.NewSectionReader(s.file, 0, math.MaxInt64))
	})
}
