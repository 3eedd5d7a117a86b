package workspace

import (
	"fmt"
	"slices"

	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/store"
)

// holdWithdrawn puts the stored copy of a report that its sender has taken back on hold, with its codes, for a coder
// to judge. It does so once: the same message again leaves whatever the coder has made of it.
func (run *importRun) holdWithdrawn(tx *store.Tx, row exchange.Row) (step, error) {
	id, note := row.Report.ID, "Withdrawn by its sender: "+row.Withdrawn
	stored, err := run.known(tx, id)
	if _, met := run.seen[id]; err != nil || met || stored.ID == "" {
		return unadmitted(false, row.Refused), err
	}
	if otherPatients(stored, row.Report) {
		return step{outcome: Refused, reason: fmt.Errorf("it withdraws report %q (%s), but the copy here has another patient; check that copy", id, row.Withdrawn)}, nil
	}
	past, err := readPast(tx, stored)
	if err != nil {
		return step{}, err
	}
	held := stored
	held.Imported = fingerprint(report.Report{ID: id, Coding: report.Coding{HoldNote: note}})
	if run.seen[id] = held.Imported; slices.Contains(past.versions, held.Imported) {
		return step{outcome: Unchanged}, nil
	}
	held.Status, held.HoldNote, held.Machine = report.Held, note, report.MachineCause{}
	if stored.HoldNote != "" {
		held.HoldNote += ". Before that: " + stored.HoldNote
	}
	return step{
		outcome: Updated, action: Imported, before: stored, after: held,
		reason: fmt.Errorf("report %q was withdrawn by its sender (%s), so the copy here goes on hold", id, row.Withdrawn),
	}, nil
}
