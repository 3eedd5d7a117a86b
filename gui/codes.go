package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/report"
)

// codesPane lists the codes on the report, and closes the report.
type codesPane struct {
	desk                        *desk
	view                        fyne.CanvasObject
	list                        *list
	summary                     *text
	add, undo, finalise, reopen *button
	empty                       *emptyState
}

func newCodesPane(d *desk) *codesPane {
	p := &codesPane{
		desk: d, summary: small(""), empty: newEmptyState(),
		add:      newButton("Add a code", theme.SearchIcon(), func() { showCodePicker(d) }),
		undo:     newButton("Undo", theme.ContentUndoIcon(), d.undo),
		finalise: newButton("Finalise", theme.ConfirmIcon(), d.finalise).primary(),
		reopen:   newButton("Reopen", theme.DocumentCreateIcon(), d.askReopen),
	}
	p.list = newList(func() int { return len(d.report.Codes) }, p.newRow)
	p.list.onSelect = func(i int) { d.status.tell(facts(string(d.report.Codes[i]), d.title(d.report.Codes[i]))) }
	p.list.onKey = func(i int, key fyne.KeyName) {
		if key == fyne.KeyDelete {
			d.remove(d.report.Codes[i])
		}
	}
	foot := container.NewBorder(nil, nil, across(p.add, p.undo), atLeast(110, 0, container.NewStack(p.finalise, p.reopen)))
	p.view = titledCard(body("Codes on this report"), p.summary, nil,
		container.NewBorder(nil, inset(6, 4, foot), nil, nil, inset(2, 0, p.list), p.empty.Container))
	return p
}

func (p *codesPane) newRow() (fyne.CanvasObject, func(int)) {
	d, code, title := p.desk, body("").bold(), body("")
	remove := newChip("Remove", func() { d.remove(report.Code(code.content)) })
	fault := newText("", sizeSmall, theme.ColorNameError).bold().uncut()
	return line(atLeast(76, 24, d.codeLink(code)), title, across(fault, remove)), func(i int) {
		code.set(string(d.report.Codes[i]))
		title.set(d.title(d.report.Codes[i]))
		if fault.set(""); d.checks.faulty(d.report.Codes[i]) {
			fault.set("Error")
		}
		setVisible(remove, d.report.Status != report.Final)
	}
}

func (p *codesPane) refresh() {
	r := p.desk.report
	final := r.Status == report.Final
	p.list.mark(min(p.list.current, len(r.Codes)-1))
	p.summary.set("")
	if len(r.Codes) > 0 {
		p.summary.set(count(len(r.Codes), "code"))
	}
	if final {
		p.empty.showIf(len(r.Codes) == 0, "No codes", "This report was finalised without any.")
	} else {
		p.empty.showIf(len(r.Codes) == 0, "No codes yet", "Accept a suggestion, or add a code from the code book.")
	}
	setEnabled(p.add, r.Key != 0 && !final)
	setEnabled(p.finalise, r.Key != 0)
	setVisible(p.finalise, !final)
	setVisible(p.reopen, final)
}
