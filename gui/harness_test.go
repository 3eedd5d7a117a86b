package gui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const fixture = `{"id":"H1","text":"Dilated appendix with fat stranding. Acute appendicitis.","codes":["K35.80"]}
{"id":"H2","text":"Inflamed appendix, pain and nausea. Acute appendicitis.","codes":["K35.80","R11.0"]}
{"id":"H3","text":"Lobar consolidation, cough and fever. Pneumonia.","codes":["J18.9"]}
{"id":"Q1","text":"Acute appendicitis with nausea."}
{"id":"Q2","text":"Facial droop and forehead weakness: Bell's palsy."}
{"id":"Q3","text":"Bell's palsy with facial weakness."}
`

// session is a window under test. The test's goroutine is its UI goroutine, and runs what is posted while it waits.
type session struct {
	*shell
	t      testing.TB
	posted chan func()
}

func newSession(t testing.TB) *session {
	s := &session{t: t, posted: make(chan func(), 1000)}
	s.shell = newShell(test.NewTempApp(t), filepath.Join(t.TempDir(), "sample"), "tester", func(f func()) { s.posted <- f })
	t.Cleanup(func() { _ = s.stop() })
	return s
}

// atFixture returns a session on the first open report of an unencrypted workspace.
func atFixture(t *testing.T) *session {
	dir := t.TempDir()
	w, err := workspace.Create(dir, workspace.Settings{}, workspace.Protection{NoEncryption: true}, "")
	must(t, err)
	must(t, w.Close())
	s := newSession(t)
	s.start(Options{Dir: dir})
	s.until("the desk", func() bool { return s.desk != nil })
	s.drop("reports.jsonl", fixture)
	s.sees("3 added to the history, 3 to the queue")
	s.tap("Close")
	s.on("Q1")
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s *session) until(what string, holds func() bool) {
	s.t.Helper()
	for deadline := time.After(time.Minute); !holds(); {
		select {
		case f := <-s.posted:
			f()
		case <-deadline:
			s.t.Fatalf("waited in vain for %s; the window shows:\n%s", what, s.screenText())
		}
	}
}

func (s *session) on(id string) {
	s.t.Helper()
	s.until(id, func() bool { d := s.desk; return d != nil && d.report.ID == id && d.advice.ready && d.draft.holds == 0 })
}

func walk(object fyne.CanvasObject, visit func(fyne.CanvasObject)) {
	if !object.Visible() {
		return
	}
	visit(object)
	var children []fyne.CanvasObject
	switch o := object.(type) {
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		walk(child, visit)
	}
}

// front is the open dialog, or else the screen.
func (s *session) front() fyne.CanvasObject {
	if dialog := s.window.Canvas().Overlays().Top(); dialog != nil {
		return dialog
	}
	return s.window.Content()
}

func (s *session) screenText() string {
	var shown []string
	walk(s.front(), func(object fyne.CanvasObject) {
		switch o := object.(type) {
		case *text:
			shown = append(shown, o.content)
		case *widget.Label:
			shown = append(shown, o.Text)
		case *page:
			for _, passage := range o.passages {
				words := ""
				for _, ph := range passage.phrases {
					words += ph.words
				}
				shown = append(shown, words)
			}
		case *dropdown:
			shown = append(shown, o.Selected)
		case *button:
			shown = append(shown, o.Text)
		}
	})
	return strings.Join(shown, "\n")
}

func (s *session) sees(words string) {
	s.t.Helper()
	s.until(words, func() bool { return strings.Contains(s.screenText(), words) })
}

func (s *session) tap(label string) {
	s.t.Helper()
	var found []fyne.Tappable
	walk(s.front(), func(object fyne.CanvasObject) {
		if b, is := object.(*button); is && b.Text == label {
			found = append(found, b)
		} else if c, is := object.(*chip); is && c.label.content == label {
			found = append(found, c)
		}
	})
	if len(found) == 0 {
		s.t.Fatalf("no %s button in:\n%s", label, s.screenText())
	}
	found[0].Tapped(&fyne.PointEvent{})
}

func (s *session) write(words string) {
	for _, letter := range words { // each goes where the focus is by then
		test.Type(s.window.Canvas().Focused(), string(letter))
	}
}

func (s *session) press(key fyne.KeyName) {
	s.window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
}

// follow goes to a link with the arrow keys, and presses Enter.
func (s *session) follow(link string) {
	s.t.Helper()
	s.sees(link)
	var on *page
	var steps int
	walk(s.front(), func(object fyne.CanvasObject) {
		if p, is := object.(*page); is && on == nil {
			var links []string
			for _, passage := range p.passages {
				for _, ph := range passage.phrases {
					if ph.action != nil {
						links = append(links, ph.words)
					}
				}
			}
			if steps = slices.Index(links, link); steps >= 0 {
				on = p
			}
		}
	})
	if on == nil {
		s.t.Fatalf("no link %s in:\n%s", link, s.screenText())
	}
	s.window.Canvas().Focus(on)
	for range steps {
		s.press(fyne.KeyDown)
	}
	s.press(fyne.KeyReturn)
}

// drop goes on past the preview, if the file has one.
func (s *session) drop(name, content string) {
	s.t.Helper()
	if s.offer(s.save(name, content)); len(s.dialogs) > 0 && s.dialogs[0].title == "Import "+name {
		s.tap("Import")
	}
}

// offer drops a file, and waits until it has been looked at.
func (s *session) offer(path string) {
	s.t.Helper()
	s.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(path)})
	s.untilRead()
}

func (s *session) untilRead() {
	s.t.Helper()
	s.until("the files to be read", func() bool {
		return !strings.Contains(s.screenText(), "Reading the files") && !strings.Contains(s.screenText(), readingRemark)
	})
}

func (s *session) save(name, content string) string {
	path := filepath.Join(s.t.TempDir(), name)
	must(s.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (s *session) shownCodes() []report.Code {
	var codes []report.Code
	for _, row := range s.desk.suggestions.rows {
		codes = append(codes, row.code)
	}
	return codes
}

func (s *session) addCode(code string) {
	s.run("Add a code…")
	s.write(code)
	s.press(fyne.KeyReturn)
	s.sees("Accepted " + code)
}

func (s *session) dropdowns() (all []*dropdown) {
	walk(s.front(), func(object fyne.CanvasObject) {
		if box, is := object.(*dropdown); is {
			all = append(all, box)
		}
	})
	return all
}

func (s *session) fields() (all []*field) {
	walk(s.front(), func(object fyne.CanvasObject) {
		if f, is := object.(*field); is {
			all = append(all, f)
		}
	})
	return all
}
