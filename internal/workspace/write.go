package workspace

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"icdesk/internal/report"
	"icdesk/store"
)

// storable refuses a text that is too long. Pasted bytes that are not UTF-8 would not survive the audit
// trail's JSON, so each becomes a question mark, which keeps the offsets that the editor has.
func storable(text string) (string, error) {
	if len(text) > report.MaxTextBytes {
		return "", fmt.Errorf("a report can hold at most %d MB of text", report.MaxTextBytes>>20)
	}
	clean := []byte(text)
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			clean[at] = '?'
		}
	}
	return string(clean), nil
}

// NewReport adds a report that is written in ICDesk, dated today, to the queue.
func (w *Workspace) NewReport(text string) (report.Report, error) {
	text, err := storable(text)
	if err != nil {
		return report.Report{}, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.loadCatalogue(); err != nil {
		return report.Report{}, err
	}
	now := time.Now()
	r := report.Report{Text: text, Date: report.DateOf(now), Fictitious: w.settings.Sample, Coding: report.Coding{Status: report.New}}
	// The time makes it unlikely that another workstation, or a later import, uses the same id.
	for r.ID == "" || w.catalogue.find(r.ID) != 0 {
		r.ID, now = now.Format("N-060102-150405"), now.Add(time.Second)
	}
	added := []report.Report{r}
	if err := w.store.Update(func(tx *store.Tx) error { return tx.Add(w.entry(Written), added) }); err != nil {
		return r, fmt.Errorf("the new report was not saved: %w", err)
	}
	w.catalogue.put(added[0].Summary())
	return added[0], nil
}

// SaveText stores an open report's edited text. Its evidence follows the edit.
func (w *Workspace) SaveText(key report.Key, text string) (report.Report, error) {
	text, err := storable(text)
	if err != nil {
		return report.Report{}, err
	}
	return w.change(key, w.entry(Edited), func(r *report.Report) error {
		if r.Text == text {
			return nil
		}
		report.Diff(r.Text, text).Move(r.Evidence)
		r.Text = text
		return w.work(r)
	})
}
