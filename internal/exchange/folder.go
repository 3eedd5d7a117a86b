package exchange

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const maxFolderDepth = 50

// folderEntry is a file to read, or the reason why it is not read.
type folderEntry struct {
	path, name string // the name starts at the folder that was chosen
	unread     error
	surveyed   bool
}

// readFolder reads the files in the order of their names. The messages in them are surveyed
// together, since a correction or a patient's details often come in a file of their own.
func readFolder(root string, o Options, emit func(Row) bool) error {
	entries := listFolder(root, filepath.Base(root), 0)
	if len(entries) == 0 {
		return fmt.Errorf("%s is an empty folder", filepath.Base(root))
	}
	known := newSurvey()
	first, second := o.Progress.passes()
	for i := range entries {
		if err := entries[i].survey(o, known, first.step(i, len(entries))); err != nil {
			return err
		}
	}
	wanted, found := true, false
	forward := func(row Row) bool {
		wanted, found = emit(row), found || !errors.Is(row.Refused, ErrSkipped) || row.Withdrawn != ""
		return wanted
	}
	for i, entry := range entries {
		o.Progress = second.step(i, len(entries))
		err := entry.read(o, known, forward)
		if _, stray := errors.AsType[strayError](err); stray {
			err = fmt.Errorf("%w: %w", ErrSkipped, err)
		}
		if !wanted || err != nil && !forward(Row{Refused: err}) {
			return nil
		}
	}
	if !found {
		return fmt.Errorf("%s holds no reports", filepath.Base(root))
	}
	return nil
}

// survey leaves an encrypted file to survey itself, since unlocking one takes a second. Only progress can fail it.
func (e *folderEntry) survey(o Options, known *survey, progress Progress) error {
	if e.unread == nil {
		o.Passphrase = ""
		if file, err := open(e.path, e.name, o); err == nil { // reading meets any fault again
			defer file.Close()
			e.surveyed = true
			return newSource(file, o, known, nil).takeSurvey(progress)
		}
	}
	return nil
}

func (e *folderEntry) read(o Options, known *survey, emit func(Row) bool) error {
	if e.unread != nil {
		return e.unread
	}
	file, err := open(e.path, e.name, o)
	if err != nil {
		return err
	}
	defer file.Close()
	s := newSource(file, o, known, emit)
	if e.surveyed {
		return s.read()
	}
	return s.surveyAndRead()
}

// listFolder follows a link to a file, but never to a folder, so no loop can form.
func listFolder(path, name string, depth int) []folderEntry {
	if depth > maxFolderDepth {
		return []folderEntry{{unread: fmt.Errorf("%s is more than %d folders deep, the limit", name, maxFolderDepth)}}
	}
	children, err := os.ReadDir(path)
	var entries []folderEntry
	if err != nil {
		entries = append(entries, folderEntry{unread: err})
	}
	for _, child := range children {
		entry := folderEntry{path: filepath.Join(path, child.Name()), name: filepath.Join(name, child.Name())}
		if reason := strayReason(child, entry.path); reason != "" {
			entry.unread = strayError{fmt.Errorf("%s is %s", entry.name, reason)}
		} else if child.IsDir() {
			entries = append(entries, listFolder(entry.path, entry.name, depth+1)...)
			continue
		}
		entries = append(entries, entry)
	}
	return entries
}

var (
	systemNames = []string{"thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "system volume information"}
	// strayExtensions are of files that may well be text, and would pass for reports.
	strayExtensions = []string{
		".bak", ".bat", ".cmd", ".css", ".ini", ".js", ".lnk", ".log", ".md5", ".ps1", ".py", ".sh", ".sha256", ".sql", ".tmp", ".url", ".xsd", ".xsl",
	}
)

// strayReason is empty for what may hold reports.
func strayReason(child fs.DirEntry, path string) string {
	name := strings.ToLower(child.Name())
	switch extension := filepath.Ext(name); {
	case name[0] == '.', strings.HasPrefix(name, "~$"), strings.HasSuffix(name, "~"), slices.Contains(systemNames, name):
		return "hidden, or the system's own"
	case child.IsDir():
		return ""
	case slices.Contains(strayExtensions, extension), strings.TrimSuffix(name, extension) == "readme":
		return "not a report, by its name; to read it all the same, import it by itself"
	case child.Type().IsRegular():
		return ""
	}
	switch target, err := os.Stat(path); {
	case err != nil:
		return "a link that leads nowhere"
	case target.IsDir():
		return "a link to a folder; import that folder by itself"
	case !target.Mode().IsRegular():
		return "not an ordinary file"
	}
	return ""
}
