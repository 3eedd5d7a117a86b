package publisher

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"icdesk/internal/table"
)

// The limits leave room for a whole SNOMED CT release.
const (
	maxFiles         = 5000
	maxZipDepth      = 3
	maxUnzippedBytes = 8 << 30
	maxFileBytes     = 1 << 30
	maxXMLBytes      = 64 << 20 // XML is held in memory as a tree
	headBytes        = 8 << 10
)

// source is one file, on disk or in a zip.
type source struct {
	name string // from the file or folder that the user chose, with forward slashes
	path string // empty in a zip
	size int64
	open func() (io.ReadCloser, error)
}

func (s source) base() string { return path.Base(s.name) }

func (s source) stem() string { return strings.TrimSuffix(s.base(), path.Ext(s.name)) }

func (s source) head() ([]byte, error) {
	file, err := s.open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, headBytes))
}

// finder lists the files in folders and zips. Its zips stay open until it is closed.
type finder struct {
	found    []source
	zips     []io.Closer
	unzipped uint64
	buffered int64
}

func (f *finder) close() {
	for _, archive := range f.zips {
		archive.Close()
	}
}

func (f *finder) addPath(ctx context.Context, chosen string) error {
	root, err := filepath.EvalSymlinks(chosen)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w; check its name and folder", chosen, fs.ErrNotExist)
	}
	if err != nil {
		return err
	}
	return filepath.WalkDir(root, func(file string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := os.Stat(file)
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		inside, _ := filepath.Rel(root, file)
		name := filepath.ToSlash(filepath.Join(filepath.Base(chosen), inside))
		return f.add(ctx, source{name, file, info.Size(), func() (io.ReadCloser, error) { return os.Open(file) }}, 0)
	})
}

func (f *finder) add(ctx context.Context, s source, depth int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if len(f.found) == maxFiles {
		return fmt.Errorf("%s: there are more than %d files; choose the code book's own files", s.name, maxFiles)
	}
	head, err := s.head()
	if err != nil {
		return fileError(s, err)
	}
	if !bytes.HasPrefix(head, []byte("PK")) || len(head) < 4 || head[2] >= '\t' {
		f.found = append(f.found, s)
		return nil
	}
	if depth == maxZipDepth {
		return fmt.Errorf("%s: zips are nested more than %d deep; unzip it first", s.name, maxZipDepth)
	}
	archive, err := f.unzip(s)
	if err != nil {
		return fileError(s, err)
	}
	if slices.ContainsFunc(archive.File, func(member *zip.File) bool { return member.Name == "[Content_Types].xml" }) {
		f.found = append(f.found, s) // an Office document
		return nil
	}
	return f.addMembers(ctx, s, archive, depth+1)
}

func (f *finder) addMembers(ctx context.Context, s source, archive *zip.Reader, depth int) error {
	for _, member := range archive.File {
		if member.FileInfo().IsDir() {
			continue
		}
		// A member that outgrows its stated size fails to read, so the stated size can be trusted.
		if f.unzipped += min(member.UncompressedSize64, maxUnzippedBytes+1); f.unzipped > maxUnzippedBytes {
			return fmt.Errorf("%s unzips to more than %d GB; unzip it and choose the code book's own files", s.name, maxUnzippedBytes>>30)
		}
		if member.Flags&1 != 0 {
			return fmt.Errorf("%s is protected by a password; unzip it first", s.name)
		}
		inner := source{name: s.name + "/" + strings.ReplaceAll(member.Name, `\`, "/"), size: int64(member.UncompressedSize64), open: member.Open}
		if err := f.add(ctx, inner, depth); err != nil {
			return err
		}
	}
	return nil
}

func (f *finder) unzip(s source) (*zip.Reader, error) {
	file, err := s.open()
	if err != nil {
		return nil, err
	}
	f.zips = append(f.zips, file)
	if onDisk, ok := file.(io.ReaderAt); ok {
		return zip.NewReader(onDisk, s.size)
	}
	if f.buffered += s.size; f.buffered > maxFileBytes {
		return nil, tooLarge(maxFileBytes)
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(data), int64(len(data)))
}

// openTable opens a source for the shared table reader. A zip's member is read into memory.
func (s source) openTable(ctx context.Context, encoding string) (*table.File, error) {
	if s.path != "" {
		return table.Open(s.path, table.Encoding{Named: encoding})
	}
	member, err := s.open()
	if err != nil {
		return nil, fileError(s, err)
	}
	defer member.Close()
	content, err := io.ReadAll(stoppable{ctx, member, func(int) {}})
	if err != nil {
		return nil, fileError(s, err)
	}
	return table.InMemory(s.name, content, table.Encoding{Named: encoding}), nil
}

func tooLarge(limit int) error {
	return fmt.Errorf("it is larger than %d MB, which no code book file is; check that it is the right file", limit>>20)
}

// stoppable ends a long read when the import is cancelled, and counts its bytes.
type stoppable struct {
	ctx context.Context
	io.Reader
	count func(bytes int)
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := s.Reader.Read(p)
	s.count(n)
	return n, err
}
