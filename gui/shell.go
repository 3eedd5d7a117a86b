package gui

import (
	"errors"
	"image/color"
	"path/filepath"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// The preferences hold paths and looks, never anything from a report.
const (
	recentPreference     = "recent"
	appearancePreference = "appearance"
	recentLimit          = 5
)

// shell is the window, and whatever outlasts one workspace.
type shell struct {
	app       fyne.App
	window    fyne.Window
	post      func(func()) // runs a function on the UI goroutine, once the window is not locked
	worker    worker       // opens, changes and closes workspaces, in order
	sampleDir string
	coder     string // named at the start, and so not asked for
	menu      menu
	dialogs   []*modal
	desk      *desk // nil while no workspace is open

	lock         *lock // nil unless the desk is locked
	postPastLock func(func())
	copied       string // what was last put on the clipboard
	lastInput    time.Time

	opening       bool
	cancelOpening func()
}

func newShell(a fyne.App, sampleDir, coder string, post func(func())) *shell {
	s := &shell{app: a, sampleDir: sampleDir, coder: coder, postPastLock: post, cancelOpening: func() {}}
	s.post = func(f func()) { post(func() { s.unlessLocked(f) }) }
	s.setAppearance(s.chosenAppearance())
	s.window = a.NewWindow("ICDesk")
	s.window.SetPadded(false)
	s.window.SetCloseIntercept(s.quit)
	s.window.SetOnDropped(s.dropped)
	s.window.Canvas().SetOnTypedKey(s.typedKey)
	// A text field that has the focus keeps Ctrl+Z for its own text.
	s.window.Canvas().AddShortcut(&fyne.ShortcutUndo{}, func(fyne.Shortcut) { s.run(undoCommand) })
	s.window.Canvas().AddShortcut(fieldCopy(""), func(words fyne.Shortcut) { s.copied = string(words.(fieldCopy)) })
	s.buildMenu()
	s.restoreSize()
	return s
}

func (s *shell) setAppearance(chosen appearance) {
	s.app.Preferences().SetString(appearancePreference, string(chosen))
	s.app.Settings().SetTheme(s.atTextSize(deskTheme{theme.DefaultTheme(), chosen}))
}

// show replaces the screen. Fyne tells one that is kept aside neither that it lost the focus,
// nor of a new theme, in which its old icons would be invisible.
func (s *shell) show(title string, screen fyne.CanvasObject, focus fyne.Focusable) {
	ink := theme.Color(colorText)
	var lastInk color.Color
	if s.desk != nil {
		s.desk.inks[s.window.Content()] = ink
		lastInk = s.desk.inks[screen]
	}
	s.window.Canvas().Unfocus()
	s.window.SetContent(screen)
	if screen.Refresh(); lastInk != nil && lastInk != ink {
		s.app.Settings().SetTheme(s.app.Settings().Theme())
	}
	s.setTitle(title)
	s.window.Canvas().Focus(focus)
	s.refreshMenu()
}

func (s *shell) setTitle(title string) {
	if title += " — ICDesk"; s.desk != nil && s.desk.seated {
		title = facts(title, s.desk.workspace.Coder()) // in view on every screen
	}
	if title != s.window.Title() {
		s.window.SetTitle(title)
	}
}

func (s *shell) start(o Options) {
	if recent := s.recent(); o.Dir == "" && len(recent) > 0 {
		o.Dir = recent[0]
	}
	if o.Dir == "" {
		s.showWelcome(nil)
		return
	}
	s.open(o.Dir, o.Passphrase)
}

func (s *shell) recent() []string { return s.app.Preferences().StringList(recentPreference) }

func (s *shell) remember(dir string) {
	dir = absolute(dir)
	others := slices.DeleteFunc(slices.Clone(s.recent()), func(other string) bool { return other == dir })
	s.app.Preferences().SetStringList(recentPreference, append([]string{dir}, others[:min(len(others), recentLimit-1)]...))
}

func (s *shell) workspaceName(dir string) string {
	if dir == s.sampleDir {
		return "Sample"
	}
	return filepath.Base(dir)
}

func (s *shell) quit() { s.leave(s.app.Quit) }

// stop finishes all work after the window has gone. A signal ends the window without passing through quit.
func (s *shell) stop() error {
	var err error
	s.cancelOpening()
	if d := s.desk; d != nil {
		s.desk = nil
		d.tasks.cancel()
		save := d.draftSaver()
		s.worker.add(d.placeKeeper())
		s.worker.add(func() { err = errors.Join(save(), d.close()) })
	}
	s.worker.wait()
	return err
}

func (s *shell) dropped(_ fyne.Position, files []fyne.URI) {
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path())
	}
	if top := len(s.dialogs) - 1; top >= 0 && s.dialogs[top].takesFiles {
		s.dialogs[top].close()
	}
	switch {
	case len(paths) == 0 || !s.takesCommands() || s.lock != nil:
	case s.desk != nil:
		s.desk.takeFiles(paths)
	default:
		s.open(paths[0], "")
	}
}

// takesCommands is false while the window waits for a workspace, or for an answer to a dialog.
func (s *shell) takesCommands() bool { return !s.opening && s.window.Canvas().Overlays().Top() == nil }
