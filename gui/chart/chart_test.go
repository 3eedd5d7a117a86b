package chart

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
)

func shown(t *testing.T, data Data, size fyne.Size) *Chart {
	test.NewTempApp(t)
	c := New()
	c.Set(data)
	test.NewTempWindow(t, c).Resize(size)
	return c
}

func words(c *Chart) (all []string) {
	for _, object := range test.WidgetRenderer(c).Objects() {
		if text, is := object.(*canvas.Text); is {
			all = append(all, text.Text)
		}
	}
	return all
}

func many(kind Kind) Data {
	data := Data{Kind: kind, XTitle: "Day", YTitle: "Reports", Series: []Series{{Name: "Accepted"}, {Name: "Rejected"}, {Name: "Added by hand"}}}
	for i := range 60 {
		data.Labels = append(data.Labels, fmt.Sprintf("Label %d", i))
		for n := range data.Series {
			data.Series[n].Values = append(data.Series[n].Values, float64(i*(n+1)*1000))
		}
	}
	return data
}

var curves = Data{Kind: Lines, XTitle: "Recall", YTitle: "Precision", Series: []Series{
	{Name: "Fused", X: []float64{0, 0.5, 1}, Values: []float64{1, 0.9, 0.25}},
	{Name: "Nothing"},
	{Name: "Keyword", X: []float64{0.2}, Values: []float64{0.4}},
}}

func TestEverythingStaysInsideAndNoWordsOverlap(t *testing.T) {
	for _, data := range []Data{many(Bars), many(StackedBars), many(Ranking), many(Lines), curves} {
		for _, size := range []fyne.Size{{Width: 330, Height: 200}, {Width: 900, Height: 500}} {
			c := shown(t, data, size)
			var written []box
			for _, object := range test.WidgetRenderer(c).Objects() {
				b := box{object.Position().X, object.Position().Y, object.Size().Width, object.Size().Height}
				if b.x < 0 || b.y < 0 || b.x+b.w > c.Size().Width+1 || b.y+b.h > c.Size().Height+1 {
					t.Errorf("kind %d at %v: a %T lies at %v", data.Kind, size, object, b)
				}
				text, is := object.(*canvas.Text)
				if !is {
					continue
				}
				width := measure(text.Text).Width
				b.x, b.w = b.x+(b.w-width)*float32(text.Alignment)/2, width
				if slices.ContainsFunc(written, func(o box) bool { return o.x+1 < b.x+b.w && b.x+1 < o.x+o.w && o.y+1 < b.y+b.h && b.y+1 < o.y+o.h }) {
					t.Errorf("kind %d at %v: %q overlaps other words", data.Kind, size, text.Text)
				}
				written = append(written, b)
			}
		}
	}
}

func TestKeysAndThePointerReadOutValues(t *testing.T) {
	c := shown(t, many(Ranking), fyne.NewSize(600, 200))
	expect := func(want string) {
		t.Helper()
		if !slices.Contains(words(c), want) {
			t.Errorf("%q is not among %q", want, words(c))
		}
	}
	c.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
	expect("Label 59")
	expect("Label 59: Accepted 59000, Rejected 118000, Added by hand 177000")

	c.Set(curves)
	c.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
	expect("Keyword: Recall 0.2, Precision 0.4")
	c.MouseMoved(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(c.slots[1].x+margin, c.slots[1].y+margin)}})
	expect("Fused: Recall 0.5, Precision 0.9")

	c.Set(Data{Kind: Bars, Empty: "Nothing yet."})
	c.TypedKey(&fyne.KeyEvent{Name: fyne.KeyRight})
	expect("Nothing yet.")
}

func TestTicksAreRound(t *testing.T) {
	for want, got := range map[string][]float64{
		"[0 1]": ticks(1, 5, true), "[0 20 40 60 80]": ticks(73, 4, true), "[0 0.2 0.4 0.6 0.8 1]": ticks(1, 5, false),
	} {
		var names []string
		for _, tick := range got {
			names = append(names, number(tick))
		}
		if fmt.Sprint(names) != want {
			t.Errorf("got %v, want %s", names, want)
		}
	}
}
