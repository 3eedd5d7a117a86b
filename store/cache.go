package store

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"

	"icdesk/internal/safefile"
)

// A cache file is a run of sealed blocks, each bound to the file's random id and to its own number.
const (
	cacheBlock  = 1 << 20
	cacheIDSize = 16
)

// Path returns the place of a cache within the workspace. A cache's name ends in .cache, or erasing would miss it.
func (s *Store) Path(name string) string { return filepath.Join(s.dir, name) }

// WriteCache replaces a cache file, whole or not at all. It is sealed like the store.
func (s *Store) WriteCache(name string, write func(io.Writer) error) error {
	return safefile.Write(s.Path(name), func(file io.Writer) error { return writeBlocks(file, s.sealer, write) })
}

func writeBlocks(file io.Writer, s sealer, write func(io.Writer) error) error {
	blocks := &blockWriter{blockFile: blockFile{sealer: s, id: randomBytes(cacheIDSize)}, file: file}
	if _, err := file.Write(blocks.id); err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(blocks, cacheBlock)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// ReadCache reads a cache file. Damage shows as a read error, before any damaged byte is returned.
func (s *Store) ReadCache(name string, read func(io.Reader) error) error {
	file, err := os.Open(s.Path(name))
	if err != nil {
		return err
	}
	defer file.Close()
	return readBlocks(file, s.sealer, read)
}

// RemoveCaches deletes every cache, and the drafts that a crash left.
func (s *Store) RemoveCaches() error {
	return errors.Join(safefile.Remove(s.dir, "*.cache"), safefile.Remove(s.dir, safefile.DraftPattern))
}

func readBlocks(file io.Reader, s sealer, read func(io.Reader) error) error {
	blocks := &blockReader{blockFile: blockFile{sealer: s, id: make([]byte, cacheIDSize)}, file: file}
	if _, err := io.ReadFull(file, blocks.id); err != nil {
		return err
	}
	return read(blocks)
}

type blockFile struct {
	sealer sealer
	id     []byte
	number uint64
}

func (f *blockFile) nextPlace() []byte {
	f.number++
	return place(f.id, numberKey(f.number))
}

type blockWriter struct {
	blockFile
	file io.Writer
}

func (w *blockWriter) Write(p []byte) (int, error) {
	for at := 0; at < len(p); at += cacheBlock {
		sealed := w.sealer.seal(w.nextPlace(), p[at:min(at+cacheBlock, len(p))])
		if err := binary.Write(w.file, binary.BigEndian, uint32(len(sealed))); err != nil {
			return at, err
		}
		if _, err := w.file.Write(sealed); err != nil {
			return at, err
		}
	}
	return len(p), nil
}

type blockReader struct {
	blockFile
	file   io.Reader
	unread []byte
	err    error // lasts, so that no reader goes on past a damaged block
}

func (r *blockReader) Read(p []byte) (int, error) {
	if len(r.unread) == 0 && r.err == nil {
		r.unread, r.err = r.nextBlock()
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, r.err
}

func (r *blockReader) nextBlock() ([]byte, error) {
	var size uint32
	if err := binary.Read(r.file, binary.BigEndian, &size); err != nil {
		return nil, err
	}
	if size > 2*cacheBlock {
		return nil, ErrDamaged
	}
	sealed := make([]byte, size)
	if _, err := io.ReadFull(r.file, sealed); err != nil {
		return nil, err
	}
	return r.sealer.open(r.nextPlace(), sealed)
}
