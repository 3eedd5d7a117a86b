package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

const (
	widthPreference  = "width"
	heightPreference = "height"
)

// firstSize fits a 1366 x 768 screen with a title bar and a task bar.
var firstSize = fyne.NewSize(1340, 700)

// split is a bar between panes, whose place outlasts the window.
type split struct {
	*container.Split
	preference string
	first      float64
}

func (d *desk) keepSplit(name string, first float64, bar *container.Split) fyne.CanvasObject {
	s := split{bar, "split." + name, first}
	bar.Offset = d.app.Preferences().FloatWithFallback(s.preference, first)
	d.splits = append(d.splits, s)
	return bar
}

func (d *desk) resetSplits() {
	for _, s := range d.splits {
		s.SetOffset(s.first)
	}
}

func (s *shell) restoreSize() {
	p := s.app.Preferences()
	s.window.Resize(fyne.NewSize(
		float32(p.FloatWithFallback(widthPreference, float64(firstSize.Width))),
		float32(p.FloatWithFallback(heightPreference, float64(firstSize.Height)))))
}

func (s *shell) keepGeometry() {
	p := s.app.Preferences()
	if size := s.window.Canvas().Size(); size.Width > 0 && size.Height > 0 {
		p.SetFloat(widthPreference, float64(size.Width))
		p.SetFloat(heightPreference, float64(size.Height))
	}
	if s.desk != nil {
		for _, bar := range s.desk.splits {
			p.SetFloat(bar.preference, bar.Offset)
		}
	}
}
