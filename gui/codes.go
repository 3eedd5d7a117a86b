package gui

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/report"
)

// codesPane lists the codes on the report in the coder's order, and closes the report.
type codesPane struct {
	desk                   *desk
	view                   fyne.CanvasObject
	list                   *list
	summary                *text
	up, down, replace      *chip // for the selected code
	add, undo              *button
	hold, finalise, reopen *button
	empty                  *emptyState
}

func newCodesPane(d *desk) *codesPane {
	p := &codesPane{
		desk: d, summary: small(""), empty: newEmptyState(),
		up:       newChip("Up", func() { d.moveSelected(-1) }).narrow(),
		down:     newChip("Down", func() { d.moveSelected(1) }).narrow(),
		replace:  newChip("Replace…", d.replaceSelected),
		add:      newButton("Add a code", theme.SearchIcon(), func() { d.run(addCodeCommand) }),
		undo:     newButton("Undo", theme.ContentUndoIcon(), d.undo),
		hold:     newButton("Hold", theme.MediaPauseIcon(), func() { d.run(holdCommand) }),
		finalise: newButton("Finalise", theme.ConfirmIcon(), d.finalise).primary(),
		reopen:   newButton("Reopen", theme.DocumentCreateIcon(), d.askReopen),
	}
	p.list = newList(func() int { return len(d.report.Codes) }, p.newRow)
	p.list.onSelect = func(i int) { d.jumpTo(d.report.Codes[i]) }
	p.list.onSideways = d.showWords
	p.list.onKey = func(i int, key fyne.KeyName) {
		if isEnter(key) {
			d.replaceSelected()
		} else if key == fyne.KeyDelete {
			d.remove(d.report.Codes[i])
		}
	}
	foot := container.NewBorder(nil, nil, across(p.add, p.undo), across(p.hold, atLeast(104, 0, container.NewStack(p.finalise, p.reopen))))
	p.view = titledCard(body("Codes"), p.summary, container.NewCenter(container.NewHBox(p.up, p.down, p.replace)),
		container.NewBorder(nil, inset(6, 4, foot), nil, nil, inset(2, 0, p.list), p.empty.Container))
	return p
}

func (p *codesPane) newRow() (fyne.CanvasObject, func(int)) {
	d, place, code, title := p.desk, small(""), body("").bold(), body("")
	var own report.Code
	remove := newChip("Remove", func() { d.remove(own) })
	remark := small("").bold().uncut()
	link := atLeast(72, 22, d.codeLink(code))
	return line(container.NewHBox(atLeast(17, 0, place), link), title, across(remark, remove)), func(i int) {
		own = d.report.Codes[i]
		place.set(strconv.Itoa(i + 1))
		d.showCode(d.report, own, code, title)
		setVisible(link, code.content != "")
		switch {
		case d.checks.faulty(own):
			remark.setIn("Error", theme.ColorNameError)
		case d.report.WordsChanged(own):
			remark.setIn("Words changed", colorWarning)
		case i == 0 && d.workspace.Settings().TakesComplaints():
			remark.setIn("main", colorAccent)
		case own == d.report.Underlying:
			remark.setIn("underlying cause", colorAccent)
		case i == 0 && !d.workspace.HoldsCertificates():
			remark.setIn(d.workspace.CareSetting(d.report).Lead(), colorAccent)
		default:
			remark.set("")
		}
		setVisible(remove, d.report.Status != report.Final)
	}
}

func (p *codesPane) refresh() {
	d, r := p.desk, p.desk.report
	final, at := r.Status == report.Final, slices.Index(r.Codes, d.selected)
	p.list.mark(at)
	if p.summary.set(""); len(r.Codes) > 0 {
		p.summary.set(count(len(r.Codes), "code"))
	}
	if final {
		p.empty.showIf(len(r.Codes) == 0, "No codes", "This report was finalised without any.")
	} else {
		p.empty.showIf(len(r.Codes) == 0, "No codes yet", "Accept a suggestion, or add a code from the code book.")
	}
	for _, tool := range []*chip{p.up, p.down, p.replace} {
		setVisible(tool, at != noRow && !final && (tool == p.replace || len(r.Codes) > 1))
	}
	for _, b := range []*button{p.add, p.hold, p.finalise} {
		setEnabled(b, r.Key != 0 && !final)
	}
	setVisible(p.finalise, !final)
	setVisible(p.reopen, final)
}
