// Package chart draws bars and lines in the theme's colours. Series differ in pattern or
// marker as well as in colour, and the pointer or the arrow keys read out the exact values.
package chart

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Kind is a way to draw series.
type Kind int

// The kinds. A Ranking has lying bars, stacked, with their labels and totals beside them.
const (
	Bars Kind = iota
	StackedBars
	Ranking
	Lines
)

// Series is a value for each label, or for each X. None is negative.
type Series struct {
	Name   string
	Values []float64
	X      []float64 // for Lines without labels
}

// Data is what a chart shows.
type Data struct {
	Kind   Kind
	Labels []string
	Series []Series
	Empty  string // shown when no value is above zero
	// XTitle and YTitle name the axes of any kind but a Ranking. They may be empty.
	XTitle, YTitle string
	// Shares makes both axes of Lines run to 1, and Diagonal draws y = x on them.
	Shares, Diagonal bool
}

// Chart is a widget that shows Data.
type Chart struct {
	widget.BaseWidget
	// OnKey gets the keys that the chart has no use for.
	OnKey func(*fyne.KeyEvent)

	data    Data
	cursor  int // the label, or without labels the point, that is read out; or none
	first   int // the top row of a Ranking
	focused bool
	slots   []box // where each stop is, from first
}

const none = -1

// New returns an empty chart.
func New() *Chart {
	c := &Chart{cursor: none}
	c.ExtendBaseWidget(c)
	return c
}

// Set replaces the data.
func (c *Chart) Set(data Data) {
	c.data, c.cursor, c.first = data, none, 0
	c.Refresh()
}

// Readout gives the values at the cursor in words.
func (c *Chart) Readout() string {
	if c.cursor == none {
		return ""
	}
	if len(c.data.Labels) == 0 {
		series, n := c.data.pointAt(c.cursor)
		s := c.data.Series[series]
		return strings.TrimLeft(fmt.Sprintf("%s: %s, %s", s.Name, named(c.data.XTitle, s.X[n]), named(c.data.YTitle, s.Values[n])), ": ")
	}
	var values []string
	for _, s := range c.data.Series {
		values = append(values, named(s.Name, s.Values[c.cursor]))
	}
	return c.data.Labels[c.cursor] + ": " + strings.Join(values, ", ")
}

func named(name string, value float64) string { return strings.TrimSpace(name + " " + number(value)) }

func (c *Chart) point(at int) {
	if at != c.cursor {
		c.cursor = at
		c.Refresh()
	}
}

// FocusGained implements fyne.Focusable.
func (c *Chart) FocusGained() { c.focused = true; c.Refresh() }

// FocusLost implements fyne.Focusable.
func (c *Chart) FocusLost() { c.focused, c.cursor = false, none; c.Refresh() }

// TypedRune implements fyne.Focusable.
func (c *Chart) TypedRune(rune) {}

// TypedKey moves the cursor.
func (c *Chart) TypedKey(event *fyne.KeyEvent) {
	all := c.data.stops()
	steps := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyUp: -1, fyne.KeyRight: 1, fyne.KeyDown: 1, fyne.KeyHome: -all, fyne.KeyEnd: all}
	if step, moves := steps[event.Name]; moves {
		c.point(min(max(c.cursor+step, 0), all-1))
	} else if c.OnKey != nil {
		c.OnKey(event)
	}
}

// MouseIn implements desktop.Hoverable.
func (c *Chart) MouseIn(event *desktop.MouseEvent) { c.MouseMoved(event) }

// MouseOut implements desktop.Hoverable.
func (c *Chart) MouseOut() { c.point(none) }

// MouseMoved reads out the label under the pointer.
func (c *Chart) MouseMoved(event *desktop.MouseEvent) {
	at := none
	for i, slot := range c.slots {
		if p := event.Position; p.X >= slot.x && p.X < slot.x+slot.w && p.Y >= slot.y && p.Y < slot.y+slot.h {
			at = c.first + i
		}
	}
	c.point(at)
}

// Scrolled moves through a Ranking that is longer than the chart.
func (c *Chart) Scrolled(event *fyne.ScrollEvent) {
	if c.data.Kind == Ranking && event.Scrolled.DY != 0 {
		c.first, c.cursor = c.first-int(math.Copysign(2, float64(event.Scrolled.DY))), none
		c.Refresh()
	}
}

// stops counts what the cursor can be on: the labels, or else the points of one series after another.
func (d Data) stops() (all int) {
	if len(d.Labels) > 0 {
		return len(d.Labels)
	}
	for _, s := range d.Series {
		all += len(s.Values)
	}
	return all
}

func (d Data) pointAt(stop int) (series, n int) {
	for n = stop; n >= len(d.Series[series].Values); series++ {
		n -= len(d.Series[series].Values)
	}
	return series, n
}

// total is the height of the stack at a label.
func (d Data) total(at int) (sum float64) {
	for _, s := range d.Series {
		sum += s.Values[at]
	}
	return sum
}

// peak is the greatest value that an axis must hold, and whether all values are whole.
func (d Data) peak() (most float64, whole bool) {
	whole = true
	for _, s := range d.Series {
		for i, value := range s.Values {
			if whole = whole && value == math.Trunc(value); d.Kind == StackedBars || d.Kind == Ranking {
				value = d.total(i)
			}
			most = max(most, value)
		}
	}
	return most, whole
}

// ticks returns about count round values from zero, the last of them at least most.
func ticks(most float64, count int, whole bool) []float64 {
	if most <= 0 {
		return []float64{0, 1}
	}
	rough := most / float64(max(count, 1))
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	var step float64
	for _, round := range []float64{1, 2, 5, 10} {
		if step = round * power; step >= rough {
			break
		}
	}
	if whole {
		step = max(step, 1)
	}
	values := []float64{0}
	for values[len(values)-1] < most {
		values = append(values, step*float64(len(values)))
	}
	return values
}

func number(value float64) string { return strconv.FormatFloat(math.Round(value*1e4)/1e4, 'f', -1, 64) }
