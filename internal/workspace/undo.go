package workspace

import (
	"errors"
	"fmt"
	"slices"

	"icdesk/internal/report"
	"icdesk/store"
)

// ErrNothingToUndo says that the coder has no action left to take back.
var ErrNothingToUndo = errors.New("nothing to undo")

var undoable = []Action{
	Accepted, AcceptedAll, Rejected, Replaced, Reordered, Held, Released, Finalised, Reopened, Corrected, SettingChosen,
	CauseChosen, SheetConfirmed, LineCoded, TumourConfirmed, TumourRemoved,
}

// Undo tells what was taken back, and the report as it is now.
type Undo struct {
	Action Action
	Code   report.Code // empty when the action concerned the whole report
	Report report.Report
}

func (u Undo) String() string {
	if u.Code == "" {
		return fmt.Sprintf("Undid %s of %s", u.Action, u.Report.ID)
	}
	return fmt.Sprintf("Undid %s of %s on %s", u.Action, u.Code, u.Report.ID)
}

// Undo takes back this coder's last decision, and its influence on the model. Repeating it goes further back.
func (w *Workspace) Undo() (Undo, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var target store.Entry
	var coding report.Coding
	err := w.store.View(func(tx *store.Tx) (err error) {
		target, coding, err = w.lastUndoable(tx)
		return err
	})
	if err != nil {
		return Undo{}, err
	}
	entry := w.entry(Undone)
	entry.Undoes, entry.Code = target.Sequence, target.Code
	r, err := w.changeLocked(target.Key, entry, func(r *report.Report) error {
		r.Coding = coding
		return nil
	})
	return Undo{Action: target.Action, Code: target.Code, Report: r}, err
}

// lastUndoable finds the entry to take back, and the coding from before it, fitted to the present text.
func (w *Workspace) lastUndoable(tx *store.Tx) (store.Entry, report.Coding, error) {
	undone := map[uint64]bool{}
	since := map[report.Key][]store.Entry{} // newest first
	for entry, err := range tx.EntriesBackward(0) {
		switch {
		case err != nil:
			return entry, report.Coding{}, err
		case entry.Action == Undone:
			undone[entry.Undoes] = true
		case undone[entry.Sequence] || entry.Before == nil || entry.Action == Offered || entry.Action == OwnKept:
		case entry.Coder != w.Coder() || !slices.Contains(undoable, entry.Action):
			since[entry.Key] = append(since[entry.Key], entry)
		default:
			coding, err := codingBefore(entry, since[entry.Key])
			return entry, coding, err
		}
	}
	return store.Entry{}, report.Coding{}, ErrNothingToUndo
}

func codingBefore(target store.Entry, since []store.Entry) (report.Coding, error) {
	coding := target.Before.Coding
	for _, later := range slices.Backward(since) {
		if later.Action != Edited {
			return coding, fmt.Errorf("your last %s cannot be undone, because %s has changed %s since (%s)",
				target.Action, later.Coder, target.Before.ID, later.Action)
		}
		if coding.Status == report.Final {
			return coding, fmt.Errorf("the text of %s has changed since it was reopened; finalise it again instead", target.Before.ID)
		}
		if coding.Status == report.MachineOnly { // that cause was of the earlier text
			coding.Status, coding.Machine, coding.Coder = report.InProgress, report.MachineCause{}, later.Coder
		}
		later.Edit.Move(coding.Evidence)
	}
	return coding, nil
}
