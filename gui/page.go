package gui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// phrase is a stretch of a passage in one style. With an action it is a link.
type phrase struct {
	words  string
	color  fyne.ThemeColorName
	bold   bool
	action func()
}

func plain(words string) phrase  { return phrase{words: words, color: colorText} }
func muted(words string) phrase  { return phrase{words: words, color: colorMuted} }
func strong(words string) phrase { return phrase{words: words, color: colorText, bold: true} }

func linked(words string, action func()) phrase {
	return phrase{words: words, color: colorAccent, action: action}
}

// passage is a paragraph of a page.
type passage struct {
	phrases       []phrase
	size          fyne.ThemeSizeName
	above, indent float32
	icon          fyne.Resource // hangs in the indent
}

// page is scrolling text with links in it. It is one stop for Tab: the arrow keys go from link to link, and Enter follows one.
type page struct {
	widget.BaseWidget
	passages []passage
	scroll   *container.Scroll
	sheet    *fyne.Container
	strut    *canvas.Rectangle // gives the sheet its height
	frame    *surface
	links    []placedLink
	current  int
	focused  bool
}

type placedLink struct {
	action func()
	pieces []*hotspot // one for each line that it is on
}

func newPage() *page {
	p := &page{sheet: container.NewWithoutLayout(), strut: canvas.NewRectangle(nil), frame: newSurface(colorClear, colorClear, 6)}
	p.sheet.Layout = sheetLayout{p.strut}
	p.scroll = container.NewVScroll(p.sheet)
	p.ExtendBaseWidget(p)
	return p
}

func (p *page) set(passages []passage) {
	p.passages = passages
	p.Refresh()
}

func (p *page) rewind() {
	p.current = 0
	p.scroll.ScrollToTop()
}

// sheetLayout leaves everything where typeset put it.
type sheetLayout struct{ strut *canvas.Rectangle }

func (sheetLayout) Layout([]fyne.CanvasObject, fyne.Size)   {}
func (l sheetLayout) MinSize([]fyne.CanvasObject) fyne.Size { return l.strut.MinSize() }

func (p *page) typeset() {
	if p.Size().Width <= 0 {
		return
	}
	p.sheet.Objects, p.links = nil, nil
	y := float32(gap / 2)
	for _, passage := range p.passages {
		y = p.typesetPassage(passage, y+passage.above)
	}
	p.strut.SetMinSize(fyne.NewSize(0, y+gap/2))
	p.current = max(0, min(p.current, len(p.links)-1))
	p.paintLinks()
	p.scroll.Refresh()
}

// typesetPassage returns where the passage ends.
func (p *page) typesetPassage(passage passage, y float32) float32 {
	size, left, right := theme.Size(passage.size), gap+passage.indent*textScale(), p.Size().Width-2*gap
	height := fyne.MeasureText("M", size, fyne.TextStyle{}).Height
	if passage.icon != nil {
		icon := canvas.NewImageFromResource(passage.icon)
		p.place(icon, fyne.NewPos(gap, y), fyne.NewSquareSize(height))
	}
	x := left
	for _, ph := range passage.phrases {
		style := fyne.TextStyle{Bold: ph.bold}
		width := func(words string) float32 { return fyne.MeasureText(words, size, style).Width }
		if ph.action != nil {
			p.links = append(p.links, placedLink{action: ph.action})
		}
		var piece string
		var used float32
		flush := func() {
			if piece != "" {
				used = width(piece)
				drawn := &canvas.Text{Text: piece, Color: theme.Color(ph.color), TextSize: size, TextStyle: style}
				p.placePiece(drawn, ph.action, fyne.NewPos(x, y), fyne.NewSize(used, height))
			}
			x, piece, used = x+used, "", 0
		}
		words := strings.SplitAfter(strings.ReplaceAll(ph.words, "\n", " "), " ")
		if ph.action != nil && width(ph.words) < (right-left)/2 {
			words = []string{ph.words}
		}
		for _, word := range brokenToFit(words, func(word string) bool { return width(word) <= right-left }) {
			// Closing punctuation stays with the link before it; the margin has room.
			if x+used > left && x+used+width(strings.TrimSpace(word)) > right && strings.Trim(word, " ).,;-") != "" {
				flush()
				x, y = left, y+height
			}
			piece, used = piece+word, used+width(word)
		}
		flush()
	}
	return y + height
}

// brokenToFit halves whatever is longer than a line, such as an id or a path.
func brokenToFit(words []string, fits func(string) bool) (pieces []string) {
	for _, word := range words {
		if letters := []rune(word); len(letters) > 16 && !fits(word) {
			pieces = append(pieces, brokenToFit([]string{string(letters[:len(letters)/2]), string(letters[len(letters)/2:])}, fits)...)
		} else {
			pieces = append(pieces, word)
		}
	}
	return pieces
}

func (p *page) placePiece(drawn *canvas.Text, action func(), at fyne.Position, size fyne.Size) {
	if action != nil {
		link, spot := &p.links[len(p.links)-1], newHotspot(action)
		link.pieces = append(link.pieces, spot)
		p.place(spot, at.SubtractXY(2, 0), size.AddWidthHeight(4, 0))
		p.place(canvas.NewRectangle(theme.Color(colorUnderline)), at.AddXY(0, size.Height-2), fyne.NewSize(size.Width, 1))
	}
	p.place(drawn, at, size)
}

func (p *page) place(object fyne.CanvasObject, at fyne.Position, size fyne.Size) {
	object.Move(at)
	object.Resize(size)
	p.sheet.Objects = append(p.sheet.Objects, object)
}

func (p *page) paintLinks() {
	p.frame.paint(colorClear, colorClear)
	if p.focused {
		p.frame.paint(colorClear, colorAccent)
	}
	for i, link := range p.links {
		for _, piece := range link.pieces {
			piece.back.paint(colorClear, colorClear)
			if p.focused && i == p.current {
				piece.back.paint(theme.ColorNameSelection, colorAccent)
			}
		}
	}
}

func (p *page) FocusGained()   { p.focused = true; p.paintLinks() }
func (p *page) FocusLost()     { p.focused = false; p.paintLinks() }
func (p *page) TypedRune(rune) {}

func (p *page) TypedKey(event *fyne.KeyEvent) {
	const lineStep = 40
	view := p.scroll.Size().Height
	scrolls := map[fyne.KeyName]float32{fyne.KeyUp: -lineStep, fyne.KeyDown: lineStep, fyne.KeyPageUp: -view, fyne.KeyPageDown: view}
	steps := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyLeft: -1, fyne.KeyDown: 1, fyne.KeyRight: 1}
	switch next := p.current + steps[event.Name]; {
	case isEnter(event.Name) && len(p.links) > 0:
		p.links[p.current].action()
	case next != p.current && next >= 0 && next < len(p.links):
		p.current = next
		p.paintLinks()
		top := p.links[next].pieces[0].Position().Y
		p.scrollTo(min(max(p.scroll.Offset.Y, top+lineStep-view), top-gap))
	default:
		p.scrollTo(p.scroll.Offset.Y + scrolls[event.Name])
	}
	passEscape(p, event)
}

func (p *page) scrollTo(y float32) {
	p.scroll.ScrollToOffset(fyne.NewPos(0, max(0, min(y, p.sheet.MinSize().Height-p.scroll.Size().Height))))
}

func (p *page) CreateRenderer() fyne.WidgetRenderer {
	return &pageRenderer{WidgetRenderer: widget.NewSimpleRenderer(container.NewStack(p.frame, p.scroll)), page: p}
}

type pageRenderer struct {
	fyne.WidgetRenderer
	page  *page
	width float32
}

func (r *pageRenderer) Refresh() { r.page.typeset() }

func (r *pageRenderer) Layout(size fyne.Size) {
	r.WidgetRenderer.Layout(size)
	if size.Width != r.width {
		r.width = size.Width
		r.page.typeset()
	}
}
