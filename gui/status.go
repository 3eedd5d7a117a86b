package gui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// statusBar says what just happened, and always shows the edition and the coder.
type statusBar struct {
	desk             *desk
	view             fyne.CanvasObject
	message, context *text
}

func newStatusBar(d *desk) *statusBar {
	b := &statusBar{desk: d, message: small(""), context: small("").uncut()}
	b.view = atLeast(0, 20, line(nil, b.message, inset(0, 4, b.context)))
	return b
}

func (b *statusBar) tell(message string) { b.message.setIn(message, colorText) }
func (b *statusBar) fail(err error)      { b.message.setIn(sentence(err), theme.ColorNameError) }

func (b *statusBar) refresh() {
	d, protection := b.desk, "Not encrypted"
	if d.workspace.Encrypted() {
		protection = "Encrypted"
	}
	edition := cmp.Or(d.advice.Edition, d.workspace.Book(d.report).Name)
	b.context.set(facts(edition, "Coder: "+d.workspace.Coder(), protection))
}
