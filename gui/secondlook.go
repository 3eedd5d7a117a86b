package gui

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/gui/editor"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

var wordPattern = regexp.MustCompile(`[\pL\pM\pN]+`)

// secondLookScreen lists the final reports that deserve another reading. They stay listed while the coder amends them.
type secondLookScreen struct {
	*subscreen
	period        *periodPicker
	start         *button
	examining     *progressCard
	results       fyne.CanvasObject
	empty         *emptyState
	list          *list
	counter       *text
	why           *page
	doubted, twin *reportPreview
	texts         *fyne.Container

	look     workspace.SecondLook
	amended  map[report.Key]bool
	checking latest
}

func (d *desk) showSecondLook() {
	s := subscreenOf(d, newSecondLookScreen)
	s.open()
	s.markAmended()
}

func newSecondLookScreen(d *desk) *secondLookScreen {
	s := &secondLookScreen{empty: newEmptyState(), counter: small(""), why: newPage(), period: newPeriodPicker(func() {})}
	s.start = newButton("Examine", theme.SearchIcon(), s.examine).primary()
	s.period.from.OnSubmitted = func(string) { s.examine() }
	s.period.to.OnSubmitted = s.period.from.OnSubmitted
	s.examining = newProgressCard(d, "Examining. You can go on coding meanwhile.", func() { s.showInstead("The second look was cancelled", "A shorter period is quicker.") })
	s.list = newList(func() int { return len(s.look.Doubts) }, s.newRow)
	s.list.HideSeparators = false
	s.list.onSelect = func(int) { s.showDoubt() }
	s.list.onKey = func(i int, key fyne.KeyName) {
		if isEnter(key) {
			s.toDesk(s.look.Doubts[i].Report.Key)
		}
	}
	s.doubted = newReportPreview(d, func() { s.toDesk(s.look.Doubts[s.list.current].Report.Key) })
	s.twin = newReportPreview(d, func() { s.toDesk(s.look.Doubts[s.list.current].Twin.Report.Key) })
	s.texts = container.NewGridWithRows(1, s.doubted.view, s.twin.view)

	detail := container.NewVSplit(titledCard(body("Why"), small("ICDesk can be wrong too; the coder decides."), nil, inset(4, 0, s.why)), s.texts)
	halves := container.NewHSplit(atLeast(300, 0, titledCard(body("Reports"), s.counter, nil, inset(4, 0, s.list))), detail)
	detail.Offset, halves.Offset, s.results = 0.36, 0.3, halves
	s.subscreen = newSubscreen(d, "Second look", across(small("Coded in").uncut(), s.period.view, s.start),
		container.NewStack(s.results, s.empty.Container, s.examining.Container),
		"Up and Down choose a report · Enter opens it on the desk, where it can be reopened and amended", s.start)
	s.showInstead("Find final reports that deserve another reading",
		"Choose a period, and Examine. ICDesk codes each report as if it had never seen it, and compares near-identical reports.")
	return s
}

func (s *secondLookScreen) newRow() (fyne.CanvasObject, func(int)) {
	id, about, reason := body("").bold().keepingEnd(), small("").uncut(), small("").wrapped(2)
	return column(2, container.NewBorder(nil, nil, nil, about, id), reason), func(i int) {
		doubt := s.look.Doubts[i]
		id.set(doubt.Report.ID)
		reason.set(strings.Join(doubt.Reasons(), " "))
		if s.amended[doubt.Report.Key] {
			about.setIn("Changed since", theme.ColorNameSuccess)
		} else {
			about.setIn(string(doubt.Report.Date), colorMuted)
		}
	}
}

func (s *secondLookScreen) showInstead(title, hint string) {
	s.look, s.amended, s.focus = workspace.SecondLook{}, nil, s.start
	setVisible(s.results, false)
	s.empty.showIf(true, title, hint)
}

func (s *secondLookScreen) examine() {
	d := s.desk
	period, err := s.period.period()
	if s.examining.stop(); err != nil {
		s.showInstead("Check the period", sentence(err))
		return
	}
	s.showInstead("", "")
	s.examining.show(0)
	runBehind(s.examining, func(ctx context.Context, progress workspace.Progress) (workspace.SecondLook, error) {
		return d.workspace.SecondLook(ctx, period, progress)
	}, func(look workspace.SecondLook, err error) {
		switch {
		case err != nil:
			s.showInstead("The second look failed", sentence(err))
		case look.Examined == 0:
			s.showInstead("No report was coded in this period", "Choose a longer one, or finalise some reports first.")
		case len(look.Doubts) == 0:
			s.showInstead("Nothing stands out", count(look.Examined, "report")+" examined. That does not prove their codes right.")
		default:
			s.showDoubts(look, period)
		}
		if d.frontSubscreen() != s.subscreen {
			d.status.tell("The second look has ended.")
		}
	})
}

func (s *secondLookScreen) showDoubts(look workspace.SecondLook, period workspace.Period) {
	s.look, s.focus = look, s.list
	s.counter.set(facts(fmt.Sprintf("%d in doubt, of %d", len(look.Doubts), look.Examined), period.String()))
	s.empty.showIf(false, "", "")
	setVisible(s.results, true)
	s.list.mark(0)
	s.showDoubt()
	if d := s.desk; d.frontSubscreen() == s.subscreen && d.takesCommands() {
		s.list.takeFocus()
	}
	s.markAmended()
}

// markAmended tells the reports that have changed since they were examined.
func (s *secondLookScreen) markAmended() {
	doubts := s.look.Doubts
	ask(s.desk.tasks, &s.checking, 0, func(context.Context) (map[report.Key]bool, error) {
		amended := map[report.Key]bool{}
		for _, doubt := range doubts {
			then := doubt.Report
			now, err := s.desk.workspace.Report(then.Key)
			amended[then.Key] = err == nil && (now.Status != then.Status || now.Text != then.Text || !slices.Equal(now.Codes, then.Codes))
		}
		return amended, nil
	}, func(amended map[report.Key]bool, _ error) {
		s.amended = amended
		s.list.Refresh()
	})
}

func (s *secondLookScreen) showDoubt() {
	doubt := s.look.Doubts[s.list.current]
	r := doubt.Report
	var why []passage
	var marks []editor.Mark
	tell := func(reason, detail string) {
		why = append(why, passage{phrases: []phrase{strong(reason)}, size: sizeBody, above: 6}, passage{phrases: []phrase{muted(detail)}, size: sizeBody})
	}
	for _, dispute := range doubt.Disputes {
		words, style := "ICDesk found no words for it.", editor.Selected
		if dispute.Aside != "" {
			style = editor.Suppressed
		}
		if len(dispute.Evidence) > 0 {
			words = "“" + oneLine(dispute.Evidence[0].Words(r.Text)) + "”"
		} else if dispute.Missing {
			words = "It rests on similar reports, not on words in this one."
		}
		for _, evidence := range dispute.Evidence {
			marks = append(marks, marksOn(r.Text, evidence.Parts, style)...)
		}
		tell(dispute.String(), facts(s.desk.workspace.Title(r, dispute.Code), words))
	}
	if s.twin.view.Hide(); doubt.Twin != nil {
		twin := doubt.Twin.Report
		own, others := wordsNotIn(r.Text, twin.Text), wordsNotIn(twin.Text, r.Text)
		if len(own)+len(others) == 0 {
			tell(doubt.Twin.String(), "The two use the same words.")
		} else {
			tell(doubt.Twin.String(), "The words that differ are underlined.")
		}
		marks = append(marks, marksOn(r.Text, own, editor.Evidence)...)
		s.twin.show(twin, marksOn(twin.Text, others, editor.Evidence))
	}
	s.doubted.show(r, marks)
	s.texts.Refresh()
	s.why.set(why)
	s.why.rewind()
}

func wordsNotIn(text, other string) (spans []report.Span) {
	known := map[string]bool{}
	for _, word := range wordPattern.FindAllString(other, -1) {
		known[strings.ToLower(word)] = true
	}
	for _, at := range wordPattern.FindAllStringIndex(text, -1) {
		if !known[strings.ToLower(text[at[0]:at[1]])] {
			spans = append(spans, report.Span{Start: at[0], End: at[1]})
		}
	}
	return spans
}
