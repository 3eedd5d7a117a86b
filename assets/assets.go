// Package assets holds what is built into ICDesk, a folder for each kind.
package assets

import (
	"hash/crc32"
	"io/fs"
	"strings"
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

// Lines returns the entries of a list, without blank lines and # comments.
func Lines(list []byte) []string {
	var lines []string
	for line := range strings.Lines(string(list)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

// Rows returns the rows of a built-in table, whose cells are set apart by "|".
func Rows(files fs.FS, name string) [][]string {
	data, err := fs.ReadFile(files, name+".txt")
	if err != nil {
		panic(err) // the names are constants
	}
	var rows [][]string
	for _, line := range Lines(data) {
		cells := strings.Split(line, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		rows = append(rows, cells)
	}
	return rows
}
