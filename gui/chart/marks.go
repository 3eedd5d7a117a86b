package chart

import (
	"image/color"
	"math"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

type box struct{ x, y, w, h float32 }

// look is how one series is told from the others.
type look struct {
	color   fyne.ThemeColorName
	inked   func(x, y int) bool // a bar's pattern; nil is solid
	corners uint                // of a marker; 0 is a dot
	turn    float32
}

var looks = []look{
	{theme.ColorNamePrimary, nil, 0, 0},
	{theme.ColorNameWarning, func(x, y int) bool { return (x+y)%6 < 2 }, 3, 0},
	{theme.ColorNameForeground, func(x, y int) bool { return x%4 == 2 && y%4 == 2 }, 4, 0},
	{theme.ColorNameSuccess, func(_, y int) bool { return y%4 == 0 }, 4, 45},
	{theme.ColorNameError, func(x, y int) bool { return x%5 == 0 || y%5 == 0 }, 3, 180},
}

// sheet collects what is drawn.
type sheet struct{ objects []fyne.CanvasObject }

func (s *sheet) place(object fyne.CanvasObject, b box) {
	object.Move(fyne.NewPos(b.x, b.y))
	object.Resize(fyne.NewSize(b.w, b.h))
	s.objects = append(s.objects, object)
}

func (s *sheet) fill(name fyne.ThemeColorName, b box) {
	s.place(canvas.NewRectangle(theme.Color(name)), b)
}

func (s *sheet) outline(name fyne.ThemeColorName, b box, radius float32) {
	s.place(&canvas.Rectangle{StrokeColor: theme.Color(name), StrokeWidth: 1, CornerRadius: radius}, b)
}

func (s *sheet) bar(series int, b box) {
	if b.w <= 0 || b.h <= 0 {
		return
	}
	// On whole pixels, bars that share an edge end level.
	round := func(x float32) float32 { return float32(math.Round(float64(x))) }
	b = box{round(b.x), round(b.y), round(b.x+b.w) - round(b.x), round(b.y+b.h) - round(b.y)}
	switch l := looks[series%len(looks)]; {
	case l.inked == nil || min(b.w, b.h) < 2:
		s.fill(l.color, box{b.x, b.y, max(b.w, 1), max(b.h, 1)})
	default:
		ink := color.NRGBAModel.Convert(theme.Color(l.color)).(color.NRGBA)
		wash := color.NRGBA{R: ink.R, G: ink.G, B: ink.B, A: 0x28}
		s.place(canvas.NewRasterWithPixels(func(x, y, _, _ int) color.Color {
			if l.inked(x, y) {
				return ink
			}
			return wash
		}), b)
		s.outline(l.color, b, 0)
	}
}

func (s *sheet) marker(series int, at fyne.Position) {
	l := looks[series%len(looks)]
	if l.corners == 0 {
		s.place(canvas.NewCircle(theme.Color(l.color)), box{at.X - 4, at.Y - 4, 8, 8})
		return
	}
	s.place(&canvas.Polygon{FillColor: theme.Color(l.color), Sides: l.corners, Angle: l.turn}, box{at.X - 6, at.Y - 6, 12, 12})
}

func (s *sheet) line(series int, from, to fyne.Position) {
	s.objects = append(s.objects, &canvas.Line{StrokeColor: theme.Color(looks[series%len(looks)].color), StrokeWidth: 2, Position1: from, Position2: to})
}

func measure(words string) fyne.Size {
	return fyne.MeasureText(words, theme.CaptionTextSize(), fyne.TextStyle{})
}

// write sets one line in the middle of a box's height, cut to its width.
func (s *sheet) write(words string, name fyne.ThemeColorName, align fyne.TextAlign, b box) {
	if words = strings.Join(strings.Fields(words), " "); measure(words).Width > b.w+0.5 {
		letters := []rune(words)
		fitting := sort.Search(len(letters), func(n int) bool { return measure(string(letters[:n+1])+"…").Width > b.w })
		words = strings.TrimSpace(string(letters[:fitting])) + "…"
	}
	s.place(&canvas.Text{Text: words, Color: theme.Color(name), TextSize: theme.CaptionTextSize(), Alignment: align}, b)
}
