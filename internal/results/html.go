package results

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"
)

//go:embed page.html
var pageSource string

// A plot's unit square is this many SVG units wide.
const plotSide = 300

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"ticks":  func() []float64 { return []float64{0, 0.2, 0.4, 0.6, 0.8, 1} },
	"x":      func(value float64) float64 { return plotSide * value },
	"y":      func(value float64) float64 { return plotSide - plotSide*value },
	"look":   func(line int) int { return line % 5 },
	"points": points,
}).Parse(pageSource))

func points(l Line) string {
	var all strings.Builder
	for i := range l.X {
		fmt.Fprintf(&all, "%.1f,%.1f ", plotSide*l.X[i], plotSide-plotSide*l.Y[i])
	}
	return all.String()
}

// WriteHTML writes one page that has no script, and loads nothing.
func (p Page) WriteHTML(w io.Writer) error { return pageTemplate.Execute(w, p) }
