package gui

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/workspace"
)

// progressBar has its percentage below it, since Fyne's is too faint on the empty part of the bar.
type progressBar struct {
	view *fyne.Container
	bar  *widget.ProgressBar
	done *text
}

func newProgressBar() *progressBar {
	p := &progressBar{bar: widget.NewProgressBar(), done: small("").centred()}
	p.bar.TextFormatter = func() string { return "" }
	p.view = column(6, p.bar, p.done)
	return p
}

func (p *progressBar) set(fraction float64) {
	p.bar.SetValue(fraction)
	p.done.set(fmt.Sprintf("%d%%", int(100*fraction)))
}

// errand is long work that shows its progress in place, so the rest of the window stays usable.
type errand struct {
	*fyne.Container
	desk   *desk
	bar    *progressBar
	cancel *button
	asking latest
}

func newErrand(d *desk, label string, cancelled func()) *errand {
	e := &errand{desk: d, bar: newProgressBar()}
	e.cancel = newButton("Cancel", nil, func() {
		e.stop()
		cancelled()
	})
	e.Container = card(container.NewCenter(atLeast(320, 0, column(12, body(label).bold().centred().uncut(), e.bar.view, container.NewCenter(e.cancel)))))
	e.Hide()
	return e
}

func (e *errand) stop() {
	e.asking.drop()
	if a := e.desk.frontAnnex(); a != nil && e.desk.window.Canvas().Focused() == e.cancel {
		e.desk.window.Canvas().Focus(a.focus)
	}
	setVisible(e.Container, false)
}

// runErrand covers the screen's content from the first report of progress, so quick work never flickers.
func runErrand[T any](e *errand, work func(context.Context, workspace.Progress) (T, error), done func(T, error)) {
	ask(e.desk.tasks, &e.asking, 0, func(ctx context.Context) (T, error) {
		return work(ctx, func(fraction float64) {
			e.desk.post(func() {
				if ctx.Err() == nil {
					e.show(fraction)
				}
			})
		})
	}, func(result T, err error) {
		e.stop()
		done(result, err)
	})
}

func (e *errand) show(fraction float64) {
	e.bar.set(fraction)
	setVisible(e.Container, true)
}
