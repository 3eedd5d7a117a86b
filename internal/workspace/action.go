package workspace

import (
	"fmt"
	"time"

	"icdesk/internal/report"
	"icdesk/store"
)

// Action names a kind of change in the audit trail.
type Action = store.Action

// The actions.
const (
	Created   Action = "create"
	Imported  Action = "import"
	Written   Action = "write"
	Edited    Action = "edit"
	Accepted  Action = "accept"
	Rejected  Action = "reject"
	Finalised Action = "finalise"
	Reopened  Action = "reopen"
	Undone    Action = "undo"

	AcceptedAll Action = "accept all"
	Replaced    Action = "replace"
	Reordered   Action = "reorder"
	Held        Action = "hold"
	Released    Action = "release"
	Corrected   Action = "correct"

	CauseChosen     Action = "choose underlying cause"
	SheetConfirmed  Action = "confirm certificate"
	LineCoded       Action = "code line"
	BatchCoded      Action = "batch coding"
	TumourConfirmed Action = "confirm tumour"
	TumourRemoved   Action = "remove tumour"
	SettingChosen   Action = "choose care setting"
	CustomsChanged  Action = "change settings"
	EditionImported Action = "import code book"
	DefaultChosen   Action = "choose default edition"
)

func (w *Workspace) entry(action Action) store.Entry {
	return store.Entry{Time: time.Now().UTC().Truncate(time.Second), Coder: w.Coder(), Action: action}
}

func (w *Workspace) record(entry store.Entry) error {
	if err := w.store.Update(func(tx *store.Tx) error { return tx.Record(entry) }); err != nil {
		return fmt.Errorf("the %s could not be recorded in the audit trail: %w", entry.Action, err)
	}
	return nil
}

// decision is a verdict by an entry's coder, at its time.
func decision(entry store.Entry, code report.Code, verdict report.Verdict) report.Decision {
	return report.Decision{Code: code, Verdict: verdict, Coder: entry.Coder, Time: entry.Time}
}
