// Package gui is ICDesk's window. A shell shows one screen at a time; the desk is the screen of an
// open workspace, and is made of panes. Widgets are touched on the UI goroutine alone, and the
// workspace never is: see background.go.
package gui

import (
	"os"
	"path/filepath"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"icdesk/assets/icon"
	_ "icdesk/gui/locale" // before Fyne reads the locale
)

const appID = "app.icdesk"

var appIcon = fyne.NewStaticResource("icon.png", icon.PNG)

// Options say how the app starts. Each may be empty.
type Options struct {
	Dir        string // the workspace to open, instead of the one used last
	Coder      string
	Passphrase string // tried on the first workspace before the coder is asked
}

// Run shows the window, and returns when it is closed and all work is on disk.
func Run(o Options) error {
	if err := checkDisplay(); err != nil {
		return err
	}
	// On X11 this names the window's class, by which a dock finds the desktop entry. The title would otherwise.
	_ = os.Setenv("RESOURCE_NAME", "ICDesk")
	app.SetMetadata(fyne.AppMetadata{ID: appID, Name: "ICDesk", Icon: appIcon, Migrations: map[string]bool{"fyneDo": true}})
	a := app.NewWithID(appID)
	fyne.SetCurrentApp(discreet(a))
	var stopped atomic.Bool
	s := newShell(a, filepath.Join(a.Storage().RootURI().Path(), "sample"), o.Coder, func(f func()) {
		fyne.Do(func() {
			if !stopped.Load() {
				f()
			}
		})
	})
	a.Lifecycle().SetOnStarted(func() { onInput(s.window, s.touched) })
	s.start(o)
	s.window.ShowAndRun()
	stopped.Store(true)
	return s.stop()
}
