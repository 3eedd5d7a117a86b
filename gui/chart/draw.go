package chart

import (
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

const (
	margin    = 8
	swatch    = 14
	widestBar = 56
	textColor = theme.ColorNameForeground
	axisColor = theme.ColorNamePlaceHolder
)

// CreateRenderer implements fyne.Widget.
func (c *Chart) CreateRenderer() fyne.WidgetRenderer { return &renderer{Chart: c} }

type renderer struct {
	*Chart
	sheet
	lineHeight float32
}

func (r *renderer) Destroy()                     {}
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *renderer) MinSize() fyne.Size           { return fyne.NewSize(200, 120) }
func (r *renderer) Refresh()                     { r.Layout(r.Size()) }

func (r *renderer) Layout(size fyne.Size) {
	r.objects, r.slots, r.lineHeight = nil, nil, measure("M").Height
	defer func() {
		if c := fyne.CurrentApp().Driver().CanvasForObject(r.Chart); c != nil {
			c.Refresh(r.Chart)
		}
	}()
	if r.focused {
		r.outline(theme.ColorNamePrimary, box{0, 0, size.Width, size.Height}, 6)
	}
	area := box{margin, margin / 2, size.Width - 2*margin, size.Height - margin}
	if most, _ := r.data.peak(); most == 0 {
		r.write(r.data.Empty, axisColor, fyne.TextAlignCenter, area)
		return
	}
	foot := box{area.x, area.y + area.h - r.lineHeight, area.w, r.lineHeight}
	area.h -= foot.h + margin/2
	if r.data.Kind == Ranking {
		r.drawRanking(area)
	} else {
		r.drawPlot(area)
	}
	r.drawFoot(foot)
}

// drawFoot shows the readout, or else the legend and, where there is room, which rows are in view.
func (r *renderer) drawFoot(b box) {
	if r.cursor != none {
		r.write(r.Readout(), textColor, fyne.TextAlignLeading, b)
		return
	}
	if len(r.data.Series) > 1 {
		b = r.drawLegend(b)
	}
	all := len(r.data.Labels)
	if rows := fmt.Sprintf("%d to %d of %d", r.first+1, r.first+len(r.slots), all); len(r.slots) < all && measure(rows).Width <= b.w {
		r.write(rows, axisColor, fyne.TextAlignTrailing, b)
	}
}

// drawLegend returns the room that is left. Names that do not all fit are cut to their share.
func (r *renderer) drawLegend(b box) box {
	const lead = swatch + 5
	excess := -b.w - margin
	for _, s := range r.data.Series {
		excess += lead + measure(s.Name).Width + margin
	}
	for i, s := range r.data.Series {
		if middle := b.y + b.h/2; r.data.Kind == Lines {
			r.marker(i, fyne.NewPos(b.x+swatch/2, middle))
		} else {
			r.bar(i, box{b.x, middle - swatch/2, swatch, swatch})
		}
		width := measure(s.Name).Width
		if excess > 0 {
			width = min(width, (b.w+margin)/float32(len(r.data.Series)-i)-lead-margin)
		}
		r.write(s.Name, textColor, fyne.TextAlignLeading, box{b.x + lead, b.y, width, b.h})
		b.x, b.w = b.x+lead+width+margin, b.w-lead-width-margin
	}
	return b
}

func (r *renderer) addSlot(b box) {
	if r.first+len(r.slots) == r.cursor {
		r.fill(theme.ColorNameSelection, b)
	}
	r.slots = append(r.slots, b)
}

func (r *renderer) drawRanking(area box) {
	labels, height := r.data.Labels, r.lineHeight+margin
	rows := min(len(labels), max(1, int(area.h/height)))
	if r.cursor != none {
		r.first = min(max(r.first, r.cursor-rows+1), r.cursor)
	}
	r.first = max(0, min(r.first, len(labels)-rows))
	var labelWidth float32
	for _, label := range labels[r.first : r.first+rows] {
		labelWidth = min(max(labelWidth, measure(label).Width), area.w*0.62)
	}
	most, _ := r.data.peak()
	totalWidth := measure(number(most)).Width + margin
	scale := (area.w - labelWidth - totalWidth - 2*margin) / float32(most)
	for row := range rows {
		at, y := r.first+row, area.y+float32(row)*height
		r.addSlot(box{area.x - margin/2, y, area.w + margin, height})
		r.write(labels[at], textColor, fyne.TextAlignLeading, box{area.x, y, labelWidth, height})
		x := area.x + labelWidth + margin
		for i, s := range r.data.Series {
			length := float32(s.Values[at]) * scale
			r.bar(i, box{x, y + margin/2, length, r.lineHeight})
			x += length
		}
		r.write(number(r.data.total(at)), textColor, fyne.TextAlignLeading, box{x + margin/2, y, totalWidth, height})
	}
}

func (r *renderer) drawPlot(area box) {
	if title := r.data.YTitle; title != "" {
		r.write(title, axisColor, fyne.TextAlignLeading, box{area.x, area.y, area.w, r.lineHeight})
		area.y, area.h = area.y+r.lineHeight+margin/2, area.h-r.lineHeight-margin/2
	}
	if title := r.data.XTitle; title != "" {
		area.h -= r.lineHeight
		r.write(title, axisColor, fyne.TextAlignCenter, box{area.x, area.y + area.h, area.w, r.lineHeight})
	}
	most, whole := r.data.peak()
	if r.data.Shares {
		most, whole = 1, false
	}
	plot := box{y: area.y + r.lineHeight/2, h: area.h - 2*r.lineHeight}
	marks := ticks(most, int(plot.h/(2.5*r.lineHeight)), whole)
	var gutter float32
	for _, mark := range marks {
		gutter = max(gutter, measure(number(mark)).Width)
	}
	plot.x, plot.w = area.x+gutter+margin, area.w-gutter-2*margin
	level := func(value float64) float32 { return plot.y + plot.h*float32(1-value/marks[len(marks)-1]) }
	width := plot.w / float32(len(r.data.Labels))
	for i := range r.data.Labels {
		r.addSlot(box{plot.x + float32(i)*width, plot.y, width, plot.h})
	}
	for _, mark := range marks {
		r.fill(theme.ColorNameSeparator, box{plot.x, level(mark), plot.w, 1})
		r.write(number(mark), axisColor, fyne.TextAlignTrailing, box{area.x, level(mark) - r.lineHeight/2, gutter, r.lineHeight})
	}
	across := r.drawAxis(plot)
	if r.data.Diagonal {
		r.objects = append(r.objects, &canvas.Line{
			StrokeColor: theme.Color(axisColor), StrokeWidth: 1, Position1: fyne.NewPos(plot.x, level(0)), Position2: fyne.NewPos(plot.x+plot.w, level(1)),
		})
	}
	if r.data.Kind == Bars || r.data.Kind == StackedBars {
		r.drawBars(level)
	} else {
		r.drawPoints(across, level)
	}
}

func (r *renderer) drawPoints(across func(s Series, n int) float32, level func(float64) float32) {
	for i, s := range r.data.Series {
		const mostMarkers = 24
		var previous fyne.Position
		for n, value := range s.Values {
			at := fyne.NewPos(across(s, n), level(value))
			if len(r.data.Labels) == 0 {
				if len(r.slots) == r.cursor {
					r.outline(textColor, box{at.X - margin, at.Y - margin, 2 * margin, 2 * margin}, margin)
				}
				r.slots = append(r.slots, box{at.X - margin, at.Y - margin, 2 * margin, 2 * margin})
			}
			if n > 0 {
				r.line(i, previous, at)
			}
			if previous = at; n%(len(s.Values)/mostMarkers+1) == 0 {
				r.marker(i, at)
			}
		}
	}
}

// drawAxis names as many places below the plot as fit, and returns where a series' values lie along it.
func (r *renderer) drawAxis(plot box) func(s Series, n int) float32 {
	name := func(words string, middle, room float32) {
		width := min(measure(words).Width, room)
		left := max(0, min(middle-width/2, r.Size().Width-width))
		r.write(words, axisColor, fyne.TextAlignCenter, box{left, plot.y + plot.h + r.lineHeight/2, width, r.lineHeight})
	}
	if labels := r.data.Labels; len(labels) > 0 {
		middle := func(_ Series, n int) float32 { return r.slots[n].x + r.slots[n].w/2 }
		var widest float32
		for _, label := range labels {
			widest = max(widest, measure(label).Width)
		}
		every := max(1, int(math.Ceil(float64((widest+2*margin)/r.slots[0].w))))
		for n := 0; n < len(labels); n += every {
			name(labels[n], middle(Series{}, n), plot.w)
		}
		return middle
	}
	var most float64
	if r.data.Shares {
		most = 1
	}
	for _, s := range r.data.Series {
		most = slices.Max(append([]float64{most}, s.X...))
	}
	marks := ticks(most, int(plot.w/(5*r.lineHeight)), false)
	place := func(x float64) float32 { return plot.x + plot.w*float32(x/marks[len(marks)-1]) }
	for _, mark := range marks {
		name(number(mark), place(mark), plot.w)
	}
	return func(s Series, n int) float32 { return place(s.X[n]) }
}

func (r *renderer) drawBars(level func(float64) float32) {
	for at, slot := range r.slots {
		width := min(slot.w*0.72, widestBar)
		x, below := slot.x+(slot.w-width)/2, 0.0
		if r.data.Kind == Bars {
			width /= float32(len(r.data.Series))
		}
		for i, s := range r.data.Series {
			top := level(below + s.Values[at])
			r.bar(i, box{x, top, width, level(below) - top})
			if r.data.Kind == Bars {
				x += width
			} else {
				below += s.Values[at]
			}
		}
	}
}
