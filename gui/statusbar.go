package gui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/report"
)

// statusBar says what just happened, and always shows the edition and the coder.
type statusBar struct {
	desk             *desk
	view             fyne.CanvasObject
	message, context *text
	coder            *text
	described        report.Code
	description      string
}

func newStatusBar(d *desk) *statusBar {
	b := &statusBar{desk: d, message: small(""), context: small("").uncut(), coder: newText("", sizeSmall, colorAccent).bold().uncut()}
	coder := container.NewStack(b.coder, newHotspot(func() { d.run(coderCommand) }))
	b.view = atLeast(0, 20, line(nil, b.message, inset(0, 4, across(b.context, coder))))
	return b
}

func (b *statusBar) tell(message string) { b.message.setIn(message, colorText) }
func (b *statusBar) fail(err error)      { b.message.setIn(sentence(err), theme.ColorNameError) }

// describe tells of the selected code, for as long as it is selected.
func (b *statusBar) describe(message string) {
	b.tell(message)
	b.described, b.description = b.desk.selected, message
}

func (b *statusBar) refresh() {
	if b.described != b.desk.selected && b.message.content == b.description {
		b.tell("")
	}
	d, protection := b.desk, "Not encrypted"
	if d.workspace.Encrypted() {
		protection = "Encrypted"
	}
	edition := cmp.Or(d.advice.Edition, d.workspace.Book(d.report).Name)
	b.context.set(facts("F1: keys", edition, protection))
	if b.coder.set(""); d.seated {
		b.coder.set(d.coderLabel())
	}
}

func (d *desk) coderLabel() string { return "Coder: " + abridged(d.workspace.Coder(), 28) }
