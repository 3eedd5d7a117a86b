package gui

import (
	"fmt"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/zalando/go-keyring"

	"icdesk/internal/workspace"
)

// systemBars is the height of a title bar and a task bar, as on Windows 11.
const systemBars = 32 + 48

// monitor is what a tour is seen on.
type monitor struct {
	name       string
	size       fyne.Size
	appearance appearance
	textSize   float64
}

// The first has the least room, and is the only one toured unless pictures are asked for.
var monitors = []monitor{
	{"1366-largest", fyne.NewSize(1366, 768), light, slices.Max(textSizes)},
	{"1366-light", fyne.NewSize(1366, 768), light, 1},
	{"1366-dark", fyne.NewSize(1366, 768), dark, 1},
	{"1920-light", fyne.NewSize(1920, 1080), light, 1},
	{"1920-dark", fyne.NewSize(1920, 1080), dark, 1},
}

// tour is a session that checks the layout at each stop, and takes its picture if there is a folder for it.
type tour struct {
	*session
	monitor  monitor
	room     fyne.Size
	pictures string
}

// TestEveryScreenFits visits every screen and dialog. `make screens` has it write their pictures.
func TestEveryScreenFits(t *testing.T) {
	keyring.MockInit()
	pictures, toured := os.Getenv("ICDESK_SCREENS"), monitors
	if pictures == "" {
		toured = monitors[:1]
	} else {
		must(t, os.MkdirAll(pictures, 0o750))
	}
	for _, m := range toured {
		for _, leg := range tourLegs {
			t.Run(m.name+"/"+leg.name, func(t *testing.T) {
				t.Setenv("HOME", t.TempDir())
				s := &tour{session: newSession(t), monitor: m, pictures: pictures}
				s.app.Preferences().SetFloat(textSizePreference, m.textSize)
				s.setAppearance(m.appearance)
				menuBar := widget.NewLabel("File").MinSize().Height // a test's window draws none
				s.room = m.size.SubtractWidthHeight(0, systemBars+menuBar)
				s.window.Resize(s.room)
				leg.walk(s)
			})
		}
	}
}

// enterNew opens a new workspace that is not encrypted.
func (s *tour) enterNew(settings workspace.Settings) {
	dir := filepath.Join(s.t.TempDir(), longFolder)
	w, err := workspace.Create(dir, settings, workspace.Protection{NoEncryption: true}, "")
	must(s.t, err)
	must(s.t, w.Close())
	s.coder = longCoder
	s.start(Options{Dir: dir})
	s.until("the desk", func() bool { return s.desk != nil && s.desk.seated })
}

// take imports a file that needs no answers.
func (s *tour) take(name, content string) {
	s.t.Helper()
	s.drop(name, content)
	s.sees("Close")
	s.tap("Close")
	s.settle()
}

func (s *tour) goTo(id string) {
	s.t.Helper()
	s.desk.open(s.stored(id).Key)
	s.on(id)
}

// at stops once the window shows some words, and the desk has caught up.
func (s *tour) at(name, words string) {
	s.t.Helper()
	s.sees(words)
	s.settle()
	s.until("the desk to catch up", func() bool {
		d := s.desk
		return d == nil || s.lock != nil || !d.seated || d.queue.loaded && (d.report.Key == 0 || d.advised() && d.checks.ready)
	})
	s.stopAt(name)
}

// glance stops at a dialog, and leaves it by its way out.
func (s *tour) glance(name, words string) {
	s.t.Helper()
	s.at(name, words)
	s.dialogs[len(s.dialogs)-1].escape()
}

// stopAt takes the window as it is, so work that has just begun still shows its progress.
func (s *tour) stopAt(name string) {
	s.t.Helper()
	c := s.window.Canvas()
	for _, root := range append([]fyne.CanvasObject{c.Content()}, c.Overlays().List()...) {
		for range 2 { // wrapped text knows its height only once it has a width
			walk(root, layOutAgain)
		}
	}
	if needed := c.Content().MinSize().Max(c.Size()); needed.Max(s.room) != s.room {
		s.t.Errorf("%s: the window grows to %v, and the screen has room for %v", name, needed, s.room)
	}
	if faults := (frame{room: s.room}).misfits(s.front()); len(faults) > 0 {
		s.t.Errorf("%s: %s", name, faults[len(faults)-1])
	}
	if s.pictures != "" {
		file, err := os.Create(filepath.Join(s.pictures, name+"-"+s.monitor.name+".png"))
		must(s.t, err)
		must(s.t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, c.Capture()))
		must(s.t, file.Close())
	}
}

// layOutAgain does what a real window does before each frame, to whatever has changed its minimum size.
func layOutAgain(object fyne.CanvasObject) {
	switch o := object.(type) {
	case *fyne.Container:
		if o.Layout != nil {
			o.Layout.Layout(o.Objects, o.Size())
		}
	case fyne.Widget:
		test.WidgetRenderer(o).Layout(o.Size())
	case *canvas.Rectangle:
		if o.FillColor == nil { // which only the painter of tests cannot draw
			o.FillColor = color.Transparent
		}
	}
}

// frame is where an object stands.
type frame struct {
	origin fyne.Position
	room   fyne.Size
	inList bool // whose rows may cut what they show
}

// misfits lists the controls that are squeezed or outside the window, and the sentences that are cut.
func (f frame) misfits(object fyne.CanvasObject) (faults []string) {
	words, isText := object.(*text)
	if isText && words.content == "" || !object.Visible() {
		return nil
	}
	const slack = 1
	f.origin = f.origin.Add(object.Position())
	var children []fyne.CanvasObject
	switch o := object.(type) {
	case *fyne.Container:
		children = o.Objects
	case *container.Scroll: // what scrolls may be of any height
		f.room.Height = f.origin.Y + o.Content.Size().Height
		f.origin = f.origin.Subtract(o.Content.Position())
		children = []fyne.CanvasObject{o.Content}
	case *text, *widget.Label, *widget.Check, *button, *chip, *field, *dropdown, *page:
		size, least, end, shown := o.Size(), o.MinSize(), f.origin.Add(o.Size()), drawnWords(o)
		switch {
		case size.Width+slack < least.Width || size.Height+slack < least.Height:
			return []string{fmt.Sprintf("%T %q has %v, and needs %v", o, shown, size, least)}
		case min(f.origin.X, f.origin.Y) < -slack || end.X > f.room.Width+slack || end.Y > f.room.Height+slack:
			return []string{fmt.Sprintf("%T %q reaches from %v to %v, outside %v", o, shown, f.origin, end, f.room)}
		case isText && !f.inList && readWhole(words.content) && strings.HasSuffix(shown, "…"):
			return []string{fmt.Sprintf("%q is cut to %q", words.content, shown)}
		}
	case fyne.Widget:
		_, isList := o.(*list)
		f.inList, children = f.inList || isList, test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		faults = append(faults, f.misfits(child)...)
	}
	return faults
}

// readWhole is true of a sentence, and of a line that explains keys.
func readWhole(words string) bool {
	return strings.TrimRight(words, ".?") != words || strings.Contains(words, "Enter ")
}

func drawnWords(object fyne.CanvasObject) (words string) {
	walk(object, func(part fyne.CanvasObject) {
		if drawn, is := part.(*canvas.Text); is {
			words += drawn.Text
		}
	})
	return words
}
