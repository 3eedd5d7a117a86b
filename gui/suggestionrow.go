package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/report"
)

func (p *suggestionsPane) newRow() (fyne.CanvasObject, func(int)) {
	d, at := p.desk, 0
	code, percent, rank := body("").bold(), small("").bold(), small("")
	told := &supportLayout{title: body("").wrapped(2), words: small(""), origin: small("")}
	press := func(decide func(report.Code)) func() {
		return func() {
			chosen := p.rows[at].code
			p.list.choose(at)
			p.list.takeFocus()
			decide(chosen)
		}
	}
	accept, reject := newChip("Accept", press(d.accept)), newChip("Reject", press(d.reject))
	lead := atLeast(76, 0, column(0, d.codeLink(code), percent, rank))
	view := line(lead, container.New(told, told.title, told.words, told.origin), container.NewCenter(column(3, accept, reject)))
	return view, func(i int) {
		s := p.rows[i]
		at = i
		accepted, rejected := slices.Contains(d.report.Codes, s.code), slices.Contains(d.report.Rejected(), s.code)
		ink, mark := colorText, colorMuted
		if rejected {
			ink = colorMuted
		} else if s.proposed {
			mark = colorAccent
		}
		d.showCode(d.report, s.code, code, told.title)
		code.setIn(code.content, ink)
		told.title.setIn(told.title.content, ink)
		percent.setIn(s.percent, mark)
		rank.setIn(s.rank, mark)
		if told.words.setIn(s.words, colorMuted); s.wordless && s.proposed {
			told.words.setIn(s.words, colorWarning)
		}
		switch told.wholeOrigin = s.tumour != ""; {
		case s.warning != "":
			told.origin.setIn(facts(s.warning, s.tumour, s.origin), colorWarning)
		case s.tumour != "":
			told.origin.setIn(s.tumour, colorText)
		default:
			told.origin.setIn(s.origin, colorMuted)
		}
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

// supportLayout fits a suggestion into three lines: if its title needs two, its words and its origin share the last.
type supportLayout struct {
	title, words, origin *text
	wholeOrigin          bool // it describes a tumour, which matters more than words that are marked in the text
}

func (l supportLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return l.title.MinSize().AddWidthHeight(0, l.origin.MinSize().Height)
}

func (l supportLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	place := func(t *text, x, y, width float32) {
		t.Move(fyne.NewPos(x, y))
		t.Resize(fyne.NewSize(width, t.MinSize().Height))
	}
	place(l.title, 0, 0, size.Width)
	if title := l.title.measure(l.title.content); title.Width <= size.Width {
		place(l.words, 0, title.Height, size.Width)
		place(l.origin, 0, title.Height+l.words.MinSize().Height, size.Width)
		return
	}
	origin := min(l.origin.measure(l.origin.content).Width+1, size.Width*0.55)
	if l.wholeOrigin {
		place(l.words, 0, l.title.MinSize().Height, 0)
		place(l.origin, 0, l.title.MinSize().Height, size.Width)
		return
	}
	words := min(l.words.measure(l.words.content).Width+1, size.Width-origin-gap)
	place(l.words, 0, l.title.MinSize().Height, words)
	place(l.origin, words+gap, l.title.MinSize().Height, size.Width-words-gap)
}
