package gui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
)

// suggestionsPane lists the ranked codes. Only an edit of the text reorders its rows,
// and not while the pointer or the focus is on them.
type suggestionsPane struct {
	desk      *desk
	view      fyne.CanvasObject
	list      *list
	rows      []suggestion
	outOfDate bool // the order waits for the pointer and the focus to leave
	showAside bool
	summary   *text
	toggle    *button
	empty     *emptyState
}

func newSuggestionsPane(d *desk) *suggestionsPane {
	p := &suggestionsPane{desk: d, summary: small(""), empty: newEmptyState()}
	p.list = newList(func() int { return len(p.rows) }, p.newRow)
	p.list.HideSeparators = false
	p.list.onSelect = func(i int) {
		code := p.rows[i].code
		d.selectCode(code)
		d.status.tell(facts(string(code), d.title(code)))
	}
	p.list.onKey = func(_ int, key fyne.KeyName) {
		switch {
		case isEnter(key) || key == fyne.KeyA:
			p.decideSelected(d.accept)
		case key == fyne.KeyDelete || key == fyne.KeyR:
			p.decideSelected(d.reject)
		}
	}
	p.list.onRelease = func() {
		if p.outOfDate { // later, because leaving one row may be entering the next
			d.post(func() {
				p.take(false)
				p.refresh()
			})
		}
	}
	p.toggle = newButton("", nil, p.toggleAside).quiet()
	p.toggle.Alignment = widget.ButtonAlignLeading
	keys := small("Enter accepts · Delete rejects").uncut()
	foot := column(0, widget.NewSeparator(), inset(2, 0, container.NewBorder(nil, nil, p.toggle, inset(0, gap, keys))))
	p.view = titledCard(body("Suggestions"), p.summary, nil, container.NewBorder(nil, foot, nil, nil, inset(4, 0, p.list), p.empty.Container))
	return p
}

func (p *suggestionsPane) clear() {
	p.rows, p.outOfDate, p.showAside = nil, false, false
	p.list.ScrollToTop()
}

// take brings in the desk's advice.
func (p *suggestionsPane) take(edited bool) {
	fresh := suggested(p.desk.advice)
	if p.showAside {
		fresh = append(fresh, notSuggested(p.desk.advice, p.desk.report)...)
	}
	p.outOfDate = p.outOfDate || edited
	if len(p.rows) == 0 || p.outOfDate && !p.list.focused && !p.list.pointed {
		p.rows, p.outOfDate = fresh, false
	} else {
		p.rows = inPlace(p.rows, fresh, edited)
	}
	if indexOf(p.rows, p.desk.selected) == noRow {
		p.desk.selected = ""
	}
	if p.list.focused && p.desk.selected == "" && len(p.rows) > 0 {
		p.desk.selected = p.rows[0].code
	}
}

func (p *suggestionsPane) toggleAside() {
	p.showAside = !p.showAside
	p.rows = slices.DeleteFunc(p.rows, func(s suggestion) bool { return s.aside })
	p.take(false)
	p.desk.refresh()
	if p.showAside {
		p.list.ScrollToBottom()
	}
}

// decideSelected decides on the selected row, and selects the next. With none selected it selects the first.
func (p *suggestionsPane) decideSelected(decide func(report.Code)) {
	at := p.list.current
	if at != noRow {
		decide(p.rows[at].code)
	}
	p.list.choose(at + 1)
}

func (p *suggestionsPane) refresh() {
	d := p.desk
	p.list.mark(indexOf(p.rows, d.selected))
	proposed := 0
	for _, s := range p.rows {
		if s.proposed && !slices.Contains(d.report.Rejected(), s.code) {
			proposed++
		}
	}
	switch {
	case len(p.rows) == 0:
		p.summary.set("")
	case proposed == 0:
		p.summary.set("Nothing to propose; these are runners-up")
	default:
		p.summary.set(fmt.Sprintf("%d proposed", proposed))
	}
	hint := "No coded report resembles this one. Add a code yourself, and ICDesk learns from it."
	if d.advice.text == "" {
		hint = "Suggestions appear as you type."
	}
	p.empty.showIf(len(p.rows) == 0 && (d.advice.ready || d.report.Key == 0), "Nothing to propose", hint)

	aside := len(notSuggested(d.advice, d.report))
	p.toggle.Text, p.toggle.Icon = fmt.Sprintf("Not suggested (%d)", aside), theme.MenuExpandIcon()
	if p.showAside {
		p.toggle.Icon = theme.MenuDropDownIcon()
	}
	setEnabled(p.toggle, aside > 0 || p.showAside)
	p.toggle.Refresh()
}

func (p *suggestionsPane) newRow() (fyne.CanvasObject, func(int)) {
	d, at := p.desk, 0
	code, percent, rank := body("").bold(), small("").bold(), small("")
	title, support := body("").wrapped(2), small("")
	flag := newText("", sizeSmall, colorWarning).bold().uncut()
	press := func(decide func(report.Code)) func() {
		return func() {
			chosen := p.rows[at].code
			p.list.choose(at)
			p.list.takeFocus()
			decide(chosen)
		}
	}
	accept, reject := newChip("Accept", press(d.accept)), newChip("Reject", press(d.reject))
	view := line(atLeast(76, 0, column(1, d.codeLink(code), percent, rank)), column(0, title, container.NewBorder(nil, nil, flag, nil, support)), container.NewCenter(column(4, accept, reject)))
	return column(0, view), func(i int) {
		s := p.rows[i]
		at = i
		accepted, rejected := slices.Contains(d.report.Codes, s.code), slices.Contains(d.report.Rejected(), s.code)
		ink, mark := colorText, colorMuted
		if rejected {
			ink = colorMuted
		} else if s.proposed {
			mark = colorAccent
		}
		code.setIn(string(s.code), ink)
		title.setIn(d.title(s.code), ink)
		percent.setIn(s.percent, mark)
		rank.setIn(s.rank, mark)
		support.set(s.support)
		flag.set(s.flag)
		setVisible(flag, s.flag != "")
		accept.offer("Accept", s.proposed && !rejected)
		reject.offer("Reject", false)
		if accepted {
			accept.state("Accepted", theme.ColorNameSuccess)
		} else if rejected {
			reject.state("Rejected", theme.ColorNameError)
		}
		open := d.report.Status != report.Final
		setVisible(accept, open || accepted)
		setVisible(reject, open || rejected)
	}
}
