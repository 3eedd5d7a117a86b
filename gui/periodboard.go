package gui

import (
	"context"

	"fyne.io/fyne/v2"

	"icdesk/internal/workspace"
)

// periodBoard is the part of a screen that counts the figures of a chosen period.
type periodBoard struct {
	period   *periodPicker
	counting *errand
	export   *button
	board    fyne.CanvasObject
	empty    *emptyState
}

// showInstead takes the figures away, so that none stand under a period that is not theirs.
func (b *periodBoard) showInstead(title, hint string) {
	setVisible(b.board, false)
	b.export.Disable()
	b.empty.showIf(true, title, hint)
}

func (b *periodBoard) reveal() {
	b.empty.showIf(false, "", "")
	setVisible(b.board, true)
	b.export.Enable()
}

// countPeriod hands the chosen period's figures to show, or says why there are none.
func countPeriod[F any](b *periodBoard, failure string, count func(context.Context, workspace.Period, workspace.Progress) (F, error), show func(F)) {
	period, err := b.period.period()
	if b.counting.stop(); err != nil {
		b.showInstead("Check the period", sentence(err))
		return
	}
	b.export.Disable()
	runErrand(b.counting, func(ctx context.Context, progress workspace.Progress) (F, error) {
		return count(ctx, period, progress)
	}, func(figures F, err error) {
		if err != nil {
			b.showInstead(failure, sentence(err))
			return
		}
		show(figures)
	})
}
