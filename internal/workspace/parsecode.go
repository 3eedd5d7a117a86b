package workspace

import (
	"strings"

	"icdesk/internal/report"
)

// ParseCode understands a code of this workspace however it is typed.
func (w *Workspace) ParseCode(typed string) (report.Code, error) {
	if complaint, listed := w.listedComplaint(typed); listed {
		return complaint, nil
	}
	return w.settings.Classification.ParseCode(typed)
}

// listedComplaint returns a complaint as the site's list writes it, since other systems export it in other capitals.
func (w *Workspace) listedComplaint(typed string) (report.Code, bool) {
	if !w.settings.TakesComplaints() {
		return "", false
	}
	book, typed := w.Shelf().Default(), strings.TrimSpace(typed)
	if entry, listed := book.Lookup(report.Code(typed)); listed {
		return entry.Code, true
	}
	for _, entry := range book.Entries {
		if strings.EqualFold(string(entry.Code), typed) {
			return entry.Code, true
		}
	}
	return "", false
}

func (w *Workspace) isComplaint(typed string) bool {
	_, listed := w.listedComplaint(typed)
	return listed
}
