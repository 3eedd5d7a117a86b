package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// outlined draws a line on a control of Fyne's, which tells the focus by a tint alone.
type outlined struct {
	fyne.WidgetRenderer
	outline *surface
	margin  float32
	color   func() fyne.ThemeColorName
}

func newOutlined(control fyne.WidgetRenderer, margin float32, color func() fyne.ThemeColorName) outlined {
	return outlined{control, newSurface(colorClear, color(), sizes[theme.SizeNameInputRadius]-margin), margin, color}
}

func (r outlined) Objects() []fyne.CanvasObject {
	return append(slices.Clip(r.WidgetRenderer.Objects()), r.outline)
}

func (r outlined) Layout(size fyne.Size) {
	r.WidgetRenderer.Layout(size)
	r.outline.Move(fyne.NewSquareOffsetPos(r.margin))
	r.outline.Resize(size.Subtract(fyne.NewSquareSize(2 * r.margin)))
}

func (r outlined) Refresh() {
	r.WidgetRenderer.Refresh()
	r.outline.paint(colorClear, r.color())
}

func (b *button) FocusGained() { b.focused = true; b.Button.FocusGained() }
func (b *button) FocusLost()   { b.focused = false; b.Button.FocusLost() }

// CreateRenderer rings the label in its own colour while the button has the focus.
func (b *button) CreateRenderer() fyne.WidgetRenderer {
	return newOutlined(b.Button.CreateRenderer(), 2, func() fyne.ThemeColorName {
		switch {
		case !b.focused || b.Disabled():
			return colorClear
		case b.Importance == widget.HighImportance || b.Importance == widget.DangerImportance:
			return theme.ColorNameForegroundOnPrimary
		}
		return colorText
	})
}

func (box *dropdown) FocusGained() { box.focused = true; box.Select.FocusGained() }
func (box *dropdown) FocusLost()   { box.focused = false; box.Select.FocusLost() }

// CreateRenderer gives a dropdown the border of a field.
func (box *dropdown) CreateRenderer() fyne.WidgetRenderer {
	return newOutlined(box.Select.CreateRenderer(), 0, func() fyne.ThemeColorName {
		if box.focused {
			return colorText
		}
		return theme.ColorNameInputBorder
	})
}
