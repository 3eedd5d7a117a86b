package workspace

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"icdesk/internal/report"
	"icdesk/store"
)

// Change is one step in a report's history.
type Change struct {
	Time   time.Time
	Coder  string
	Action Action
	Effect string // what differed afterwards, in words
	Note   string // a reason, or the name of a file
}

// History returns all that was done to a report, newest first.
func (w *Workspace) History(key report.Key) (changes []Change, err error) {
	err = w.store.View(func(tx *store.Tx) error {
		entries, err := tx.History(key)
		for _, e := range entries {
			changes = append(changes, Change{e.Time, e.Coder, e.Action, effect(e), e.Note})
		}
		return err
	})
	return changes, err
}

func effect(e store.Entry) string {
	if e.Before == nil {
		return ""
	}
	before, after := e.Before, e.After
	var told []string
	tell := func(format string, args ...any) { told = append(told, fmt.Sprintf(format, args...)) }
	for _, code := range before.Codes {
		if !slices.Contains(after.Codes, code) {
			tell("%s removed", code)
		}
	}
	for _, code := range after.Codes {
		if !slices.Contains(before.Codes, code) {
			tell("%s added", code)
		}
	}
	if before.Underlying != after.Underlying && after.Underlying != "" {
		tell("underlying cause now %s", after.Underlying)
	}
	if before.Machine != after.Machine && after.Machine.Code != "" {
		tell("machine-only cause %s at %d%%", after.Machine.Code, after.Machine.Percent)
	}
	tumours := func(verb string, of, without []report.Tumour) {
		for _, t := range of {
			if !slices.ContainsFunc(without, func(other report.Tumour) bool { return other.ICDO == t.ICDO }) {
				tell("tumour (%s) %s", t.ICDO, verb)
			}
		}
	}
	tumours("removed", before.Tumours, after.Tumours)
	tumours("confirmed", after.Tumours, before.Tumours)
	switch {
	case len(told) > 0:
	case !slices.Equal(before.Codes, after.Codes):
		tell("order now %s", strings.Trim(fmt.Sprint(after.Codes), "[]"))
	case e.Action == Accepted:
		tell("words for %s", e.Code)
	case e.Code != "":
		tell("%s", e.Code)
	}
	if e.Edit != nil {
		for _, piece := range e.Edit.Pieces() {
			if piece.Removed != "" {
				tell("deleted %s", excerpt(piece.Removed))
			}
			if piece.Inserted != "" {
				tell("wrote %s", excerpt(piece.Inserted))
			}
		}
	}
	if before.Setting != after.Setting && after.Setting != "" {
		tell("%s", after.Setting)
	}
	if before.Status != after.Status {
		tell("now %s", strings.ReplaceAll(string(after.Status), "-", " "))
	}
	return strings.Join(told, ", ")
}

func excerpt(text string) string {
	const letters = 120
	if start := fmt.Sprintf("%.*s", letters, text); start != text {
		text = start + "…"
	}
	return "“" + text + "”"
}
