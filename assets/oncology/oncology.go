// Package oncology embeds the names of tumours and of their sites, and the rules that lead from
// ICD-O-3 to ICD-10. Each file explains its own layout.
package oncology

import (
	"embed"

	"icdesk/assets"
)

//go:embed *.txt
var lists embed.FS

// Lines returns the entries of one list, without blank lines and # comments.
func Lines(list string) []string {
	data, _ := lists.ReadFile(list + ".txt") // embedded files cannot fail to be read
	return assets.Lines(data)
}

// Checksum changes whenever a list does.
func Checksum() uint32 { return assets.Checksum(lists) }
