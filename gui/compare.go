package gui

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/gui/editor"
	"icdesk/internal/report"
)

// compareScreen sets another report beside the desk's, with the words that they share marked.
type compareScreen struct {
	*subscreen
	others         []relative
	at             int
	ours, theirs   *compareSide
	position       *text
	previous, next *button
	marking        latest
}

// compareSide is one report of the two.
type compareSide struct {
	view      fyne.CanvasObject
	report    report.Report
	id, about *text
	text      *editor.Editor
	codes     *list
	empty     *emptyState
}

func (d *desk) compare(others []relative, at int) {
	c := subscreenOf(d, newCompareScreen)
	c.others = slices.Clone(others)
	ours := d.report
	ours.Text = d.text.editor.Content()
	c.ours.show(ours, "on the desk")
	c.turnTo(at)
	c.open()
}

func newCompareScreen(d *desk) *compareScreen {
	c := &compareScreen{position: small("").uncut()}
	c.ours, c.theirs = c.newSide(d), c.newSide(d)
	c.previous = newButton("Previous", theme.NavigateBackIcon(), func() { c.turnTo(c.at - 1) })
	c.next = newButton("Next", theme.NavigateNextIcon(), func() { c.turnTo(c.at + 1) })
	c.theirs.codes.onKey = func(i int, key fyne.KeyName) {
		if isEnter(key) {
			c.correct(c.theirs.report.Codes[i])
		} else if key == fyne.KeyDelete && c.correctable() {
			c.askWhy(c.theirs.report.Codes[i], "")
		}
	}
	c.ours.codes.onSideways = func(by int) { c.turnTo(c.at + by) }
	c.theirs.codes.onSideways = c.ours.codes.onSideways
	tools := across(c.position, c.previous, c.next, newButton("Open on the desk", nil, func() { c.toDesk(c.theirs.report.Key) }))
	c.subscreen = newSubscreen(d, "Side by side", tools, container.NewGridWithColumns(2, c.ours.view, c.theirs.view),
		"Underlined words are in both · Left and Right: other reports · Enter corrects a final report's code · Delete removes it", c.theirs.codes)
	return c
}

func (c *compareScreen) newSide(d *desk) *compareSide {
	s := &compareSide{id: body(""), about: small(""), text: d.newEditor(nil), empty: newEmptyState()}
	s.codes = newList(func() int { return len(s.report.Codes) }, func() (fyne.CanvasObject, func(int)) {
		code, title, both := body("").bold().uncut(), body(""), newText("", sizeSmall, theme.ColorNameSuccess).bold().uncut()
		var own report.Code
		place, correct := atLeast(76, 0, code), newChip("Correct…", func() { c.correct(own) })
		return line(place, atLeast(0, 24, title), across(both, correct)), func(i int) {
			own = s.report.Codes[i]
			d.showCode(s.report, own, code, title)
			setVisible(place, code.content != "")
			if both.set(""); slices.Contains(c.ours.report.Codes, own) && slices.Contains(c.theirs.report.Codes, own) {
				both.set("On both")
			}
			setVisible(correct, s == c.theirs && c.correctable())
		}
	})
	parts := container.NewVSplit(inset(6, 2, s.text), atLeast(0, 152, container.NewStack(inset(4, 0, s.codes), s.empty.Container)))
	parts.Offset = 0.64
	s.view = reportCard(s.id, s.about, nil, parts)
	return s
}

func (s *compareSide) show(r report.Report, remark string) {
	s.report = r
	s.id.set(r.ID)
	if r.Coder != "" {
		remark = facts(remark, "coded by "+r.Coder)
	}
	s.about.set(facts(remark, describe(r)))
	s.view.Refresh()
	s.text.Load(r.Text)
	s.codes.mark(min(0, len(r.Codes)-1))
	s.empty.showIf(len(r.Codes) == 0, "No codes", "")
}

func (c *compareScreen) turnTo(at int) {
	if at < 0 || at >= len(c.others) {
		return
	}
	d := c.desk
	c.at = at
	d.recordView(c.others[at].Key)
	c.theirs.show(c.others[at].Report, c.others[at].remark)
	c.ours.codes.Refresh()
	c.ours.text.SetMarks(nil)
	c.position.set(fmt.Sprintf("%d of %d", at+1, len(c.others)))
	setEnabled(c.previous, at > 0)
	setEnabled(c.next, at+1 < len(c.others))
	ours, theirs := c.ours.report.Text, c.theirs.report.Text
	ask(d.tasks, &c.marking, 0, func(context.Context) (shared [2][]report.Span, _ error) {
		shared[0], shared[1] = d.workspace.SharedWords(ours, theirs)
		return shared, nil
	}, func(shared [2][]report.Span, _ error) {
		c.ours.text.SetMarks(marksOn(ours, shared[0], editor.Shared))
		c.theirs.text.SetMarks(marksOn(theirs, shared[1], editor.Shared))
	})
}

func (c *compareScreen) correctable() bool { return c.theirs.report.Status == report.Final }

func (c *compareScreen) correct(old report.Code) {
	if r := c.theirs.report; c.correctable() {
		c.desk.pickReplacement(r, old, "Correct "+string(old)+" on "+r.ID, func(code report.Code) { c.askWhy(old, code) })
	}
}

// askWhy corrects a code for a reason. An empty code only removes the old one.
func (c *compareScreen) askWhy(old, code report.Code) {
	d, r := c.desk, c.theirs.report
	change := fmt.Sprintf("%s becomes %s, %s.", old, code, d.titleIn(r, code))
	if code == "" {
		change = fmt.Sprintf("%s is removed.", old)
	}
	about := paragraph(change + " The report stays final, and ICDesk learns from the correction.")
	d.newModal("Correct "+r.ID, "Cancel").askReason("Correct", "What was wrong?", about, func(why string) {
		d.write("The code was not corrected", func() (report.Report, error) { return d.workspace.Correct(r.Key, old, code, why) }, func(r report.Report, err error) {
			if err != nil {
				return
			}
			if at := slices.IndexFunc(c.others, func(other relative) bool { return other.Key == r.Key }); at >= 0 {
				c.others[at].Report = r
				c.turnTo(c.at)
			}
			d.status.tell("Corrected " + string(old) + " on " + r.ID)
			d.advise(0)
			d.patient.load()
		})
	})
}
