package gui

import (
	"context"
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const defaultFolder = "ICDesk workspace"

// workspaceForm is the screen that creates a workspace.
type workspaceForm struct {
	shell       *shell
	screen      fyne.CanvasObject
	folder      *field
	passphrase  newPassphrase
	unencrypted *widget.Check
	settings    workspace.Settings
	care        report.CareSetting
	problem     problemLabel
}

func (s *shell) newWorkspace() { s.leave(func() { newWorkspaceForm(s).show() }) }

func newWorkspaceForm(s *shell) *workspaceForm {
	f := &workspaceForm{shell: s, folder: newField(""), problem: newProblemLabel(nil)}
	f.passphrase = askNewPassphrase("Passphrase", f.create)
	f.folder.setPath(expandPath(defaultFolder))
	f.unencrypted = widget.NewCheck("No encryption: anyone with this folder can read its reports", func(off bool) {
		setEnabled(f.passphrase.first, !off)
		setEnabled(f.passphrase.again, !off)
	})
	books := newChoice(codebook.Classifications, codebook.Classification.String, &f.settings.Classification)
	profiles := newChoice(workspace.Profiles, spelled, &f.settings.Profile)
	f.suitTriage(profiles, books)
	f.screen = frontPage("New workspace", "One folder, for one language and one code book.",
		labelled("Folder (new or empty)", s.withFolderBrowse(f.folder)),
		abreast(
			labelled("Language of the reports", newChoice(analysis.Languages, analysis.Language.Name, &f.settings.Language)),
			labelled("Profile", profiles)),
		abreast(
			labelled("Code book", books),
			labelled("Care setting, for uncertain diagnoses", newChoice(report.CareSettings, spelled, &f.care))),
		f.passphrase.view,
		small("Next you get a recovery key. Without it or the passphrase, nobody can open the workspace."),
		f.unencrypted,
		formEnd(f.problem, newButton("Create", nil, f.create).primary(), s.backButton()),
	)
	return f
}

// suitTriage makes own labels the code book for as long as the profile is triage. The user may still choose another.
func (f *workspaceForm) suitTriage(profiles, books *dropdown) {
	choose, before := profiles.OnChanged, books.Selected
	profiles.OnChanged = func(name string) {
		was := f.settings
		if choose(name); was.TakesComplaints() && !f.settings.TakesComplaints() {
			books.SetSelected(before)
		} else if was.Profile != workspace.TriageProfile && f.settings.Profile == workspace.TriageProfile {
			before = books.Selected
			books.SetSelected(codebook.None.String())
		}
	}
}

func (f *workspaceForm) show() { f.shell.show("New workspace", f.screen, f.folder) }

func (f *workspaceForm) create() {
	protection := workspace.Protection{Passphrase: f.passphrase.first.Text, NoEncryption: f.unencrypted.Checked}
	switch {
	case strings.TrimSpace(f.folder.Text) == "":
		f.problem.tell(errors.New("choose a folder for the workspace"))
	case !protection.NoEncryption && f.passphrase.check() != nil:
		f.problem.tell(f.passphrase.check())
	default:
		dir, settings, care := expandPath(f.folder.Text), f.settings, f.care
		f.shell.enter(dir, func(context.Context, stage) (*workspace.Workspace, error) {
			return workspace.CreateFor(care, dir, settings, protection, f.shell.coder)
		}, (*desk).offerEdition, func(err error) {
			f.problem.tell(err)
			f.show()
		})
	}
}
