package workspace

import (
	"errors"
	"fmt"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// CheckError says that coding errors keep a report from being finalised without a reason.
type CheckError struct {
	ID     string
	Errors []codebook.Finding
}

func (e *CheckError) Error() string {
	text := e.ID + " was not finalised:"
	for _, finding := range e.Errors {
		text += "\n" + finding.String()
	}
	return text
}

// Finalise closes a report with the codes that it has, and makes it history. Coding errors stop it
// unless override gives a reason, which goes into the audit trail with the errors.
func (w *Workspace) Finalise(key report.Key, override string) (report.Report, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	r, err := w.Report(key)
	if err != nil || r.Status == report.Final {
		return r, err
	}
	if strings.TrimSpace(r.Text) == "" {
		return r, fmt.Errorf("%s has no text to code", r.ID)
	}
	if r.Underlying, err = w.finalCause(r); err != nil {
		return r, err
	}
	underlying, entry := r.Underlying, w.entry(Finalised)
	if faults := w.Check(r).Errors(); len(faults) > 0 {
		if entry.Note = strings.TrimSpace(override); entry.Note == "" {
			return r, &CheckError{r.ID, faults}
		}
		for _, fault := range faults {
			entry.Note += "\nOverridden: " + fault.Message
		}
	}
	return w.changeLocked(key, entry, func(r *report.Report) error {
		r.Underlying = underlying
		r.Status, r.HoldNote, r.Coder, r.Edition = report.Final, "", w.Coder(), w.Book(*r).Name
		return nil
	})
}

// Reopen puts a final report back in the queue, so that it can be amended.
func (w *Workspace) Reopen(key report.Key, reason string) (report.Report, error) {
	entry := w.entry(Reopened)
	if entry.Note = strings.TrimSpace(reason); entry.Note == "" {
		return report.Report{}, errors.New("reopening a report needs a reason")
	}
	return w.change(key, entry, func(r *report.Report) error {
		if r.Status != report.Final {
			return fmt.Errorf("%s is not final, so it is open already", r.ID)
		}
		r.Status = report.InProgress
		return nil
	})
}

// Hold sets a report aside, with a note of what it waits for.
func (w *Workspace) Hold(key report.Key, note string) (report.Report, error) {
	entry := w.entry(Held)
	if entry.Note = strings.TrimSpace(note); entry.Note == "" {
		return report.Report{}, errors.New("holding a report needs a note of what it waits for")
	}
	return w.change(key, entry, func(r *report.Report) error {
		err := w.work(r)
		r.Status, r.HoldNote = report.Held, entry.Note
		return err
	})
}

// Release puts a held report back among those to do.
func (w *Workspace) Release(key report.Key) (report.Report, error) {
	return w.change(key, w.entry(Released), func(r *report.Report) error {
		if r.Status != report.Held {
			return fmt.Errorf("%s is not held", r.ID)
		}
		r.Status, r.HoldNote = report.InProgress, ""
		return w.work(r)
	})
}
