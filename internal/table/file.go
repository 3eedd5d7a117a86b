// Package table opens users' files as text, and reads CSV, TSV and Excel tables as people save them.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding"
)

// maxPipeBytes limits what has to be held in memory to be read again.
const maxPipeBytes = 1 << 30

// File is an open file that can be read any number of times.
type File struct {
	Name     string // without its folder
	Assumed  string // the code page that Text took the file to be in, when nothing named one
	content  io.ReaderAt
	size     int64
	closer   io.Closer
	expected Encoding
	encoding encoding.Encoding // nil until the file is first read as text
	workbook *workbook         // nil until the file is first read as one
}

// Open opens a file.
func Open(path string, expected Encoding) (*File, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; check its name and folder", path, fs.ErrNotExist)
	}
	if err != nil {
		return nil, err
	}
	f := &File{Name: filepath.Base(path), closer: file, expected: expected}
	if err := f.attach(file); err != nil {
		file.Close()
		return nil, err
	}
	return f, nil
}

func (f *File) attach(file *os.File) error {
	info, err := file.Stat()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name the files in it", f.Name)
	case info.Mode().IsRegular():
		f.content, f.size = file, info.Size()
		return nil
	}
	piped, err := io.ReadAll(io.LimitReader(file, maxPipeBytes+1))
	if len(piped) > maxPipeBytes {
		return fmt.Errorf("%s is a pipe of more than %d MB; save it as a file first", f.Name, maxPipeBytes>>20)
	}
	f.content, f.size = bytes.NewReader(piped), int64(len(piped))
	return err
}

// Close releases the file.
func (f *File) Close() error {
	if f.workbook != nil {
		return errors.Join(f.workbook.shared.close(), f.closer.Close())
	}
	return f.closer.Close()
}

// Bytes reads the file from its start, undecoded.
func (f *File) Bytes() *io.SectionReader { return io.NewSectionReader(f.content, 0, f.size) }

// InMemory makes a file of bytes that are not on disk, such as a zip's member.
func InMemory(name string, content []byte, expected Encoding) *File {
	reader := bytes.NewReader(content)
	return &File{Name: name, content: reader, size: reader.Size(), closer: io.NopCloser(reader), expected: expected}
}
