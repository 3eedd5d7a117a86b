package codebooks

import (
	"embed"
	"strings"

	"icdesk/assets"
)

//go:embed *.txt
var rules embed.FS

// Checksum changes whenever a rule table does.
func Checksum() uint32 { return assets.Checksum(rules) }

// Rules returns the rows of one of the project's own rule tables, whose cells are set apart by "|".
func Rules(name string) [][]string {
	data, err := rules.ReadFile(name + ".txt")
	if err != nil {
		panic(err) // the names are constants
	}
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		cells := strings.Split(line, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		rows = append(rows, cells)
	}
	return rows
}
