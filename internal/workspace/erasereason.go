package workspace

import (
	"context"

	"icdesk/internal/report"
)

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
