package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// reportCard is a titledCard for a report. It needs a Refresh when the id or the details change.
func reportCard(id, details *text, action, content fyne.CanvasObject) *fyne.Container {
	names := container.New(headingLayout{id.bold().keepingEnd(), details}, id, details)
	return headedCard(container.NewBorder(nil, nil, nil, action, names), content)
}

// headingLayout puts the details beside the id, or below it where one line is too short for both.
type headingLayout struct{ id, details *text }

func (l headingLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	if l.details.Position().Y > 0 {
		return l.id.MinSize().Add(l.details.MinSize()).AddWidthHeight(0, gap/2)
	}
	return l.id.MinSize()
}

func (l headingLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	id, details := l.id.measure(oneLine(l.id.content)), l.details.measure(oneLine(l.details.content))
	id.Width = min(id.Width+1, size.Width)
	id.Height += gap / 2
	at := fyne.NewPos(0, id.Height-gap/4)
	if l.details.content == "" || id.Width+gap+details.Width <= size.Width {
		at, id.Height, details.Height = fyne.NewPos(min(id.Width+gap, size.Width), 0), size.Height, size.Height
	}
	l.id.Resize(id)
	l.details.Move(at)
	l.details.Resize(fyne.NewSize(size.Width-at.X, details.Height))
}
