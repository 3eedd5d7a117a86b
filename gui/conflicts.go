package gui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/gui/editor"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const conflictsCommand = "Conflicts from imports…"

func (d *desk) showConflicts() {
	d.afterSaving(func(error) func() {
		keys, err := d.workspace.Conflicts()
		return func() {
			switch {
			case err != nil:
				d.showError("The conflicts did not load", err)
			case len(keys) == 0:
				d.status.tell("No import conflicts with a coder's work")
			default:
				d.askConflict(keys, 0)
			}
		}
	})
}

// askConflict goes through the conflicts from one on.
func (d *desk) askConflict(keys []report.Key, at int) {
	if at == len(keys) {
		return
	}
	d.afterSaving(func(err error) func() {
		var c workspace.Conflict
		if err == nil {
			c, err = d.workspace.Conflict(keys[at])
		}
		if err != nil {
			return func() { d.showError("The conflict did not load", err) }
		}
		return func() { d.showConflict(c, keys, at) }
	})
}

func (d *desk) showConflict(c workspace.Conflict, keys []report.Key, at int) {
	m := d.newModal(fmt.Sprintf("Which version of %s stays? (%d of %d)", abridged(c.Here.ID, 60), at+1, len(keys)), "Close")
	resolve := func(takeFile bool) {
		d.write("Nothing was chosen", func() (report.Report, error) { return d.workspace.Resolve(c, takeFile) }, func(r report.Report, err error) {
			if err != nil {
				return
			}
			if d.reloadReports(); len(r.Rivals) == 0 {
				at++
			}
			d.status.tell("Chose a version of " + r.ID)
			d.askConflict(keys, at)
		})
	}
	m.leadsTo("Later", func() { d.askConflict(keys, at+1) })
	m.leadsTo("Keep this workspace's", func() { resolve(false) })
	m.leadsTo("Take the file's", func() { resolve(true) })
	var removed, inserted []report.Span
	shift := 0 // a piece starts where the earlier ones have left the text
	for _, piece := range report.Diff(c.Here.Text, c.InFile.Text).Pieces() {
		removed = append(removed, report.Span{Start: piece.Start - shift, End: piece.Start - shift + len(piece.Removed)})
		inserted = append(inserted, report.Span{Start: piece.Start, End: piece.Start + len(piece.Inserted)})
		shift += len(piece.Inserted) - len(piece.Removed)
	}
	effect := "The version that does not stay is kept in the audit trail."
	if c.KeepsCodes() {
		effect = "Taking the file's changes the text, and leaves the codes for a coder to check."
	}
	sides := container.NewGridWithColumns(2, d.version("This workspace", c.Here, c.InFile, removed), d.version(c.File, c.InFile, c.Here, inserted))
	m.show(inset(0, gap, column(gap, body("They differ in: "+strings.Join(c.Differences(), ", ")+". "+effect), d.roomy(980, 440, sides))), nil)
}

// version is one side of a conflict, with what the other lacks marked.
func (d *desk) version(title string, r, other report.Report, differing []report.Span) fyne.CanvasObject {
	words := d.newEditor(nil)
	words.Load(r.Text)
	words.SetMarks(marksOn(r.Text, differing, editor.Selected))
	codes := column(2)
	add := func(code report.Code, remark string, ink fyne.ThemeColorName) {
		codes.Add(atLeast(0, 22, d.codeLine(r, code, newText(remark, sizeSmall, ink).bold().uncut())))
	}
	for _, code := range r.Codes {
		remark := "Not on the other"
		if slices.Contains(other.Codes, code) {
			remark = ""
		}
		if code == r.Underlying {
			remark = facts(remark, "Underlying cause")
		}
		add(code, remark, colorAccent)
	}
	for _, code := range r.Rejected() {
		add(code, "Rejected", theme.ColorNameError)
	}
	for _, t := range r.Tumours {
		codes.Add(small("Tumour " + t.String()))
	}
	if len(codes.Objects) == 0 {
		codes.Add(small("No codes"))
	}
	foot := column(0, widget.NewSeparator(), atLeast(0, max(132, 0.2*d.window.Canvas().Size().Height), container.NewVScroll(inset(4, gap, codes))))
	return reportCard(body(title), small(facts(describe(r), r.Coder, r.HoldNote)), nil, container.NewBorder(nil, foot, nil, nil, inset(6, 2, words)))
}
