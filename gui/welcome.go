package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

type openFailure struct {
	dir string
	err error
}

func logo(size float32) fyne.CanvasObject {
	image := canvas.NewImageFromResource(appIcon)
	image.FillMode = canvas.ImageFillContain
	image.SetMinSize(fyne.NewSquareSize(size))
	return image
}

// frontPage is the frame of the screens that come before the desk.
func frontPage(title, subtitle string, content ...fyne.CanvasObject) fyne.CanvasObject {
	head := line(logo(60), inset(0, 4, column(0, newText(title, theme.SizeNameHeadingText, colorText).bold(), newText(subtitle, sizeBody, colorMuted))), nil)
	page := column(20, head, column(12, content...))
	return container.NewVScroll(container.NewCenter(atLeast(620, 0, card(inset(28, 32, page)))))
}

func (s *shell) showWelcome(failure *openFailure) {
	sample := newButton("Try the sample", theme.MediaPlayIcon(), s.openSample).primary()
	var content []fyne.CanvasObject
	if failure != nil {
		content = append(content, notice(column(2,
			body(s.workspaceName(failure.dir)+" did not open").bold(),
			newText(sentence(failure.err), sizeSmall, colorText).wrapped(2))))
	}
	way := func(b *button, explanation string) {
		b.Alignment = widget.ButtonAlignLeading
		content = append(content, line(atLeast(180, 42, b), inset(0, gap, newText(explanation, sizeBody, colorMuted)), nil))
	}
	way(sample, "Code fictitious reports, with nothing to set up.")
	way(newButton("New workspace", theme.FolderNewIcon(), s.newWorkspace), "An encrypted folder for your own reports.")
	way(newButton("Open", theme.FolderOpenIcon(), s.chooseWorkspace), "Continue in a workspace that you have.")
	if recent := s.recent(); len(recent) > 0 {
		content = append(content, widget.NewSeparator(), labelled("Recent workspaces", s.recentList(recent)))
	}
	content = append(content, widget.NewSeparator(), small("ICDesk works offline. Your reports never leave this computer."))
	s.show("Welcome", frontPage("ICDesk", "ICD-10 suggestions that show their evidence, and learn from you.", content...), sample)
}

func (s *shell) recentList(dirs []string) fyne.CanvasObject {
	recent := newList(func() int { return len(dirs) }, func() (fyne.CanvasObject, func(int)) {
		name, path := body("").bold(), small("")
		return line(atLeast(170, 22, name), path, nil), func(i int) {
			name.set(s.workspaceName(dirs[i]))
			path.set(dirs[i])
		}
	})
	recent.openWith(func(i int) { s.open(dirs[i], "") })
	return atLeast(0, recent.fullHeight(), recent)
}

func (s *shell) chooseWorkspace() {
	s.newModal("Open a workspace", "Cancel").askPath(paragraph("Choose the workspace's folder."), "Open", s.browseFolder, func(dir string) { s.open(dir, "") })
}

// showOpening returns the function that shows how far the model is, should it need fitting.
func (s *shell) showOpening(dir string) func(done float64) {
	waiting, bar, doing := widget.NewProgressBarInfinite(), newProgressBar(), small("")
	cancel := newButton("Cancel", nil, s.cancelOpening)
	bar.view.Hide()
	s.show("Opening", frontPage(s.workspaceName(dir), "Opening the workspace…", atLeast(0, bar.view.MinSize().Height, container.NewStack(column(0, waiting), bar.view)), line(nil, doing, atLeast(88, 0, cancel))), nil)
	return func(done float64) {
		doing.set("Learning from the coded reports. The next start is quicker.")
		bar.set(done)
		setVisible(waiting, false)
		setVisible(bar.view, true)
	}
}

func (s *shell) showUnlock(dir string, problem error) {
	passphrase := newPassphraseField("")
	unlock := func() { s.open(dir, passphrase.Text) }
	passphrase.OnSubmitted = func(string) { unlock() }
	s.show("Unlock", frontPage(s.workspaceName(dir), "This workspace is encrypted.",
		labelled("Passphrase", passphrase),
		s.formEnd(newProblemLabel(problem), newButton("Unlock", nil, unlock).primary()),
	), passphrase)
}

func (s *shell) formEnd(problem problemLabel, submit *button) fyne.CanvasObject {
	return column(gap, problem.text, container.NewBorder(nil, nil, atLeast(88, 0, newButton("Back", nil, s.closeWorkspace)), atLeast(120, 0, submit)))
}
