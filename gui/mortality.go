package gui

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/gui/chart"
	"icdesk/internal/workspace"
)

// mortalityScreen counts deaths: a table of one grouping, its chart, and the selected cause over time.
type mortalityScreen struct {
	*subscreen
	periodFigures
	figures  workspace.Mortality
	grouping workspace.Grouping
	rows     []workspace.Deaths // the total, then the grouping's
	table    *list

	confirmed, machine, waiting *figureTile
	ranking, timeline           *chartCard
}

func (d *desk) showMortality() {
	s := subscreenOf(d, newMortalityScreen)
	s.open()
	s.count()
}

func newMortalityScreen(d *desk) *mortalityScreen {
	s := &mortalityScreen{
		grouping: workspace.Groupings[0], periodFigures: periodFigures{empty: newEmptyState()},
		confirmed: newFigureTile("Confirmed"), machine: newFigureTile("Machine only"), waiting: newFigureTile("Waiting"),
		ranking: newChartCard("Commonest", ""), timeline: newChartCard("Over time", ""),
	}
	s.period = newPeriodPicker(s.count)
	s.export = newButton("Export…", theme.DownloadIcon(), func() {
		d.askFiguresExport("mortality", "counts and codes", s.figures.Tables(workspace.Groupings...))
	})
	s.counting = newProgressCard(d, "Counting the deaths", func() { s.showInstead("Counting was cancelled", "Choose a period to count again.") })
	s.table = newList(func() int { return len(s.rows) }, func() (fyne.CanvasObject, func(int)) {
		view, set := newDeathsRow(body)
		return view, func(i int) {
			r := s.rows[i]
			set(r.Name, r.Title, strconv.Itoa(r.Confirmed), strconv.Itoa(r.MachineOnly))
		}
	})
	s.table.HideSeparators, s.table.onSelect = false, s.showTimeline
	by := newDropdown(spelledAll(workspace.Groupings), func(i int) {
		s.grouping = workspace.Groupings[i]
		s.showTable()
	})
	s.table.onSideways = func(step int) {
		by.SetSelectedIndex((by.SelectedIndex() + step + len(by.Options)) % len(by.Options))
	}
	head, setHead := newDeathsRow(func(content string) *text { return small(content).bold() })
	setHead("", "", "Confirmed", "Machine only")
	table := titledCard(body("Deaths by"), across(inset(3, 0, roomFor("Site group", 28, by))), nil,
		above(column(0, inset(4, gap, head), widget.NewSeparator()), inset(2, 0, s.table)))
	s.board = above(container.NewGridWithColumns(3, s.confirmed.view, s.machine.view, s.waiting.view),
		container.NewGridWithColumns(2, table, container.NewGridWithRows(2, s.ranking.view, s.timeline.view)))
	s.subscreen = newSubscreen(d, "Mortality", across(s.period.view, newButton("Batch coding…", theme.MediaFastForwardIcon(), d.askBatch), s.export),
		container.NewStack(s.board, s.empty.Container, s.counting.Container),
		"Up and Down choose a cause to follow over time · Left and Right change the table", s.period.preset)
	s.showInstead("", "")
	return s
}

func newDeathsRow(style func(string) *text) (fyne.CanvasObject, func(name, title, confirmed, machine string)) {
	name, title, confirmed, machine := style("").bold(), style(""), style(""), style("")
	confirmed.align, machine.align = fyne.TextAlignTrailing, fyne.TextAlignTrailing
	return line(atLeast(76, 0, name), title, across(atLeast(76, 0, confirmed), atLeast(98, 0, inset(0, 4, machine)))), func(a, b, c, d string) {
		name.set(a)
		title.set(b)
		confirmed.set(c)
		machine.set(d)
	}
}

func (s *mortalityScreen) count() {
	countPeriod(&s.periodFigures, "The deaths could not be counted", s.desk.workspace.Mortality, func(figures workspace.Mortality) {
		first, total := !s.board.Visible() && len(s.rows) == 0, figures.Total()
		s.figures = figures
		s.confirmed.set(strconv.Itoa(total.Confirmed), "final certificates")
		s.machine.set(strconv.Itoa(total.MachineOnly), "batch coded, and seen by no coder")
		s.waiting.set(strconv.Itoa(total.Waiting), "in the queue, and in no count by cause")
		s.showTable()
		if s.reveal(); first && s.desk.frontSubscreen() == s.subscreen && s.desk.window.Canvas().Focused() == s.period.preset {
			s.desk.window.Canvas().Focus(s.table)
		}
	})
}

func deathSeries(rows []workspace.Deaths) []chart.Series {
	return []chart.Series{
		seriesOf("Confirmed", rows, func(d workspace.Deaths) int { return d.Confirmed }),
		seriesOf("Machine only", rows, func(d workspace.Deaths) int { return d.MachineOnly }),
	}
}

func (s *mortalityScreen) showTable() {
	total, ranked := s.figures.Total(), s.grouping
	total.Name, total.Title = "All", "All causes"
	s.rows = append([]workspace.Deaths{total}, s.figures.By(s.grouping)...)
	s.table.mark(0)
	s.table.ScrollToTop()
	if !ranked.OfCause() {
		ranked = workspace.ByChapter
	}
	causes := s.figures.By(ranked)
	data := chart.Data{Kind: chart.Ranking, Series: deathSeries(causes), Empty: "No death of this period has such a cause."}
	for _, c := range causes {
		data.Labels = append(data.Labels, c.Name+" "+c.Title)
	}
	s.ranking.remark.set("by " + strings.ToLower(spelled(ranked)))
	s.ranking.Set(data)
	s.showTimeline(0)
}

func (s *mortalityScreen) showTimeline(row int) {
	of, subject := s.figures, "All causes"
	if row > 0 && s.grouping.OfCause() {
		of, subject = of.Of(s.rows[row].Name), s.rows[row].Name+" "+s.rows[row].Title
	}
	unit, names := s.figures.Timeline()
	counted := map[string]workspace.Deaths{}
	for _, d := range of.By(unit) {
		counted[d.Name] = d
	}
	steps := make([]workspace.Deaths, len(names))
	for i, name := range names {
		steps[i] = counted[name]
	}
	var undated string
	if d := counted[workspace.Undated]; d.Confirmed+d.MachineOnly > 0 {
		undated = fmt.Sprintf("without %d undated", d.Confirmed+d.MachineOnly)
	}
	s.timeline.remark.set(facts("per "+string(unit), undated, subject))
	s.timeline.Set(chart.Data{Kind: chart.StackedBars, Labels: names, Series: deathSeries(steps), Empty: "No dated death of this period is coded."})
}
