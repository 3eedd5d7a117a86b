package store

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"icdesk/internal/safefile"
)

// Create makes a workspace in dir, which must be new or empty, and runs fill as its first change.
// An empty passphrase means no encryption, and no recovery key.
func Create(dir, passphrase string, fill func(*Tx) error) (_ *Store, recovery RecoveryKey, err error) {
	head, keys := header{Format: FormatVersion, ID: hex.EncodeToString(randomBytes(6))}, sealing{}
	if passphrase != "" {
		keys.dataKey, recovery = randomBytes(keySize), newRecoveryKey()
		var errs [2]error
		head.Passphrase, errs[0] = wrap(keys.dataKey, passphrase)
		head.Recovery, errs[1] = wrap(keys.dataKey, recovery.canonical())
		if err := errors.Join(errs[:]...); err != nil {
			return nil, "", err
		}
	}
	if keys.sealer, err = newSealer(keys.dataKey); err != nil {
		return nil, "", err
	}
	if err := build(dir, head, keys, func(s *Store) error { return s.Update(fill) }); err != nil {
		return nil, "", err
	}
	s, err := Open(dir, knownKey(keys.dataKey))
	return s, recovery, err
}

type knownKey []byte

func (k knownKey) unlock(header) ([]byte, error) { return k, nil }

// build fills a draft and names it last, so that a crash leaves a whole workspace or none.
func build(dir string, head header, keys sealing, fill func(*Store) error) error {
	if err := CheckFolder(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := errors.Join(os.Chmod(dir, 0o700), safefile.Remove(dir, safefile.DraftPattern)); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, safefile.DraftPattern)
	if err != nil {
		return err
	}
	draft.Close()
	defer safefile.SyncFolder(filepath.Dir(dir))
	defer safefile.SyncFolder(dir)
	defer os.Remove(draft.Name())
	s, err := openFile(draft.Name(), false)
	if err != nil {
		return err
	}
	s.sealing, s.db.NoSync = keys, true
	if err = s.Update(func(tx *Tx) error { return tx.createBuckets(head) }); err == nil {
		err = fill(s)
	}
	if err := errors.Join(err, s.db.Sync(), s.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link never replaces a workspace that was made meanwhile. Not every file system has them.
	path := filepath.Join(dir, fileName)
	if err = os.Link(draft.Name(), path); err != nil && !Exists(dir) {
		err = os.Rename(draft.Name(), path)
	}
	return err
}

func (tx *Tx) createBuckets(head header) error {
	for _, name := range sealedBuckets {
		if _, err := tx.bolt.CreateBucket(name); err != nil {
			return err
		}
	}
	bucket, err := tx.bolt.CreateBucket(headerBucket)
	if err != nil {
		return err
	}
	return bucket.Put(headerKey, head.encode())
}

// CheckFolder refuses a folder that cannot take a new workspace.
func CheckFolder(dir string) error {
	if Exists(dir) {
		return fmt.Errorf("%s already holds a workspace", dir)
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if draft, _ := filepath.Match(safefile.DraftPattern, entry.Name()); !draft {
			return fmt.Errorf("%s is not empty; a workspace needs a folder of its own", dir)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
