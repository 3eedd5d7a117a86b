// Package assets holds what is built into ICDesk, a folder for each kind.
package assets

import (
	"hash/crc32"
	"io/fs"
)

// Checksum changes whenever an embedded file does.
func Checksum(files fs.FS) uint32 {
	var sum uint32
	_ = fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, _ error) error {
		data, _ := fs.ReadFile(files, path) // a folder has none
		sum = crc32.Update(sum, crc32.IEEETable, data)
		return nil
	})
	return sum
}
