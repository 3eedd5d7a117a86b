// Package store keeps a workspace's reports, decisions and audit trail in one bbolt file.
// That file is the only truth; every other file of the workspace is a cache.
package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// FormatVersion is the format that this program writes.
const FormatVersion = 1

const (
	fileName = "workspace.db"
	lockWait = 300 * time.Millisecond
)

// Reasons why a workspace does not open.
var (
	ErrInUse           = errors.New("this workspace is open in another window")
	ErrNotWorkspace    = errors.New("this folder is not an ICDesk workspace")
	ErrWrongPassphrase = errors.New("the passphrase is wrong")
	ErrDamaged         = errors.New("the workspace's store is damaged")
	ErrNewerFormat     = errors.New("this workspace was written by a newer ICDesk; install that version to open it")
)

// header is all that can be read without the passphrase.
type header struct {
	Format     int         `json:"format"`
	Passphrase *wrappedKey `json:"passphrase,omitempty"`
}

var (
	headerBucket = []byte("header")
	headerKey    = []byte("header")
)

// Store is an open workspace file. It is safe for concurrent use.
type Store struct {
	dir     string
	db      *bolt.DB
	dataKey []byte
	sealer  sealer
}

// Exists reports whether dir holds a workspace.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, fileName))
	return err == nil
}

// Create makes a workspace in dir, which must be new or empty, and runs fill as its first change.
// An empty passphrase means no encryption.
func Create(dir, passphrase string, fill func(*Tx) error) (_ *Store, err error) {
	if err := claimFolder(dir); err != nil {
		return nil, err
	}
	s, head := &Store{dir: dir}, header{Format: FormatVersion}
	if passphrase != "" {
		s.dataKey = randomBytes(keySize)
		if head.Passphrase, err = wrap(s.dataKey, passphrase); err != nil {
			return nil, err
		}
	}
	if s.sealer, err = newSealer(s.dataKey); err != nil {
		return nil, err
	}
	if s.db, err = openFile(dir); err != nil {
		return nil, err
	}
	err = s.Update(func(tx *Tx) error {
		for _, name := range append([][]byte{headerBucket}, sealedBuckets...) {
			if _, err := tx.bolt.CreateBucket(name); err != nil {
				return err
			}
		}
		encoded, err := json.Marshal(head)
		if err != nil {
			return err
		}
		return errors.Join(tx.bolt.Bucket(headerBucket).Put(headerKey, checksummer{}.seal(headerKey, encoded)), fill(tx))
	})
	if err != nil {
		return nil, errors.Join(err, s.Close(), os.Remove(filepath.Join(dir, fileName)))
	}
	return s, nil
}

func claimFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	switch {
	case Exists(dir):
		return fmt.Errorf("%s already holds a workspace", dir)
	case len(entries) > 0:
		return fmt.Errorf("%s is not empty; a workspace needs a folder of its own", dir)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return os.Chmod(dir, 0o700)
}

// Open opens the workspace in dir. It calls passphrase only if the workspace is encrypted and free.
func Open(dir string, passphrase func() (string, error)) (*Store, error) {
	if !Exists(dir) {
		return nil, fmt.Errorf("%s: %w", dir, ErrNotWorkspace)
	}
	db, err := openFile(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{dir: dir, db: db}
	if err := s.unlock(passphrase); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func openFile(dir string) (*bolt.DB, error) {
	db, err := bolt.Open(filepath.Join(dir, fileName), 0o600, &bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrInUse
	}
	return db, err
}

func (s *Store) unlock(passphrase func() (string, error)) error {
	var head header
	err := s.View(func(tx *Tx) error {
		bucket := tx.bolt.Bucket(headerBucket)
		if bucket == nil {
			return ErrDamaged
		}
		encoded, err := checksummer{}.open(headerKey, bucket.Get(headerKey))
		if err != nil {
			return err
		}
		return json.Unmarshal(encoded, &head)
	})
	if head.Format > FormatVersion {
		return ErrNewerFormat
	}
	if err != nil {
		return err
	}
	if head.Passphrase != nil {
		typed, err := passphrase()
		if err != nil {
			return err
		}
		if s.dataKey, err = head.Passphrase.unwrap(typed); err != nil {
			return err
		}
	}
	s.sealer, err = newSealer(s.dataKey)
	return err
}

// Close releases the workspace for other windows.
func (s *Store) Close() error { return s.db.Close() }

// View runs read on a consistent state.
func (s *Store) View(read func(*Tx) error) error {
	return s.db.View(func(tx *bolt.Tx) error { return read(&Tx{bolt: tx, sealer: s.sealer}) })
}

// Update runs change as one transaction. When it returns nil, the change is on disk.
func (s *Store) Update(change func(*Tx) error) error {
	return s.db.Update(func(tx *bolt.Tx) error { return change(&Tx{bolt: tx, sealer: s.sealer}) })
}
