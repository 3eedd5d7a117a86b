package editor

import (
	"iter"
	"math"
	"strings"

	"fyne.io/fyne/v2"
)

const (
	lineSpacing     = 1.6 // of the text size; leaves room for the marks' lines
	tabSize         = 3   // of the text size
	maxCachedWidths = 200_000
)

// font measures text at one size.
type font struct {
	size, rowHeight float32
	glyphHeight     float32
	widths          map[string]float32
}

func newFont(size float32) font {
	return font{
		size: size, rowHeight: round(size * lineSpacing), widths: map[string]float32{},
		glyphHeight: fyne.MeasureText("M", size, fyne.TextStyle{}).Height,
	}
}

func round(x float32) float32 { return float32(math.Round(float64(x))) }

// width measures text that has no tab or line break.
func (f font) width(text string) float32 {
	width, known := f.widths[text]
	if !known {
		if len(f.widths) >= maxCachedWidths {
			clear(f.widths)
		}
		text = strings.Clone(text) // or the caches, Fyne's too, would keep every version of the report alive
		width = fyne.MeasureText(text, f.size, fyne.TextStyle{}).Width
		f.widths[text] = width
	}
	return width
}

func (f font) tabStop(x float32) float32 {
	tab := f.size * tabSize
	return float32(int(x/tab)+1) * tab
}

// runs yields the stretches of a row between its tabs, each with its x.
func (f font) runs(row string) iter.Seq2[float32, string] {
	return func(yield func(float32, string) bool) {
		for x := float32(0); ; {
			run, rest, tab := strings.Cut(row, "\t")
			if !yield(x, run) || !tab {
				return
			}
			x, row = f.tabStop(x+f.width(run)), rest
		}
	}
}

// advance is the width of the beginning of a row, as it is drawn.
func (f font) advance(prefix string) (end float32) {
	for x, run := range f.runs(prefix) {
		end = x + f.width(run)
	}
	return end
}
