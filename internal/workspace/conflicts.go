package workspace

import (
	"errors"
	"fmt"
	"slices"

	"icdesk/internal/report"
	"icdesk/store"
)

// conflictsDocument lists the reports that were given a rival. Some may have lost it since.
const conflictsDocument store.Document[[]report.Key] = "conflicts"

// Conflict sets a report beside a file's version of it, which an import left for someone to choose.
type Conflict struct {
	Here, InFile report.Report
	File         string
}

// Differences names what the two versions disagree on.
func (c Conflict) Differences() (names []string) {
	a, b := c.Here, withDetails(c.InFile, c.Here)
	coded := holdsWork(b)
	for _, aspect := range []struct {
		name    string
		differs bool
	}{
		{"patient", a.Patient != b.Patient}, {"date", a.Date != b.Date}, {"text", a.Text != b.Text},
		{"codes", coded && !slices.Equal(a.Codes, b.Codes)}, {"rejections", coded && !slices.Equal(a.Rejected(), b.Rejected())},
		{"underlying cause", coded && a.Underlying != b.Underlying}, {"status", coded && a.Status != b.Status},
		{"tumours", coded && !slices.EqualFunc(a.Tumours, b.Tumours, func(x, y report.Tumour) bool { return x.ICDO == y.ICDO })},
		{"coder", coded && a.Coder != b.Coder},
	} {
		if aspect.differs {
			names = append(names, aspect.name)
		}
	}
	return names
}

// KeepsCodes reports whether the file's version brings only text and details, so that taking it leaves the codes.
func (c Conflict) KeepsCodes() bool {
	return !holdsWork(c.InFile) && (c.InFile.Patient == "" || c.Here.Patient == "" || c.InFile.Patient == c.Here.Patient)
}

func listConflicts(tx *store.Tx, steps []step) error {
	var offered []report.Key
	for _, s := range steps {
		if s.action == Offered {
			offered = append(offered, s.after.Key)
		}
	}
	if offered == nil {
		return nil
	}
	keys, err := conflictsDocument.Load(tx)
	if err != nil {
		return err
	}
	return conflictsDocument.Save(tx, slices.Compact(slices.Sorted(slices.Values(append(keys, offered...)))))
}

// Conflicts returns the reports that wait for a choice, in order of arrival.
func (w *Workspace) Conflicts() (waiting []report.Key, err error) {
	err = w.store.View(func(tx *store.Tx) error {
		keys, err := conflictsDocument.Load(tx)
		for _, key := range keys {
			r, err := tx.Report(key)
			if err != nil && !errors.Is(err, ErrNoReport) {
				return err
			}
			if len(r.Rivals) > 0 {
				waiting = append(waiting, key)
			}
		}
		return err
	})
	return waiting, err
}

// Conflict returns a report's oldest conflict.
func (w *Workspace) Conflict(key report.Key) (Conflict, error) {
	r, err := w.Report(key)
	if err != nil {
		return Conflict{}, err
	}
	if len(r.Rivals) == 0 {
		return Conflict{}, fmt.Errorf("%s has no conflict", r.ID)
	}
	rival := r.Rivals[0]
	rival.Report.Text = rival.Text
	return Conflict{Here: r, InFile: rival.Report, File: rival.File}, nil
}

// Resolve ends a conflict, for the file's version or the workspace's own. The other stays in the audit trail.
func (w *Workspace) Resolve(c Conflict, takeFile bool) (report.Report, error) {
	entry := w.entry(OwnKept)
	if entry.Note = c.File; takeFile {
		entry.Action = FileKept
	}
	return w.change(c.Here.Key, entry, func(r *report.Report) error {
		if fingerprint(*r) != fingerprint(c.Here) || len(r.Rivals) == 0 || r.Rivals[0].Report.Imported != c.InFile.Imported {
			return fmt.Errorf("%s has changed since you compared the two; look at them again", r.ID)
		}
		rest := r.Rivals[1:]
		if takeFile {
			taken := withDetails(c.InFile, *r)
			if c.KeepsCodes() {
				taken.Text, taken.Coding = r.Text, r.Coding
				taken = reopenedOn(taken, c.InFile.Text)
			}
			*r = taken
		}
		r.Key, r.Rivals = c.Here.Key, rest
		return nil
	})
}
