package gui

import (
	"cmp"
	"context"
	"errors"
	"image/color"
	"path/filepath"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/workspace"
)

// The preferences hold paths and looks, never anything from a report.
const (
	recentPreference     = "recent"
	appearancePreference = "appearance"
	recentLimit          = 5
)

var errLocked = errors.New("this workspace needs its passphrase")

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
	lastInput    time.Time

	opening       bool
	cancelOpening func()
}

func newShell(a fyne.App, sampleDir, coder string, post func(func())) *shell {
	s := &shell{app: a, sampleDir: sampleDir, coder: coder, postPastLock: post, cancelOpening: func() {}}
	s.post = func(f func()) { post(func() { s.unlessLocked(f) }) }
	s.setAppearance(appearance(a.Preferences().String(appearancePreference)))
	s.window = a.NewWindow("ICDesk")
	s.window.SetPadded(false)
	s.window.SetCloseIntercept(s.quit)
	s.window.SetOnDropped(s.dropped)
	s.window.Canvas().SetOnTypedKey(s.typedKey)
	// A text field that has the focus keeps Ctrl+Z for its own text.
	s.window.Canvas().AddShortcut(&fyne.ShortcutUndo{}, func(fyne.Shortcut) { s.run(undoCommand) })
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

func (s *shell) openSample() { s.open(s.sampleDir, "") }

// open shows a workspace's desk, or asks for its passphrase.
func (s *shell) open(dir, passphrase string) { s.openThen(dir, passphrase, func(*desk) {}) }

func (s *shell) openThen(dir, passphrase string, entered func(*desk)) {
	open := workspace.OpenRemembered
	if passphrase != "" || s.leftLocked(dir) {
		open = workspace.Open
	}
	s.enter(dir, func(context.Context, stage) (*workspace.Workspace, error) {
		if dir == s.sampleDir {
			return workspace.OpenSample(dir, s.coder)
		}
		return open(dir, s.coder, func() (string, error) {
			if passphrase == "" {
				return "", errLocked
			}
			return passphrase, nil
		})
	}, entered, func(err error) {
		switch {
		case errors.Is(err, errLocked):
			s.showUnlock(dir, nil)
		case errors.Is(err, workspace.ErrWrongPassphrase):
			s.showUnlock(dir, err)
		default:
			s.showWelcome(&openFailure{dir, err})
		}
	})
}

// stage names a step of opening a workspace, and returns what shows its progress.
type stage func(doing string) workspace.Progress

// enter leaves the open workspace, if any, for the one that obtain returns.
func (s *shell) enter(dir string, obtain func(context.Context, stage) (*workspace.Workspace, error), entered func(*desk), failed func(error)) {
	s.leave(func() {
		ctx, cancel := context.WithCancel(context.Background())
		s.opening, s.cancelOpening = true, cancel
		show := s.showOpening(dir)
		doing := func(what string) workspace.Progress {
			return s.progressTo(ctx, func(done float64) { show(what, done) })
		}
		s.worker.add(func() {
			w, err := obtain(ctx, doing)
			if err == nil {
				progress := doing("Learning from the coded reports. The next start is quicker.")
				if err = cmp.Or(w.Prepare(ctx, progress), ctx.Err()); err != nil {
					err = errors.Join(err, w.Close())
				}
			}
			s.post(func() {
				cancel()
				switch s.opening = false; {
				case errors.Is(err, context.Canceled):
					s.showWelcome(nil)
				case err != nil:
					failed(err)
				default:
					s.remember(dir)
					s.setLeftLocked(dir, false)
					d := newDesk(s, w)
					s.desk = d
					d.start(func() { d.secureRecoveryKey(func() { entered(d) }) })
					d.watchIdleness()
					d.keepBackingUp()
				}
			})
		})
	})
}

// leave closes the open workspace, if any, once its draft is safe or the coder has given it up.
func (s *shell) leave(then func()) {
	s.keepGeometry()
	d := s.desk
	if d == nil {
		then()
		return
	}
	left := func() {
		if s.desk != d {
			return
		}
		s.desk = nil
		d.tasks.cancel()
		s.closeDialogs()
		keepPlace := d.placeKeeper()
		s.worker.add(func() {
			keepPlace()
			if err := d.close(); err != nil {
				s.post(func() { s.showError("The workspace did not close cleanly", err) })
			}
		})
		then()
	}
	if d.cancelWork(); s.lock != nil {
		s.lock.leave(left)
		return
	}
	d.whenSaved(left, func(err error) {
		s.confirm("The report's text is not saved", sentence(err)+" If you leave now, your last changes to it are lost.", "Leave without saving", left)
	})
}

func (s *shell) closeWorkspace() { s.leave(func() { s.showWelcome(nil) }) }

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
	case len(paths) == 0 || !s.idle() || s.lock != nil:
	case s.desk != nil:
		s.desk.takeFiles(paths)
	default:
		s.open(paths[0], "")
	}
}

// idle is false while the window waits for a workspace, or for an answer to a dialog.
func (s *shell) idle() bool { return !s.opening && s.window.Canvas().Overlays().Top() == nil }
