// Package languages embeds the language packs: one folder of word lists per language.
package languages

import (
	"embed"

	"icdesk/assets"
)

//go:embed */*.txt
var packs embed.FS

// Lines returns the entries of one list, without blank lines and # comments.
// A language that has no use for a list leaves it out.
func Lines(language, list string) []string {
	data, err := packs.ReadFile(language + "/" + list + ".txt")
	if err != nil {
		return nil
	}
	return assets.Lines(data)
}

// Checksum changes whenever a list does.
func Checksum() uint32 { return assets.Checksum(packs) }
