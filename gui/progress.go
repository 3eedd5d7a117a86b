package gui

import (
	"context"
	"fmt"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/workspace"
)

// progressBar replaces Fyne's, which looks full when it is empty.
type progressBar struct {
	view *fyne.Container
	bar  *fyne.Container
	done *text
}

func newProgressBar() *progressBar {
	p := &progressBar{bar: container.New(sharesLayout{0}, newSurface(colorAccent, colorClear, 4), layout.NewSpacer()), done: small("").centred()}
	p.view = column(6, atLeast(0, 14, container.NewStack(newSurface(theme.ColorNameInputBackground, theme.ColorNameInputBorder, 4), p.bar)), p.done)
	return p
}

func (p *progressBar) set(fraction float64) {
	p.bar.Layout = sharesLayout{float32(fraction)}
	p.bar.Refresh()
	p.done.set(fmt.Sprintf("%d%%", int(100*fraction)))
}

// progressCard covers a part of a screen during long work, so the rest of the window stays usable.
type progressCard struct {
	*fyne.Container
	desk   *desk
	bar    *progressBar
	cancel *button
	asking latest
}

func newProgressCard(d *desk, label string, cancelled func()) *progressCard {
	p := &progressCard{desk: d, bar: newProgressBar()}
	p.cancel = newButton("Cancel", nil, func() {
		p.stop()
		cancelled()
	})
	p.Container = card(container.NewCenter(atLeast(320, 0, column(12, body(label).bold().centred().uncut(), p.bar.view, container.NewCenter(p.cancel)))))
	p.Hide()
	return p
}

func (p *progressCard) stop() {
	p.asking.drop()
	if a := p.desk.frontSubscreen(); a != nil && p.desk.window.Canvas().Focused() == p.cancel {
		p.desk.window.Canvas().Focus(a.focus)
	}
	setVisible(p.Container, false)
}

// runBehind shows the card from the first report of progress, so quick work never flickers.
func runBehind[T any](p *progressCard, work func(context.Context, workspace.Progress) (T, error), done func(T, error)) {
	ask(p.desk.tasks, &p.asking, 0, func(ctx context.Context) (T, error) {
		return work(ctx, func(fraction float64) {
			p.desk.post(func() {
				if ctx.Err() == nil {
					p.show(fraction)
				}
			})
		})
	}, func(result T, err error) {
		p.stop()
		done(result, err)
	})
}

func (p *progressCard) show(fraction float64) {
	p.bar.set(fraction)
	setVisible(p.Container, true)
}

// progressTo hands each further percent of some work to the UI goroutine, until ctx ends.
func (s *shell) progressTo(ctx context.Context, show func(done float64)) workspace.Progress {
	var last atomic.Int32
	return func(done float64) {
		if percent := int32(done*100) + 1; last.Swap(percent) != percent {
			s.post(func() {
				if ctx.Err() == nil {
					show(done)
				}
			})
		}
	}
}

// withProgress runs long work behind a progress bar with Cancel, once the draft is saved.
func (d *desk) withProgress(title string, work func(context.Context, workspace.Progress) error, done func(error)) {
	d.runModal(title, true, work, done)
}

// evenUnsaved is withProgress for the work that a full or failing disk calls for, which a draft must not hold up.
func (d *desk) evenUnsaved(title string, work func(context.Context, workspace.Progress) error, done func(error)) {
	d.runModal(title, false, work, done)
}

func (d *desk) runModal(title string, needsDraft bool, work func(context.Context, workspace.Progress) error, done func(error)) {
	ctx, cancel := context.WithCancel(d.tasks.ctx)
	m, bar := d.newModal(title, "Cancel"), newProgressBar()
	m.buttons[0].OnTapped = cancel
	m.show(inset(gap, gap, bar.view), nil)
	d.afterSaving(func(err error) func() {
		defer cancel()
		if err == nil || !needsDraft {
			err = work(ctx, d.progressTo(ctx, bar.set))
		}
		return func() {
			m.close()
			done(err)
		}
	})
	d.cancelWork = cancel
}
