package store

import (
	"bytes"
	"sync"
	"time"
)

// Scrub overwrites the file's unused pages with zeros, if a change has called for that. Open finishes a Scrub
// that was cut short. It holds up writers until the readers of earlier states are done.
func (s *Store) Scrub() error {
	if head, err := s.header(); err != nil || !head.Unscrubbed {
		return err
	}
	return s.Update(func(tx *Tx) error {
		// Polling, since a waiting Lock would block a View that has only just picked this mutex, perhaps within another.
		earlier := s.readers.Swap(new(sync.RWMutex))
		for !earlier.TryLock() {
			time.Sleep(2 * time.Millisecond)
		}
		earlier.Unlock()
		if err := s.zeroUnused(); err != nil {
			return err
		}
		return tx.editHeader(func(head *header) { head.Unscrubbed = false })
	})
}

func (s *Store) zeroUnused() error {
	// A damaged list of free pages must not lead to zeroing a used one.
	pages, err := readLayout(s.file)
	if err != nil {
		return err
	}
	if err := pages.check(true); err != nil {
		return err
	}
	info, err := s.file.Stat()
	if err != nil {
		return err
	}
	unused := pages.free
	for id := pages.count; id < uint64(info.Size())/pageSize; id++ { // a commit that failed can have written here
		unused = append(unused, id)
	}
	content, zeros := make([]byte, pageSize), make([]byte, pageSize)
	for _, id := range unused {
		_, err := s.file.ReadAt(content, int64(id)*pageSize)
		if err == nil && !bytes.Equal(content, zeros) {
			_, err = s.file.WriteAt(zeros, int64(id)*pageSize)
		}
		if err != nil {
			return s.explain(err)
		}
	}
	return s.file.Sync()
}
