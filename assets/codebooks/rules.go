package codebooks

import (
	"embed"

	"icdesk/assets"
)

//go:embed *.txt
var rules embed.FS

// Checksum changes whenever a rule table does.
func Checksum() uint32 { return assets.Checksum(rules) }

// Rules returns the rows of one of the project's own rule tables, whose cells are set apart by "|".
func Rules(name string) [][]string { return assets.Rows(rules, name) }
