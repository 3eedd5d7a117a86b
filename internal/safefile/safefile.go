// Package safefile writes a file whole or not at all.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write puts at path whatever fill writes, readable by its owner alone. If anything fails, the
// file that was there stays as it was. The draft lies beside path, never in a shared temporary folder.
func Write(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is a folder or a device; name a file", path)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".icdesk-*.part")
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if err := fill(draft); err != nil {
		return err
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return cannotWrite(path, err)
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return cannotWrite(path, errors.Unwrap(err))
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync() // makes the new name durable; Windows has no such call
		folder.Close()
	}
	return nil
}

// cannotWrite names the user's file instead of the draft.
func cannotWrite(path string, err error) error {
	if onDraft, ok := errors.AsType[*fs.PathError](err); ok {
		err = onDraft.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
