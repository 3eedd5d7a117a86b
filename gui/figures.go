package gui

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"icdesk/gui/chart"
	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

// periodFigures is the part of a screen that counts the figures of a chosen period.
type periodFigures struct {
	period   *periodPicker
	counting *progressCard
	export   *button
	board    fyne.CanvasObject
	empty    *emptyState
}

// showInstead takes the figures away, so that none stand under a period that is not theirs.
func (b *periodFigures) showInstead(title, hint string) {
	setVisible(b.board, false)
	b.export.Disable()
	b.empty.showIf(true, title, hint)
}

func (b *periodFigures) reveal() {
	b.empty.showIf(false, "", "")
	setVisible(b.board, true)
	b.export.Enable()
}

// countPeriod hands the chosen period's figures to show, or says why there are none.
func countPeriod[F any](b *periodFigures, failure string, count func(context.Context, workspace.Period, workspace.Progress) (F, error), show func(F)) {
	period, err := b.period.period()
	if b.counting.stop(); err != nil {
		b.showInstead("Check the period", sentence(err))
		return
	}
	b.export.Disable()
	runBehind(b.counting, func(ctx context.Context, progress workspace.Progress) (F, error) {
		return count(ctx, period, progress)
	}, func(figures F, err error) {
		if err != nil {
			b.showInstead(failure, sentence(err))
			return
		}
		show(figures)
	})
}

// figureTile is a headline number.
type figureTile struct {
	view          fyne.CanvasObject
	value, detail *text
}

func newFigureTile(title string) *figureTile {
	t := &figureTile{value: newText("", theme.SizeNameHeadingText, colorText).bold().uncut(), detail: small("")}
	t.view = card(inset(10, 14, line(t.value, inset(0, 4, column(0, body(title).bold(), t.detail)), nil)))
	return t
}

func (t *figureTile) set(value, detail string) {
	t.value.set(value)
	t.detail.set(detail)
	t.view.Refresh()
}

type chartCard struct {
	*chart.Chart
	view   fyne.CanvasObject
	remark *text
}

func newChartCard(title, remark string) *chartCard {
	c := &chartCard{Chart: chart.New(), remark: small(remark)}
	c.OnKey = func(event *fyne.KeyEvent) { passEscape(c.Chart, event) }
	c.view = titledCard(body(title), c.remark, nil, inset(4, 0, c.Chart))
	return c
}

func seriesOf[T any](name string, rows []T, value func(T) int) chart.Series {
	s := chart.Series{Name: name}
	for _, row := range rows {
		s.Values = append(s.Values, float64(value(row)))
	}
	return s
}

func (d *desk) askFiguresExport(name, holds string, tables []exchange.Figures) {
	d.askExport(name, ".xlsx", ".csv", holds, func(path string) error { return workspace.ExportFigures(path, tables) })
}
