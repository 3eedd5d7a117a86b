package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/gui/editor"
	"icdesk/internal/report"
)

const zoomPreference = "zoom"

// reportPane shows the report's text.
type reportPane struct {
	desk                *desk
	view                *fyne.Container
	editor              *editor.Editor
	mention             int // which of the selected code's words were shown last
	id, detail, state   *text
	setting             *chip
	failure, holdNote   *text
	failureBar, holdBar *fyne.Container
	empty               *emptyState
}

// newEditor is read-only until it is told otherwise.
func (d *desk) newEditor(edited func()) *editor.Editor {
	e := editor.New(edited)
	e.SetReadOnly(true)
	e.OnKey, e.OnCopy = d.typedKey, func(words string) { d.copied = words }
	return e
}

func newReportPane(d *desk) *reportPane {
	p := &reportPane{
		desk: d, editor: d.newEditor(d.edited), id: body(""), detail: small(""), state: small("").uncut(), empty: newEmptyState(),
		failure: newText("", sizeSmall, colorText).growing(5), holdNote: newText("", sizeSmall, colorText).growing(3),
		setting: newChip("", func() { d.run(settingCommand) }),
	}
	p.editor.SetZoom(float32(d.app.Preferences().FloatWithFallback(zoomPreference, 1)))
	p.editor.OnZoom = func(zoom float32) { d.app.Preferences().SetFloat(zoomPreference, float64(zoom)) }
	p.editor.OnMarkTapped = d.selectMark
	p.editor.OnRefused = func(err error) { d.showError("The report is too long", err) }
	p.editor.MenuItems = func() []*fyne.MenuItem {
		item := *d.menu.entries[wordsCommand].item
		item.Disabled = !d.editable() || p.editor.SelectedText() == ""
		item.Action = d.codeWords // the context menu is no dialog to wait for
		return []*fyne.MenuItem{&item}
	}
	p.failureBar = inset(4, 4, notice(line(nil, p.failure,
		container.NewCenter(across(newButton("Try again", nil, d.save).primary(), newButton("Discard", nil, d.discardDraft))))))
	p.holdBar = inset(4, 4, notice(line(newText("Held", sizeSmall, colorText).bold().uncut(), p.holdNote, container.NewCenter(newChip("Release", d.release)))))
	p.state.align = fyne.TextAlignTrailing
	p.view = reportCard(p.id, p.detail, across(atLeast(52, 0, p.state), container.NewCenter(p.setting)),
		container.NewBorder(column(0, p.failureBar, p.holdBar), nil, nil, nil, inset(6, 2, p.editor), p.empty.Container))
	return p
}

func (p *reportPane) refresh() {
	d, r := p.desk, p.desk.report
	p.editor.SetReadOnly(!d.editable())
	p.editor.SetMarks(d.marks())
	p.empty.showIf(r.Key == 0, "No report is open", "Choose New report, or drop a file of reports on this window.")
	id := "Report"
	if r.Key != 0 {
		id = r.ID
	}
	if detail := describe(r); id != p.id.content || detail != p.detail.content {
		p.id.set(id)
		p.detail.set(detail)
		p.view.Refresh()
	}
	p.setting.offer(spelled(d.workspace.CareSetting(r)), false)
	if r.Status == report.Final {
		p.setting.state(p.setting.label.content, colorMuted)
	}
	p.holdNote.set(r.HoldNote)
	p.refreshState()
	setVisible(p.editor, r.Key != 0)
	setVisible(p.setting, r.Key != 0 && !d.workspace.Settings().TakesComplaints() && !d.workspace.HoldsCertificates())
	setVisible(p.holdBar, r.Status == report.Held)
	setVisible(p.failureBar, d.draft.failure != nil)
}

func (p *reportPane) refreshState() {
	switch d := p.desk; {
	case d.report.Key == 0:
		p.state.set("")
	case d.draft.failure != nil:
		p.failure.set("Your text is still here, but it is not saved. " + sentence(d.draft.failure))
		p.state.setIn("Not saved", theme.ColorNameError)
	case d.draft.unsaved():
		p.state.setIn("Saving…", colorMuted)
	case d.report.Status == report.Final:
		p.state.setIn("Final, read only", theme.ColorNameSuccess)
	case d.report.Status == report.MachineOnly:
		p.state.setIn("Machine only, not confirmed", colorWarning)
	default:
		p.state.setIn("Saved", colorMuted)
	}
}

// zoom scales the text that has the focus, or else the report's.
func (d *desk) zoom(steps float32) {
	e, focused := d.window.Canvas().Focused().(*editor.Editor)
	if !focused {
		e = d.text.editor
	}
	e.ZoomBy(steps)
}

// find searches what the coder is in: a text, the code book, a subscreen or the queue; else the report.
func (d *desk) find() {
	e, inText := d.window.Canvas().Focused().(*editor.Editor)
	switch {
	case inText:
		e.ShowFind()
	case !atDesk(d.shell) || d.queue.list.focused || d.report.Key == 0:
		d.window.Canvas().Focus(d.searchField())
	default:
		d.text.editor.ShowFind()
	}
}

// describe gives what a report says about itself besides its text.
func describe(r report.Report) string {
	var age, fictitious string
	if r.Age != nil {
		age = count(*r.Age, "year")
	}
	if r.Fictitious {
		fictitious = "fictitious"
	}
	return facts(string(r.Date), r.Patient, string(r.Sex), age, fictitious)
}
