package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/report"
)

const (
	margin       = 8
	rightMargin  = 18 // clear of the scroll bar
	frameWidth   = 1
	minimumWidth = 80
	minimumRows  = 3
	wheelRows    = 3  // for each notch
	wheelNotch   = 25 // Fyne's scroll distance for one notch
)

// viewport scrolls the sheet.
type viewport struct {
	container.Scroll
	editor *Editor
}

func newViewport(e *Editor) *viewport {
	v := &viewport{editor: e}
	v.Direction, v.Content = container.ScrollVerticalOnly, e.sheet
	v.OnScrolled = func(fyne.Position) { e.sheet.Refresh() }
	v.ExtendBaseWidget(v)
	return v
}

func (v *viewport) MinSize() fyne.Size {
	return fyne.NewSize(minimumWidth, minimumRows*v.editor.doc.font.rowHeight)
}

func (v *viewport) Resize(size fyne.Size) {
	if size != v.Size() {
		v.Scroll.Resize(size)
		v.editor.reflow()
	}
}

func (v *viewport) Scrolled(event *fyne.ScrollEvent) {
	e, notches := v.editor, event.Scrolled.DY/wheelNotch
	if e.heldKeys() == command {
		e.zoomTo(e.zoom + min(max(notches, -1), 1)*zoomStep)
		return
	}
	e.scrollTo(v.Offset.Y - notches*wheelRows*e.doc.font.rowHeight)
}

// textSize is whole, because Fyne shapes text at whole sizes.
func (e *Editor) textSize() float32 { return round(e.Theme().Size(theme.SizeNameText) * e.zoom) }

// reflow catches up with the width, the zoom and the theme, and keeps the same words at the top.
func (e *Editor) reflow() {
	y, width := e.viewport.Offset.Y, max(e.viewport.Size().Width-margin-rightMargin, 0)
	if size := e.textSize(); size != e.doc.font.size || width != e.doc.width {
		top := e.doc.rows[e.rowAtY(y+margin)]
		if size != e.doc.font.size {
			e.doc.font = newFont(size)
		}
		e.doc.width, e.cursor.atRowEnd, e.cursor.column = width, false, 0
		e.doc.load(e.doc.text)
		y = e.rowTop(e.doc.rowAt(top)) - margin
	}
	e.fitSheet()
	e.scrollTo(y)
	if s := e.toReveal; s != nil {
		e.Reveal(*s)
	}
}

func (e *Editor) rowTop(row int) float32 { return margin + float32(row)*e.doc.font.rowHeight }

func (e *Editor) rowAtY(y float32) int {
	return min(max(int((y-margin)/e.doc.font.rowHeight), 0), len(e.doc.rows)-1)
}

func (e *Editor) fitSheet() { e.sheet.Resize(e.sheet.MinSize().Max(e.viewport.Size())) }

// scrollTo goes as near to y as the text allows, and draws what is then in view.
func (e *Editor) scrollTo(y float32) {
	e.viewport.Offset.Y = round(max(min(y, e.sheet.Size().Height-e.viewport.Size().Height), 0))
	e.viewport.Refresh()
}

func (e *Editor) followCaret() {
	row := e.caretRow()
	e.scrollTo(min(max(e.viewport.Offset.Y, e.rowTop(row+1)+margin-e.viewport.Size().Height), e.rowTop(row)-margin))
}

// Reveal scrolls a span to the middle, unless it is in view already. The caret and the focus stay.
func (e *Editor) Reveal(s report.Span) {
	y, height := e.viewport.Offset.Y, e.viewport.Size().Height
	if e.doc.width == 0 || height <= 0 {
		e.toReveal = &s
		return
	}
	e.toReveal = nil
	top, bottom := e.rowTop(e.doc.rowAt(s.Start)), e.rowTop(e.doc.rowAt(max(s.Start, s.End-1))+1)
	if top < y || bottom > y+height {
		e.scrollTo(min((top+bottom-height)/2, top-margin))
	}
}

// CreateRenderer implements fyne.Widget.
func (e *Editor) CreateRenderer() fyne.WidgetRenderer {
	f := &frame{editor: e, box: &canvas.Rectangle{StrokeWidth: frameWidth}}
	f.paint()
	return f
}

// frame draws the border, which shows the focus, around the find bar and the viewport.
type frame struct {
	editor *Editor
	box    *canvas.Rectangle
}

var frameInset = fyne.NewSquareSize(4 * frameWidth)

func (f *frame) Destroy()                     {}
func (f *frame) MinSize() fyne.Size           { return f.editor.view.MinSize().Add(frameInset) }
func (f *frame) Objects() []fyne.CanvasObject { return []fyne.CanvasObject{f.box, f.editor.view} }

func (f *frame) Layout(size fyne.Size) {
	f.box.Resize(size)
	f.editor.view.Move(fyne.NewPos(frameInset.Width/2, frameInset.Height/2))
	f.editor.view.Resize(size.Subtract(frameInset))
}

func (f *frame) Refresh() {
	f.paint()
	f.box.Refresh()
	f.editor.view.Refresh()
	f.editor.reflow()
}

func (f *frame) paint() {
	e, border := f.editor, theme.ColorNameInputBorder
	if e.focused {
		border = theme.ColorNamePrimary
	}
	f.box.FillColor, f.box.StrokeColor = theme.ColorForWidget(theme.ColorNameInputBackground, e), theme.ColorForWidget(border, e)
	f.box.CornerRadius = e.Theme().Size(theme.SizeNameInputRadius)
}
