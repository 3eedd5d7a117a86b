// Package safefile writes a file whole or not at all.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// StoreName is the file in which a workspace keeps its reports. Write never replaces one.
const StoreName = "workspace.db"

// DraftPattern matches the name of a file that is still being written, or whose writer was killed.
const DraftPattern = ".icdesk-*.part"

// Write puts at path whatever fill writes, readable by its owner alone. If anything fails, the
// file that was there stays as it was. The draft lies beside path, never in a shared temporary folder.
func Write(path string, fill func(io.Writer) error) error {
	return writeDraft(path, func(draft *os.File) error { return fill(draft) })
}

func writeDraft(path string, fill func(*os.File) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if strings.EqualFold(filepath.Base(path), StoreName) {
		return fmt.Errorf("cannot write %s: that name belongs to a workspace's store; choose another", path)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is a folder or a device; name a file", path)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), DraftPattern)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if err := fill(draft); err != nil {
		if on, ok := errors.AsType[*fs.PathError](err); ok && on.Path == draft.Name() {
			return cannotWrite(path, on)
		}
		return err
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return cannotWrite(path, err)
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return cannotWrite(path, errors.Unwrap(err))
	}
	SyncFolder(filepath.Dir(path))
	return nil
}

// SyncFolder makes a folder's new and removed names durable, except on Windows, which has no such call.
func SyncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// Remove deletes a folder's entries whose names match a pattern, with all that they hold.
func Remove(dir, pattern string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if matches, _ := filepath.Match(pattern, entry.Name()); matches {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
			SyncFolder(dir)
		}
	}
	return err
}

// cannotWrite names the user's file instead of the draft.
func cannotWrite(path string, err error) error {
	if onDraft, ok := errors.AsType[*fs.PathError](err); ok {
		err = onDraft.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// Same reports whether two paths lead to one existing file or folder.
func Same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
