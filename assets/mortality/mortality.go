// Package mortality holds the wording of death certificates, a file for each language, and the
// tables by which an underlying cause is selected. README.md gives their formats.
package mortality

import (
	"embed"

	"icdesk/assets"
)

//go:embed *.txt
var tables embed.FS

// Rows returns the rows of a table, whose cells are set apart by "|".
func Rows(name string) [][]string { return assets.Rows(tables, name) }

// Checksum changes whenever a table does.
func Checksum() uint32 { return assets.Checksum(tables) }
