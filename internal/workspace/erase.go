package workspace

import (
	"context"
	"errors"

	"icdesk/internal/report"
	"icdesk/store"
)

// Erased is the action that destroys reports. Its entry holds no text.
const Erased Action = "erase"

// Erasure is the outcome of Erase.
type Erasure struct {
	// Unfinished tells of leftovers that could not be cleared yet, such as backups on a drive that is away.
	// ICDesk clears them as soon as it can.
	Unfinished error
}

// Erase destroys reports: in the store and its free pages, the audit trail's values, every cache and the
// automatic backups. With an error, nothing was erased. Once they are gone, a cancel only puts off the rest.
func (w *Workspace) Erase(ctx context.Context, keys []report.Key, progress Progress) (Erasure, error) {
	w.archive.mu.Lock()
	err := w.withdraw(w.entry(Erased), func(tx *store.Tx, _ *fitPlan) ([]report.Key, error) {
		if err := forgetPatients(tx, keys); err != nil {
			return nil, err
		}
		// The caches go first, so that no crash leaves one that outlives the reports.
		if w.archive.index != nil {
			_ = w.archive.index.Close()
			w.archive.index = nil
		}
		return keys, errors.Join(ctx.Err(), w.store.RemoveCaches())
	})
	w.archive.mu.Unlock()
	if err != nil {
		return Erasure{}, err
	}
	erasure := Erasure{Unfinished: w.clearLeftovers(ctx)}
	_ = w.Settle(ctx, progress) // whatever next needs the model fits it, or meets the failure again
	return erasure, nil
}

// forgetPatients drops the reports' patients from the filters that coders have left on their queues.
func forgetPatients(tx *store.Tx, keys []report.Key) error {
	places, err := placesDocument.Load(tx)
	if err != nil {
		return err
	}
	for _, key := range keys {
		r, err := tx.Report(key)
		if err != nil {
			return err
		}
		for i := range places {
			if places[i].View.Patient == r.Patient {
				places[i].View.Patient = ""
			}
		}
	}
	return placesDocument.Save(tx, places)
}

// clearLeftovers follows a change that outdates the free pages and the automatic backups.
func (w *Workspace) clearLeftovers(ctx context.Context) error {
	return errors.Join(w.store.Scrub(), w.autoBackup(ctx, never, true))
}

// ErasureReason is one of a few, since the entry outlasts the report and typed words could tell of its patient.
type ErasureReason string

// ErasureReasons lists the reasons to erase.
var ErasureReasons = []ErasureReason{
	"the patient asked for it", "its retention period has ended", "it was imported or written by mistake", "it is a duplicate", "another reason",
}

// ErasureAsked is the action that gives the reason for the erasing that follows it.
const ErasureAsked Action = "ask to erase"

// EraseFor is Erase, with a reason on record.
func (w *Workspace) EraseFor(ctx context.Context, why ErasureReason, keys []report.Key, progress Progress) (Erasure, error) {
	entry := w.entry(ErasureAsked)
	entry.Note = string(why)
	if err := w.record(entry); err != nil {
		return Erasure{}, err
	}
	return w.Erase(ctx, keys, progress)
}
