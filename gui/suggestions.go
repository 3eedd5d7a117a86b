package gui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
)

// suggestionsPane lists the ranked codes. Only an edit of the text reorders its rows,
// and not while the pointer or the focus is on them.
type suggestionsPane struct {
	desk              *desk
	view              fyne.CanvasObject
	list              *list
	rows              []suggestion
	outOfDate         bool // the order waits for the pointer and the focus to leave
	showAside         bool
	summary, keys     *text
	acceptAll, toggle *chip
	empty             *emptyState
}

func newSuggestionsPane(d *desk) *suggestionsPane {
	p := &suggestionsPane{desk: d, summary: small(""), empty: newEmptyState()}
	p.list = newList(func() int { return len(p.rows) }, p.newRow)
	p.list.HideSeparators = false
	p.list.onSelect = func(i int) { d.jumpTo(p.rows[i].code) }
	p.list.onSideways = d.showWords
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
				d.refresh()
			})
		}
	}
	p.acceptAll, p.toggle = newChip("", d.acceptProposed), newChip("", p.toggleAside)
	p.keys = small("Enter accepts · Delete rejects")
	p.keys.align = fyne.TextAlignTrailing
	foot := column(0, widget.NewSeparator(), inset(4, 4, line(p.toggle, p.keys, nil)))
	p.view = titledCard(body("Suggestions"), p.summary, container.NewCenter(p.acceptAll),
		container.NewBorder(nil, foot, nil, nil, inset(2, 0, p.list), p.empty.Container))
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
	if indexOf(p.rows, p.desk.selected) == noRow && !slices.Contains(p.desk.report.Codes, p.desk.selected) {
		p.desk.selected = ""
	}
	if p.list.focused && p.desk.selected == "" && len(p.rows) > 0 {
		p.desk.selected = p.rows[0].code
	}
}

func (p *suggestionsPane) toggleAside() {
	if !p.showAside && len(notSuggested(p.desk.advice, p.desk.report)) == 0 {
		return
	}
	p.showAside = !p.showAside
	p.rows = slices.DeleteFunc(p.rows, func(s suggestion) bool { return s.aside })
	p.take(false)
	p.desk.refresh()
	if first := slices.IndexFunc(p.rows, func(s suggestion) bool { return s.aside }); first != noRow {
		p.list.ScrollToBottom()
		p.list.choose(first)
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

// undecided lists the proposals on screen that the coder has neither accepted nor rejected.
func (p *suggestionsPane) undecided() (codes []report.Code) {
	decided := slices.Concat(p.desk.report.Codes, p.desk.report.Rejected())
	for _, s := range p.rows {
		if s.proposed && !slices.Contains(decided, s.code) {
			codes = append(codes, s.code)
		}
	}
	return codes
}

func (p *suggestionsPane) refresh() {
	d, undecided := p.desk, len(p.undecided())
	p.list.mark(indexOf(p.rows, d.selected))
	switch {
	case d.preparing > 0:
		p.summary.set(fmt.Sprintf("Learning from the coded reports, %.0f%%", d.preparing*100))
	case len(p.rows) == 0:
		p.summary.set("")
	case undecided > 0:
		p.summary.set(fmt.Sprintf("%d proposed", undecided))
	case len(d.report.Decisions) > 0 || len(d.advice.Proposed()) > 0:
		p.summary.set("No proposal is left")
	default:
		p.summary.set("Nothing to propose; the rest are less likely")
	}
	p.acceptAll.offer("Accept all proposed", true)
	setVisible(p.acceptAll, undecided > 0 && d.report.Status != report.Final)

	setVisible(p.keys, len(p.rows) > 0 && d.report.Status != report.Final)
	aside := len(notSuggested(d.advice, d.report))
	if p.toggle.offer(fmt.Sprintf("Not suggested (%d)", aside), p.showAside); aside == 0 && !p.showAside {
		p.toggle.state("Nothing left out", colorMuted)
	}
	switch empty := len(p.rows) == 0; {
	case d.report.Key == 0:
		p.empty.showIf(true, "No suggestions", "They appear when a report is open.")
	case d.advice.failure != nil:
		p.empty.showIf(empty, "No suggestions", sentence(d.advice.failure))
	case !d.advice.ready:
		p.empty.showIf(empty && d.preparing > 0, "Suggestions are on their way", "You can read, write and add codes meanwhile.")
	case d.advice.text == "":
		p.empty.showIf(empty, "Nothing to propose", "Suggestions appear as you type.")
	case aside > 0:
		p.empty.showIf(empty, "Nothing to propose", "What this report mentions is ruled out, uncertain or rejected. See Not suggested.")
	default:
		p.empty.showIf(empty, "Nothing to propose", "No words here lead to a code. Select the words and code them, and ICDesk learns the phrase.")
	}
}
