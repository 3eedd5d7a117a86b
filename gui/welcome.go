package gui

import (
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/workspace"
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
	head := line(logo(60), inset(0, 4, column(0, newText(title, theme.SizeNameHeadingText, colorText).bold().growing(2), newText(subtitle, sizeBody, colorMuted))), nil)
	page := column(20, head, column(12, content...))
	return container.NewVScroll(container.NewCenter(atLeast(620, 0, card(inset(28, 32, page)))))
}

func (s *shell) showWelcome(failure *openFailure) {
	sample := newButton("Try the sample", theme.MediaPlayIcon(), s.openSample).primary()
	var content []fyne.CanvasObject
	first := sample
	if failure != nil {
		told, offer := sentence(failure.err), across()
		if errors.Is(failure.err, workspace.ErrDamaged) {
			first = newButton("Restore its backup", nil, func() { s.restoreOf(failure.dir) }).primary()
			told, sample.Importance = told+" "+damageAdvice, widget.MediumImportance
			offer.Add(container.NewCenter(first))
		}
		content = append(content, notice(line(nil, column(2,
			body(s.workspaceName(failure.dir)+" did not open").bold().growing(3),
			newText(told, sizeSmall, colorText).growing(8)), offer)))
	}
	way := func(b *button, explanation string) {
		b.Alignment = widget.ButtonAlignLeading
		content = append(content, line(atLeast(180, 42, b), inset(0, gap, newText(explanation, sizeBody, colorMuted)), nil))
	}
	way(sample, "Code fictitious reports, with nothing to set up.")
	way(newButton("New workspace", theme.FolderNewIcon(), s.newWorkspace), "An encrypted folder for your own reports.")
	way(newButton("Open", theme.FolderOpenIcon(), s.chooseWorkspace), "Continue in a workspace that you have.")
	way(newButton(restoreLabel, theme.HistoryIcon(), s.restoreAny), "Make a workspace from a backup.")
	if recent := s.recent(); len(recent) > 0 {
		content = append(content, widget.NewSeparator(), labelled("Recent workspaces", s.recentList(recent)))
	}
	content = append(content, widget.NewSeparator(), small("ICDesk works offline. Your reports never leave this computer."))
	s.show("Welcome", frontPage("ICDesk", "ICD-10 suggestions that show their evidence, and learn from you.", content...), first)
}

func (s *shell) recentList(dirs []string) fyne.CanvasObject {
	recent := newList(func() int { return len(dirs) }, func() (fyne.CanvasObject, func(int)) {
		name, path := body("").bold().keepingEnd(), small("").keepingEnd()
		return line(atLeast(260, 22, name), path, nil), func(i int) {
			name.set(s.workspaceName(dirs[i]))
			path.set(filepath.Dir(dirs[i]))
		}
	})
	recent.openWith(func(i int) { s.open(dirs[i], "") })
	return atLeast(0, recent.fullHeight(), recent)
}

func (s *shell) chooseWorkspace() {
	s.newModal("Open a workspace", "Cancel").askPath(paragraph("Choose the workspace's folder."), "Open", s.browseFolder, func(dir string) { s.open(dir, "") })
}

// showOpening returns the function that shows how far a slow step is.
func (s *shell) showOpening(dir string) func(step string, done float64) {
	waiting, bar, doing := widget.NewProgressBarInfinite(), newProgressBar(), small("")
	cancel := newButton("Cancel", nil, s.cancelOpening)
	bar.view.Hide()
	s.show("Opening", frontPage(s.workspaceName(dir), "Opening the workspace…", atLeast(0, bar.view.MinSize().Height, container.NewStack(column(0, waiting), bar.view)), line(nil, doing, atLeast(88, 0, cancel))), nil)
	return func(step string, done float64) {
		doing.set(step)
		bar.set(done)
		setVisible(waiting, false)
		setVisible(bar.view, true)
	}
}

// formEnd has the ways out on the left, and Tab reaches submit first.
func formEnd(problem problemLabel, submit *button, others ...*button) fyne.CanvasObject {
	left, right := across(), atLeast(120, 0, submit)
	for _, b := range others {
		left.Add(atLeast(88, 0, b))
	}
	return column(gap, problem.text, container.New(layout.NewBorderLayout(nil, nil, left, right), right, left))
}

func (s *shell) backButton() *button { return newButton("Back", nil, s.closeWorkspace) }
