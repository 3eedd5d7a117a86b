// Package mortality holds the wording of death certificates, a file for each language, and the
// tables by which an underlying cause is selected. README.md gives their formats.
package mortality

import (
	"embed"
	"strings"

	"icdesk/assets"
)

//go:embed *.txt
var tables embed.FS

// Rows returns the rows of a table, whose cells are set apart by "|".
func Rows(name string) [][]string {
	data, err := tables.ReadFile(name + ".txt")
	if err != nil {
		panic(err) // the names are constants, and every language has a file
	}
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			cells := strings.Split(line, "|")
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			rows = append(rows, cells)
		}
	}
	return rows
}

// Checksum changes whenever a table does.
func Checksum() uint32 { return assets.Checksum(tables) }
