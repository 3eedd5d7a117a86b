package editor

import (
	"image/color"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
)

const (
	caretWidth = 2
	dashLength = 4
	dashGap    = 3
)

// look is how a span is drawn: a shade of its colour, and lines in it.
type look struct {
	color                        fyne.ThemeColorName
	shade                        uint8
	underlines                   int
	boxed, dashed, thick, struck bool
}

var (
	markLooks = map[Style]look{
		Evidence:   {color: theme.ColorNamePrimary, shade: 0x1a, underlines: 1},
		Selected:   {color: theme.ColorNamePrimary, shade: 0x38, boxed: true},
		Accepted:   {color: theme.ColorNameSuccess, shade: 0x1a, underlines: 2},
		Changed:    {color: theme.ColorNameWarning, shade: 0x22, dashed: true},
		Suppressed: {color: theme.ColorNamePlaceHolder, struck: true},
		Shared:     {color: theme.ColorNamePrimary, shade: 0x22, thick: true},
	}
	matchLook = look{color: theme.ColorNameWarning, shade: 0x30, boxed: true, underlines: 1}
)

// sheet is as tall as the whole text. It takes the mouse, and draws only the rows in view.
type sheet struct {
	widget.BaseWidget
	editor *Editor
	press  press
}

func newSheet(e *Editor) *sheet {
	s := &sheet{editor: e}
	s.ExtendBaseWidget(s)
	return s
}

func (s *sheet) MinSize() fyne.Size {
	return fyne.NewSize(0, s.editor.rowTop(len(s.editor.doc.rows))+margin)
}

func (s *sheet) CreateRenderer() fyne.WidgetRenderer {
	p := &painter{Editor: s.editor}
	p.paint()
	return p
}

// painter uses the same canvas objects over and over.
type painter struct {
	*Editor
	first, last int // the rows in view
	objects     []fyne.CanvasObject
	boxes       pool[canvas.Rectangle]
	texts       pool[canvas.Text]
}

type pool[T any] struct {
	items []*T
	used  int
}

func (p *pool[T]) take() *T {
	if p.used == len(p.items) {
		p.items = append(p.items, new(T))
	}
	p.used++
	return p.items[p.used-1]
}

func (p *painter) Destroy()                     {}
func (p *painter) Layout(fyne.Size)             {}
func (p *painter) MinSize() fyne.Size           { return p.sheet.MinSize() }
func (p *painter) Objects() []fyne.CanvasObject { return p.objects }

func (p *painter) Refresh() {
	p.paint()
	canvas.Refresh(p.sheet)
}

func (p *painter) paint() {
	p.objects, p.boxes.used, p.texts.used = p.objects[:0], 0, 0
	if p.doc.width == 0 {
		return
	}
	p.first, p.last = p.rowAtY(p.viewport.Offset.Y), p.rowAtY(p.viewport.Offset.Y+p.viewport.Size().Height)
	p.paintMarks()
	p.paintMatches()
	p.paintSelection()
	for row := p.first; row <= p.last; row++ {
		_, text := p.doc.row(row)
		for x, run := range p.doc.font.runs(text) {
			p.text(run, x, row, theme.ColorNameForeground)
		}
	}
	if p.doc.text == "" && !p.readOnly {
		p.text("Type or paste the report here.", 0, 0, theme.ColorNamePlaceHolder)
	}
	if p.focused {
		at := p.caretPosition()
		p.box(at.X-caretWidth/2, at.Y+1, caretWidth, p.doc.font.rowHeight-2, p.color(theme.ColorNamePrimary))
	}
}

// caretPosition is the caret's top on the sheet.
func (e *Editor) caretPosition() fyne.Position {
	row := e.caretRow()
	return fyne.NewPos(margin+round(min(e.doc.xOf(row, e.cursor.caret), e.doc.width+margin)), e.rowTop(row))
}

// paintMarks draws words that support several codes once for each style, so that their shade stays light.
func (p *painter) paintMarks() {
	drawn := map[Mark]bool{}
	for _, m := range p.Marks() {
		if m.ID = ""; p.inView(m.Span) && !drawn[m] {
			drawn[m] = true
			p.paintSpan(m.Span, markLooks[m.Style])
		}
	}
}

func (p *painter) paintMatches() {
	matches := p.finder.matches
	first := sort.Search(len(matches), func(i int) bool { return matches[i].End > p.doc.rows[p.first] })
	for i := first; i < len(matches) && p.inView(matches[i]); i++ {
		p.paintSpan(matches[i], matchLook)
	}
}

func (p *painter) inView(s report.Span) bool {
	return s.End > p.doc.rows[p.first] && p.doc.rowAt(s.Start) <= p.last
}

// eachRow gives the box of a span on each row in view.
func (p *painter) eachRow(s report.Span, draw func(x, y, width float32, goesOn bool)) {
	if s.Start == s.End {
		return
	}
	for row := max(p.doc.rowAt(s.Start), p.first); row <= min(p.doc.rowAt(s.End-1), p.last); row++ {
		start, text := p.doc.row(row)
		from, to := round(p.doc.xOf(row, s.Start)), round(p.doc.xOf(row, s.End))
		draw(margin+from, p.rowTop(row), to-from, s.End > start+len(text))
	}
}

func (p *painter) paintSelection() {
	p.eachRow(p.Selection(), func(x, y, width float32, goesOn bool) {
		if goesOn {
			width += p.doc.font.width(" ") // shows a selected line break
		}
		p.box(x, y, width, p.doc.font.rowHeight, p.color(theme.ColorNameFocus))
	})
}

func (p *painter) paintSpan(s report.Span, l look) {
	ink := color.NRGBAModel.Convert(p.color(l.color)).(color.NRGBA)
	shade := color.NRGBA{R: ink.R, G: ink.G, B: ink.B, A: l.shade}
	height, line := p.doc.font.rowHeight-2, max(round(p.doc.font.size/14), 1)
	p.eachRow(s, func(x, y, width float32, _ bool) {
		if width <= 0 {
			return
		}
		y++
		band := p.box(x-2, y, width+4, height, shade)
		band.CornerRadius = 3
		if l.boxed {
			band.StrokeColor, band.StrokeWidth = ink, 1.5*line
		}
		for i := range l.underlines {
			p.box(x, y+height-float32(2*i+1)*line, width, line, ink)
		}
		for dash := float32(0); l.dashed && dash < width; dash += (dashLength + dashGap) * line {
			p.box(x+dash, y+height-2*line, min(dashLength*line, width-dash), 2*line, ink)
		}
		if l.thick {
			p.box(x, y+height-2*line, width, 2*line, ink)
		}
		if l.struck {
			p.box(x, y+round(height*0.55), width, line, ink)
		}
	})
}

func (p *painter) color(name fyne.ThemeColorName) color.Color {
	return theme.ColorForWidget(name, p.Editor)
}

func (p *painter) box(x, y, width, height float32, fill color.Color) *canvas.Rectangle {
	box := p.boxes.take()
	box.FillColor, box.StrokeColor, box.StrokeWidth, box.CornerRadius = fill, nil, 0, 0
	p.place(box, fyne.NewPos(x, y), fyne.NewSize(width, height))
	return box
}

func (p *painter) text(run string, x float32, row int, ink fyne.ThemeColorName) {
	if run == "" {
		return
	}
	t, f := p.texts.take(), p.doc.font
	if t.Text != run {
		t.Text = strings.Clone(run) // Fyne's caches keep it
	}
	t.TextSize, t.Color = f.size, p.color(ink)
	p.place(t, fyne.NewPos(margin+x, p.rowTop(row)+round((f.rowHeight-f.glyphHeight)/2)), fyne.NewSize(f.width(run), f.glyphHeight))
}

func (p *painter) place(object fyne.CanvasObject, at fyne.Position, size fyne.Size) {
	object.Move(at)
	object.Resize(size)
	p.objects = append(p.objects, object)
}
