package gui

import (
	"errors"
	"fmt"
	"slices"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func (d *desk) tellFailure(title string, err error) {
	if faults, is := errors.AsType[*workspace.CheckError](err); is {
		if key := d.report.Key; d.takesCommands() && d.report.ID == faults.ID {
			d.askOverride(faults.Errors, func(reason string) { d.finaliseWith(key, reason) })
		} else {
			d.status.fail(fmt.Errorf("%s was not finalised: it has %s", faults.ID, count(len(faults.Errors), "coding error")))
		}
	} else if errors.Is(err, workspace.ErrNothingToUndo) {
		d.status.tell(sentence(err))
	} else if len(d.dialogs) == 0 || d.dialogs[len(d.dialogs)-1].title != title {
		d.showError(title, err)
	}
}

// decide changes the open report, and shows the change only once it is on disk. Then it selects a code, if one is given.
func (d *desk) decide(told string, selects report.Code, record func(report.Key) (report.Report, error)) {
	if !d.editable() {
		return
	}
	key := d.report.Key
	d.write("The decision was not saved", func() (report.Report, error) { return record(key) }, func(r report.Report, err error) {
		if err != nil {
			return
		}
		if r.Setting != d.report.Setting { // other guidelines make another ranking
			d.suggestions.clear()
		}
		at := d.codes.list.current
		if d.report = r; selects != "" {
			d.selected = selects
		} else if d.codes.list.focused && at != noRow && len(r.Codes) > 0 && !slices.Contains(r.Codes, d.selected) {
			d.selected = r.Codes[min(at, len(r.Codes)-1)]
		}
		d.status.tell(told + " on " + r.ID)
		d.advise(0)
		d.checks.check()
		d.refresh()
	})
}

func (d *desk) decideOn(verb string, code report.Code, record func(report.Key, report.Code) (report.Report, error)) {
	d.decide(verb+" "+string(code), "", func(key report.Key) (report.Report, error) { return record(key, code) })
}

func (d *desk) accept(code report.Code) { d.decideOn("Accepted", code, d.workspace.Accept) }
func (d *desk) reject(code report.Code) { d.decideOn("Rejected", code, d.workspace.Reject) }
func (d *desk) remove(code report.Code) { d.decideOn("Removed", code, d.workspace.Reject) }

// acceptProposed takes the proposals on screen, and never those of a text that has changed since.
func (d *desk) acceptProposed() {
	switch codes := d.suggestions.undecided(); {
	case !d.advised():
		d.status.tell("Nothing was accepted: the suggestions are not ready yet")
	case len(codes) == 0:
		d.status.tell("No proposal is left to accept")
	default:
		d.decide("Accepted the proposals", "", func(key report.Key) (report.Report, error) { return d.workspace.AcceptAll(key, codes) })
	}
}

func (d *desk) replace(old, code report.Code) {
	d.decide("Replaced "+string(old)+" by "+string(code), code, func(key report.Key) (report.Report, error) { return d.workspace.Replace(key, old, code) })
}

// onCode reports whether the selected code is on a report that takes changes.
func (d *desk) onCode() bool { return d.editable() && slices.Contains(d.report.Codes, d.selected) }

func (d *desk) replaceSelected() {
	if old := d.selected; d.onCode() {
		d.pickReplacement(d.report, old, "Replace "+string(old), func(code report.Code) { d.replace(old, code) })
	}
}

func (d *desk) moveSelected(places int) {
	if d.onCode() {
		d.move(d.selected, places)
	}
}

func (d *desk) move(code report.Code, places int) {
	d.decide("Moved "+string(code), "", func(key report.Key) (report.Report, error) { return d.workspace.Move(key, code, places) })
}

// undo takes back the coder's last decision, and shows the report that it was on.
func (d *desk) undo() {
	var undone workspace.Undo
	d.goTo("Nothing was undone", func() (_ report.Report, err error) {
		undone, err = d.workspace.Undo()
		return undone.Report, err
	}, func() {
		d.status.tell(undone.String())
		d.queue.follow()
	})
}
