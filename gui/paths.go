package gui

import (
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
)

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// expandPath reads a typed path: without the quotes that file managers add, and from the home folder unless absolute.
func expandPath(typed string) string {
	path := strings.Trim(strings.TrimSpace(typed), `"`)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	home, _ := os.UserHomeDir() // without one, the path is relative to where ICDesk started
	return filepath.Join(home, strings.TrimPrefix(path, "~/"))
}

var fileDialogSize = fyne.NewSize(860, 560)

// askPath takes a path that is typed or pasted, or found by browsing. Fyne's browser alone needs a mouse.
func (m *modal) askPath(about fyne.CanvasObject, yes string, browse func(chosen func(string)), then func(path string)) {
	path := newField("Type a path, or browse")
	submit := func(chosen string) {
		if chosen != "" {
			m.close()
			then(expandPath(chosen))
		}
	}
	path.OnSubmitted = submit
	m.offer(yes, func() { submit(path.Text) })
	m.show(column(0, about, inset(gap, gap, withBrowse(path, func() { browse(submit) }))), path)
}

func withBrowse(path *field, browse func()) fyne.CanvasObject {
	button := newButton("Browse…", nil, browse)
	return container.New(layout.NewBorderLayout(nil, nil, nil, button), path, button)
}

func (s *shell) browseFolder(chosen func(path string)) {
	showBrowser(dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if err != nil {
			s.showError("The folder cannot be opened", err)
		} else if folder != nil {
			chosen(folder.Path())
		}
	}, s.window))
}

func (s *shell) browseFile(chosen func(path string)) {
	showBrowser(dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if err != nil {
			s.showError("The file cannot be opened", err)
		} else if file != nil {
			_ = file.Close()
			chosen(file.URI().Path())
		}
	}, s.window))
}

func showBrowser(browser *dialog.FileDialog) {
	browser.SetView(dialog.ListView)
	browser.Show()
	browser.Resize(fileDialogSize)
}

// withFolderBrowse lets a path move to another folder.
func (s *shell) withFolderBrowse(path *field) fyne.CanvasObject {
	return withBrowse(path, func() {
		s.browseFolder(func(folder string) { path.setPath(filepath.Join(folder, filepath.Base(path.Text))) })
	})
}
