package gui

import (
	"cmp"
	"fmt"
	"slices"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// causeRow shows the underlying cause. The sheet's lines follow it.
const causeRow = 0

const certificateKeys = "Enter confirms all · Type to change a code · Space makes it the cause · Delete removes it"

// certificatePane shows a death certificate's underlying cause, its lines with their codes, and the steps to that cause.
type certificatePane struct {
	tab
	desk            *desk
	sheet           workspace.Sheet
	key             report.Key
	list            *list
	steps           *page
	confirm, choose *chip
	frame           *fyne.Container
	empty           *emptyState
}

func newCertificatePane(d *desk) *certificatePane {
	p := &certificatePane{desk: d, steps: newPage(), empty: newEmptyState(), confirm: newChip("", d.confirmCertificate)}
	p.choose = newChip("Make cause", func() { p.makeCause(p.list.current) })
	p.list = newList(p.length, p.newRow)
	p.list.onSelect = p.show
	p.list.onKey = func(i int, key fyne.KeyName) {
		switch {
		case isEnter(key):
			d.confirmCertificate()
		case key == fyne.KeySpace:
			p.makeCause(i)
		case key == fyne.KeyDelete && i != causeRow && p.row(i).Code != "":
			p.codeLine(p.sheet, i-1, "")
		}
	}
	p.list.onRune = func(i int, typed rune) {
		if unicode.IsLetter(typed) || unicode.IsDigit(typed) {
			p.askCode(i, string(typed))
		}
	}
	p.frame = container.New(linesLayout{p.list}, p.list, above(widget.NewSeparator(), p.steps))
	keys := inset(3, gap, small(certificateKeys).growing(2))
	p.tab = tab{name: "Lines", content: container.NewBorder(nil, keys, nil, nil, p.frame, p.empty.Container), tool: across(p.choose, p.confirm), focus: p.list}
	return p
}

// linesLayout gives a list the height of its rows, and the rest to what follows, which keeps at least two lines.
type linesLayout struct{ list *list }

func (linesLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, 0) }

func (l linesLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	height := max(0, min(l.list.fullHeight(), size.Height-3*small("").MinSize().Height))
	objects[0].Resize(fyne.NewSize(size.Width, height))
	objects[1].Move(fyne.NewPos(0, height))
	objects[1].Resize(fyne.NewSize(size.Width, size.Height-height))
}

func (p *certificatePane) length() int {
	if len(p.sheet.Lines) == 0 && p.sheet.Underlying == "" {
		return 0
	}
	return len(p.sheet.Lines) + 1
}

func (p *certificatePane) newRow() (fyne.CanvasObject, func(int)) {
	d, at := p.desk, 0
	label, words, code, title, state := body("").bold(), body(""), body("").bold(), newText("", sizeSmall, colorText), small("").bold().uncut()
	change := container.NewStack(code, newHotspot(func() { p.askCode(at, "") }))
	return container.New(sharesLayout{0.38}, line(atLeast(22, 0, label), words, nil), line(atLeast(55, 0, change), title, state)), func(i int) {
		at = i
		l := p.row(i)
		if label.set(l.Label); i > 0 && p.row(i-1).Label == l.Label {
			label.set("")
		}
		words.style.Bold = i == causeRow
		words.set(p.words(i))
		code.setIn(cmp.Or(string(l.Code), "Code…"), colorAccent)
		if title.setIn("No code", colorWarning); l.Code != "" {
			title.setIn(d.title(l.Code), colorText)
		}
		var cause string
		if i != causeRow && i == p.causeLine() {
			cause = "Cause"
		}
		switch {
		case l.Confirmed:
			state.setIn(facts(cause, "Confirmed"), theme.ColorNameSuccess)
		case l.Percent > 0:
			state.setIn(facts(cause, fmt.Sprintf("%d%%", l.Percent)), colorMuted)
		case l.Code != "":
			state.setIn(facts(cause, "Suggested"), colorMuted)
		default:
			state.set("")
		}
	}
}

// sharesLayout gives the first of two objects a share of the width.
type sharesLayout struct{ first float32 }

func (sharesLayout) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[1].MinSize() }

func (l sharesLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := l.first * size.Width
	objects[0].Resize(fyne.NewSize(width, size.Height))
	objects[1].Move(fyne.NewPos(width, 0))
	objects[1].Resize(fyne.NewSize(size.Width-width, size.Height))
}

func (p *certificatePane) row(i int) workspace.LineCode {
	if i != causeRow {
		return p.sheet.Lines[i-1]
	}
	cause := workspace.LineCode{Code: p.sheet.Underlying, Confirmed: p.sheet.Confirmed}
	if all := p.desk.advice.Suggestions; len(all) > 0 && all[0].Code == cause.Code {
		cause.Percent = max(1, all[0].Percent())
	}
	return cause
}

func (p *certificatePane) words(i int) string {
	l := p.row(i)
	words := p.sheet.Text[l.Words.Start:l.Words.End]
	switch {
	case i == causeRow:
		return "Underlying cause"
	case p.row(i-1).Words == l.Words:
		return "and, in the same words"
	case l.Interval.End > 0:
		return words + " (" + p.sheet.Text[l.Interval.Start:l.Interval.End] + ")"
	}
	return words
}

// causeLine is the row of a line that has the code of the cause; causeRow if none has, as when the rules derived it.
func (p *certificatePane) causeLine() int {
	s := p.sheet
	same := func(l workspace.LineCode) bool { return l.Code != "" && l.Code == s.Underlying }
	at := slices.IndexFunc(s.Lines, func(l workspace.LineCode) bool { return same(l) && l.Selected })
	if at < 0 {
		at = slices.IndexFunc(s.Lines, same)
	}
	return at + 1
}

func (p *certificatePane) refresh() {
	d, r := p.desk, p.desk.report

	if p.key != r.Key || !d.advice.ready {
		p.sheet = workspace.Sheet{}
	}
	if p.key != r.Key {
		p.key, p.list.current = r.Key, noRow
	}
	if d.advice.ready {
		r.Text, r.Evidence = d.advice.text, followed(r.Evidence, r.Text, d.advice.text)
		p.sheet = workspace.SheetOf(r, d.advice.Certificate)
	}
	at := min(max(p.list.current, causeRow), p.length()-1)
	p.frame.Layout.Layout(p.frame.Objects, p.frame.Size())
	p.list.mark(at)
	p.steps.set(p.tellSteps())
	p.empty.showIf(p.length() == 0 && d.advice.ready, "No lines yet", "Write the causes of death above, the last event on line Ia.")
	if p.confirm.offer("Confirm all", true); p.sheet.Settled() {
		p.confirm.state("All confirmed", theme.ColorNameSuccess)
	}
	setVisible(p.choose, at > causeRow && at != p.causeLine() && p.row(at).Code != "" && r.Status != report.Final)
	setVisible(p.confirm, p.length() > 0 && r.Status != report.Final && (p.sheet.Confirmed || !p.sheet.Settled()))
}

func (p *certificatePane) tellSteps() (told []passage) {
	d, c := p.desk, p.desk.advice.Certificate
	tell := func(phrases ...phrase) { told = append(told, passage{phrases: phrases, size: sizeSmall, above: 2}) }
	if c == nil || p.length() == 0 {
		return nil
	}
	if m := d.report.Machine; m.Code != "" {
		tell(strong("Machine only. "), plain(fmt.Sprintf("Batch coding gave %s at %d%%, and no coder has confirmed it.", m.Code, m.Percent)))
	}
	if p.sheet.Confirmed && c.Underlying != "" && p.sheet.Underlying != c.Underlying {
		tell(strong(fmt.Sprintf("The confirmed cause is %s. ICDesk would select %s:", p.sheet.Underlying, c.Underlying)))
	}
	for i, step := range c.Steps {
		tell(muted(fmt.Sprintf("Step %d  ", i+1)), plain(step.Text))
	}
	return told
}

// evidence is the words of the codes that wait to be confirmed.
func (p *certificatePane) evidence() (all []report.Evidence) {
	for _, l := range p.sheet.Lines {
		if l.Code != "" && !l.Confirmed {
			all = append(all, report.Evidence{Code: l.Code, Parts: []report.Span{l.Words}})
		}
	}
	return followed(all, p.sheet.Text, p.desk.advice.text)
}

func (p *certificatePane) show(i int) {
	d, l := p.desk, p.row(i)
	d.selectCode(l.Code)
	d.showWords(0)
	if l.Code != "" {
		d.status.describe(facts(p.words(i), string(l.Code), d.title(l.Code)))
	}
}

// decidable reports whether the rows can be decided on, and else says why not.
func (p *certificatePane) decidable() bool {
	d := p.desk
	if d.editable() && !d.advised() {
		d.status.tell("Nothing was changed: the lines are not read yet")
	}
	return d.editable() && d.advised() && p.length() > 0
}
