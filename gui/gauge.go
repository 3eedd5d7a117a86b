package gui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// gauge tells of work in the background. It takes another control's place meanwhile, so that nothing moves.
type gauge struct {
	view       *fyne.Container
	idle, busy fyne.CanvasObject
	label      *text
}

func newGauge(idle fyne.CanvasObject, cancel func()) *gauge {
	g := &gauge{idle: idle, label: small("")}
	g.busy = line(nil, g.label, newButton("Cancel", nil, cancel))
	g.busy.Hide()
	g.view = container.NewStack(idle, g.busy)
	return g
}

func (g *gauge) showing(work string) func(done float64) {
	return func(done float64) {
		g.label.set(fmt.Sprintf("%s, %.0f%%", work, done*100))
		setVisible(g.idle, false)
		setVisible(g.busy, true)
	}
}

func (g *gauge) hide() {
	setVisible(g.busy, false)
	setVisible(g.idle, true)
}
