// Package vocabulary holds the everyday English names of diagnoses and symptoms, which the built-in code book lacks.
//
// There is one file per chapter, and one line per code:
//
//	R11.10 R11 | vomiting; emesis; throwing up
//
// The first code is the ICD-10-CM code for a report that gives the name and nothing more. The second, if any, is WHO's.
package vocabulary

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"icdesk/assets"
	"icdesk/internal/report"
)

// Entry is a code with the names that clinicians write for it.
type Entry struct {
	CM report.Code
	// WHO is empty when it is the longest prefix of CM that WHO's ICD-10 lists, and "-" when WHO has no such code.
	WHO   report.Code
	Names []string
}

//go:embed *.txt
var chapters embed.FS

// Entries returns the whole vocabulary, reading it on first use. The result is shared and must not be changed.
// A code has several entries where WHO tells its names apart.
func Entries() []Entry { return entries() }

var entries = sync.OnceValue(func() []Entry {
	var all []Entry
	files, _ := fs.Glob(chapters, "*.txt") // embedded files cannot fail to be listed or read
	for _, file := range files {
		text, _ := chapters.ReadFile(file)
		for _, line := range assets.Lines(text) {
			all = append(all, parseEntry(line))
		}
	}
	return all
})

func parseEntry(line string) Entry {
	codes, names, _ := strings.Cut(line, "|")
	cm, who, _ := strings.Cut(codes, " ")
	entry := Entry{CM: report.Code(cm), WHO: report.Code(strings.TrimSpace(who))}
	for name := range strings.SplitSeq(names, ";") {
		entry.Names = append(entry.Names, strings.TrimSpace(name))
	}
	return entry
}

// Checksum changes whenever a list does.
func Checksum() uint32 { return assets.Checksum(chapters) }
