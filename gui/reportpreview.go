package gui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/gui/editor"
	"icdesk/internal/report"
)

// reportPreview shows a stored report away from the desk, with some of its words marked.
type reportPreview struct {
	desk      *desk
	view      *fyne.Container
	id, about *text
	codes     *fyne.Container
	text      *editor.Editor
}

func newReportPreview(d *desk, open func()) *reportPreview {
	p := &reportPreview{desk: d, id: body(""), about: small(""), codes: column(2), text: d.newEditor(nil)}
	foot := column(0, widget.NewSeparator(), inset(gap, gap, p.codes))
	p.view = reportCard(p.id, p.about, container.NewCenter(newButton("Open", theme.NavigateNextIcon(), open).quiet()),
		container.NewBorder(nil, foot, nil, nil, inset(4, 4, p.text)))
	p.view.Hide()
	return p
}

func (p *reportPreview) show(r report.Report, marks []editor.Mark) {
	const listed = 3
	p.desk.recordView(r.Key)
	p.id.set(r.ID)
	p.about.set(facts(spelled(r.Status), r.Coder, describe(r)))
	p.codes.RemoveAll()
	for _, code := range r.Codes[:min(len(r.Codes), listed)] {
		p.codes.Add(p.desk.codeLine(r, code, nil))
	}
	if rest := r.Codes[len(p.codes.Objects):]; len(rest) > 0 {
		p.codes.Add(small("Also " + joinCodes(rest, "")).growing(2))
	} else if len(r.Codes) == 0 {
		p.codes.Add(small("No codes"))
	}
	p.text.Load(r.Text)
	p.text.SetMarks(marks)
	p.view.Show()
	p.view.Refresh()
	if len(marks) > 0 {
		p.text.Reveal(marks[0].Span)
	}
}

// marksOn gives words that follow each other one mark.
func marksOn(text string, spans []report.Span, style editor.Style) (marks []editor.Mark) {
	for _, span := range spans {
		if n := len(marks) - 1; n >= 0 && marks[n].Span.End <= span.Start && strings.TrimSpace(text[marks[n].Span.End:span.Start]) == "" {
			marks[n].Span.End = span.End
		} else {
			marks = append(marks, editor.Mark{Span: span, Style: style})
		}
	}
	return marks
}
