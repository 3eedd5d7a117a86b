package gui

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/gui/chart"
	"icdesk/internal/workspace"
)

// overviewScreen charts the backlog, and the work of a period.
type overviewScreen struct {
	*subscreen
	periodFigures
	figures workspace.Overview

	waiting, final, accepted, added                  *figureTile
	backlog, days, verdicts, coders, codes, chapters *chartCard
}

func (d *desk) showOverview() {
	o := subscreenOf(d, newOverviewScreen)
	o.open()
	o.count()
}

func newOverviewScreen(d *desk) *overviewScreen {
	o := &overviewScreen{
		waiting: newFigureTile("Open reports"), final: newFigureTile("Final reports"),
		accepted: newFigureTile("Suggestions accepted"), added: newFigureTile("Codes added by hand"),
		backlog: newChartCard("Backlog", "now, by the report's age"), days: newChartCard("Final reports", ""),
		verdicts: newChartCard("Decisions", ""), coders: newChartCard("Coders", "final reports"),
		codes: newChartCard("Commonest codes", "final reports"), chapters: newChartCard("Commonest chapters", "final reports"),
		periodFigures: periodFigures{empty: newEmptyState()},
	}
	o.period = newPeriodPicker(o.count)
	o.export = newButton("Export…", theme.DownloadIcon(), func() {
		d.askFiguresExport("overview", "counts, codes and coders' names", o.figures.Tables())
	})
	o.counting = newProgressCard(d, "Counting the reports", func() { o.showInstead("Counting was cancelled", "Choose a period to count again.") })
	o.board = above(container.NewGridWithColumns(4, o.waiting.view, o.final.view, o.accepted.view, o.added.view),
		container.NewGridWithColumns(3, o.backlog.view, o.days.view, o.verdicts.view, o.coders.view, o.codes.view, o.chapters.view))
	o.subscreen = newSubscreen(d, "Overview", across(o.period.view, o.export), container.NewStack(o.board, o.empty.Container, o.counting.Container),
		"Tab goes from chart to chart · The arrow keys read out a chart's values", o.period.preset)
	o.showInstead("", "")
	return o
}

func (o *overviewScreen) count() {
	countPeriod(&o.periodFigures, "The reports could not be counted", o.desk.workspace.Overview, func(figures workspace.Overview) {
		o.figures = figures
		o.showTiles()
		o.showCharts()
		o.reveal()
	})
}

func (o *overviewScreen) showTiles() {
	open, total := o.figures.Open(), o.figures.Total
	o.waiting.set(strconv.Itoa(open.New+open.InProgress+open.Held), fmt.Sprintf("%d new, %d in progress, %d held", open.New, open.InProgress, open.Held))
	o.final.set(strconv.Itoa(total.Reports), "coded in this period")
	if decided := total.Accepted + total.Rejected; decided == 0 {
		o.accepted.set("–", "none accepted or rejected")
	} else {
		o.accepted.set(fmt.Sprintf("%d%%", 100*total.Accepted/decided), fmt.Sprintf("%d accepted, %d rejected", total.Accepted, total.Rejected))
	}
	o.added.set(strconv.Itoa(total.Added), "of "+count(total.Accepted+total.Added, "code")+" assigned")
}

func (o *overviewScreen) showCharts() {
	const noReports = "No report was coded in this period."
	f := o.figures
	var ages, times []string
	for _, w := range f.Backlog {
		ages = append(ages, w.Age)
	}
	o.backlog.Set(chart.Data{Kind: chart.Ranking, Labels: ages, Empty: "The queue is empty.", Series: []chart.Series{
		seriesOf("New", f.Backlog, func(w workspace.Waiting) int { return w.New }),
		seriesOf("In progress", f.Backlog, func(w workspace.Waiting) int { return w.InProgress }),
		seriesOf("Held", f.Backlog, func(w workspace.Waiting) int { return w.Held }),
	}})

	unit, steps := f.Timeline()
	for _, step := range steps {
		times = append(times, step.Title)
	}
	var span string
	if len(steps) > 0 {
		span = f.Days[0].Name + " to " + f.Days[len(f.Days)-1].Name
	}
	o.days.remark.set(facts("per "+unit, span))
	o.verdicts.remark.set("per " + unit)
	reports := func(t workspace.Tally) int { return t.Reports }
	o.days.Set(chart.Data{Kind: chart.Bars, Labels: times, Empty: "No dated report was coded in this period.", Series: []chart.Series{seriesOf("", steps, reports)}})
	o.verdicts.Set(chart.Data{Kind: chart.StackedBars, Labels: times, Empty: "No code was accepted or rejected in this period.", Series: []chart.Series{
		seriesOf("Accepted", steps, func(t workspace.Tally) int { return t.Accepted }),
		seriesOf("Rejected", steps, func(t workspace.Tally) int { return t.Rejected }),
		seriesOf("Added by hand", steps, func(t workspace.Tally) int { return t.Added }),
	}})

	rank := func(c *chartCard, all []workspace.Tally, empty string) {
		data := chart.Data{Kind: chart.Ranking, Empty: empty}
		for _, t := range all {
			if t.Reports > 0 {
				data.Labels = append(data.Labels, strings.TrimSpace(t.Name+" "+t.Title))
			}
		}
		data.Series = []chart.Series{seriesOf("", all[:len(data.Labels)], reports)}
		c.Set(data)
	}
	rank(o.coders, f.Coders, noReports)
	rank(o.codes, f.Codes, noReports)
	rank(o.chapters, f.Chapters, "No code of this period is in a chapter.")
}
