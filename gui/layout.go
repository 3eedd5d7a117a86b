package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	gap        = 8
	headHeight = 36 // of a card
)

// surface is a rectangle in the theme's colours.
type surface struct {
	widget.BaseWidget
	fill, edge fyne.ThemeColorName
	shape      canvas.Rectangle
}

func newSurface(fill, edge fyne.ThemeColorName, radius float32) *surface {
	s := &surface{fill: fill, edge: edge}
	s.shape.CornerRadius = radius
	s.ExtendBaseWidget(s)
	return s
}

func (s *surface) paint(fill, edge fyne.ThemeColorName) {
	s.fill, s.edge = fill, edge
	s.Refresh()
}

func (s *surface) CreateRenderer() fyne.WidgetRenderer {
	r := surfaceRenderer{widget.NewSimpleRenderer(&s.shape), s}
	r.Refresh()
	return r
}

type surfaceRenderer struct {
	fyne.WidgetRenderer
	surface *surface
}

func (r surfaceRenderer) Refresh() {
	s := r.surface
	s.shape.FillColor, s.shape.StrokeColor = theme.Color(s.fill), theme.Color(s.edge)
	s.shape.StrokeWidth = 1
	if s.edge == colorClear { // a transparent stroke leaves a grey fringe
		s.shape.StrokeWidth = 0
	}
	s.shape.Refresh()
}

func inset(vertical, horizontal float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), content)
}

func column(spacing float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(spacing), objects...)
}

func across(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(gap), objects...)
}

// line gives the middle what the two ends leave. Either end may be nil.
func line(left, middle, right fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(nil, nil, left, right, inset(0, gap/2, middle))
}

// textScale is how much larger than normal the coder has the text.
func textScale() float32 { return theme.Size(sizeSmall) / sizes[sizeSmall] }

// atLeast gives content a minimum size. The width grows with the text; a small screen has no height to spare.
func atLeast(width, height float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(leastLayout{layout.NewStackLayout(), width, height}, content)
}

type leastLayout struct {
	stack         fyne.Layout
	width, height float32
}

func (l leastLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	l.stack.Layout(objects, size)
}

func (l leastLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return l.stack.MinSize(objects).Max(fyne.NewSize(l.width*textScale(), l.height))
}

// abreast gives a form's controls equal widths, and more room between them than Fyne's grid does.
func abreast(controls ...fyne.CanvasObject) *fyne.Container {
	grid := container.NewGridWithColumns(len(controls))
	for _, control := range controls {
		grid.Add(inset(0, gap/2, control))
	}
	return inset(0, -gap/2, grid)
}

// afterID gives an id the width that it needs, up to a share of all, and the rest to what follows.
func afterID(id *text, share float32, rest fyne.CanvasObject) *fyne.Container {
	return container.New(idLayout{id, share}, id, inset(0, gap, rest))
}

type idLayout struct {
	id    *text
	share float32
}

func (l idLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return objects[1].MinSize().Max(l.id.MinSize())
}

func (l idLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	needed := max(l.id.measure(oneLine(l.id.content)).Width+1, 56*textScale()) // short ids line up
	sharesLayout{min(l.share, needed/max(size.Width, 1))}.Layout(objects, size)
}

func card(content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(newSurface(colorCard, theme.ColorNameSeparator, gap), content)
}

// titledCard is the frame of every pane: a title, a remark beside it, and the content below.
func titledCard(title *text, remark, action, content fyne.CanvasObject) *fyne.Container {
	return headedCard(line(title.bold().uncut(), remark, action), content)
}

func headedCard(names, content fyne.CanvasObject) *fyne.Container {
	head := inset(0, 12, atLeast(0, headHeight, names))
	return card(container.NewBorder(column(0, head, widget.NewSeparator()), nil, nil, nil, inset(0, 4, content)))
}

func notice(content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(newSurface(colorNotice, colorNotice, 6), inset(5, gap, content))
}

// emptyState says why a pane has nothing in it, and what to do.
type emptyState struct {
	*fyne.Container
	title, hint *text
}

func newEmptyState() *emptyState {
	e := &emptyState{title: body("").bold().centred(), hint: small("").centred().growing(4)}
	e.Container = inset(0, 2*gap, column(2, layout.NewSpacer(), e.title, e.hint, layout.NewSpacer()))
	return e
}

func (e *emptyState) showIf(empty bool, title, hint string) {
	e.title.set(title)
	e.hint.set(hint)
	setVisible(e.Container, empty)
}

func setVisible(object fyne.CanvasObject, visible bool) {
	switch {
	case visible == object.Visible():
	case visible:
		object.Show()
		object.Refresh()
	default:
		object.Hide()
	}
}

func setEnabled(control fyne.Disableable, enabled bool) {
	if enabled {
		control.Enable()
	} else {
		control.Disable()
	}
}

// above gives rest what top leaves. Unlike Fyne's border, it has Tab go downwards.
func above(top, rest fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewBorderLayout(top, nil, nil, nil), top, rest)
}

// below gives rest what bottom leaves, and has Tab go downwards.
func below(rest, bottom fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewBorderLayout(nil, bottom, nil, nil), rest, bottom)
}

// roomFor makes a control as wide as some words and a margin, whatever the text size becomes.
func roomFor(words string, margin float32, control fyne.CanvasObject) fyne.CanvasObject {
	return container.NewStack(inset(0, margin, newText(words, sizeBody, colorClear).uncut()), control)
}

// flat makes a screen of content that has split bars.
func flat(content fyne.CanvasObject) fyne.CanvasObject {
	return container.NewThemeOverride(inset(4, gap, content), flatTheme{deskTheme{Theme: theme.DefaultTheme()}})
}
