package gui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/gui/editor"
	"icdesk/internal/report"
)

// reportPane shows the report's text.
type reportPane struct {
	desk              *desk
	view              *fyne.Container
	editor            *editor.Editor
	id, detail, state *text
	failure           *text
	failureBar        *fyne.Container
	empty             *emptyState
}

func newReportPane(d *desk) *reportPane {
	p := &reportPane{
		desk: d, editor: editor.New(d.edited), id: body(""), detail: small(""), state: small("").uncut(),
		failure: newText("", sizeSmall, colorText).wrapped(3), empty: newEmptyState(),
	}
	p.failureBar = inset(4, 4, notice(line(nil, p.failure,
		container.NewCenter(across(newButton("Try again", nil, d.save).primary(), newButton("Discard", nil, d.discardDraft))))))
	p.failureBar.Hide()
	p.view = titledCard(p.id, p.detail, p.state,
		container.NewBorder(p.failureBar, nil, nil, nil, inset(gap, 4, p.editor), p.empty.Container))
	return p
}

func (p *reportPane) refresh() {
	d, r := p.desk, p.desk.report
	p.editor.SetReadOnly(!d.editable())
	setVisible(p.editor, r.Key != 0)
	p.empty.showIf(r.Key == 0, "No report is open", "Choose New report, or drop a file of reports on this window.")
	p.detail.set(describe(r))
	switch {
	case r.Key == 0:
		p.id.set("Report")
	case d.draft.failure != nil:
		p.failure.set("Your text is still here, but it is not saved. " + sentence(d.draft.failure))
		p.state.setIn("Not saved", theme.ColorNameError)
	case d.draft.unsaved():
		p.state.setIn("Saving…", colorMuted)
	case r.Status == report.Final:
		p.state.setIn("Final, read only", theme.ColorNameSuccess)
	default:
		p.state.setIn("Saved", colorMuted)
	}
	if r.Key != 0 {
		p.id.set(fmt.Sprintf("%.32s", r.ID))
	}
	setVisible(p.failureBar, d.draft.failure != nil)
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
