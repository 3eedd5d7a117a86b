package gui

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const defaultFolder = "ICDesk workspace"

// workspaceForm is the screen that creates a workspace.
type workspaceForm struct {
	shell                     *shell
	screen                    fyne.CanvasObject
	folder, passphrase, again *field
	unencrypted               *widget.Check
	settings                  workspace.Settings
	care                      report.CareSetting
	problem                   problemLabel
}

func (s *shell) newWorkspace() { s.leave(func() { newWorkspaceForm(s).show() }) }

func newWorkspaceForm(s *shell) *workspaceForm {
	f := &workspaceForm{
		shell: s, folder: newField(""), problem: newProblemLabel(nil), again: newPassphraseField(""),
		passphrase: newPassphraseField(fmt.Sprintf("At least %d characters", workspace.MinPassphrase)),
	}
	f.folder.SetText(expandPath(defaultFolder))
	f.unencrypted = widget.NewCheck("No encryption: anyone with this folder can read its reports", func(off bool) {
		setEnabled(f.passphrase, !off)
		setEnabled(f.again, !off)
	})
	f.again.OnSubmitted = func(string) { f.create() }
	browse := func() {
		s.browseFolder(func(parent string) { f.folder.SetText(filepath.Join(parent, filepath.Base(f.folder.Text))) })
	}
	books := newChoice(codebook.Classifications, codebook.Classification.String, &f.settings.Classification)
	profiles := newChoice(workspace.Profiles, spelled, &f.settings.Profile)
	f.suitTriage(profiles, books)
	f.screen = frontPage("New workspace", "One folder, for one language and one code book.",
		labelled("Folder (new or empty)", withBrowse(f.folder, browse)),
		container.NewGridWithColumns(2,
			labelled("Language of the reports", newChoice(analysis.Languages, analysis.Language.Name, &f.settings.Language)),
			labelled("Profile", profiles)),
		container.NewGridWithColumns(2,
			labelled("Code book", books),
			labelled("Care setting, for uncertain diagnoses", newChoice(report.CareSettings, spelled, &f.care))),
		container.NewGridWithColumns(2, labelled("Passphrase", f.passphrase), labelled("The same again", f.again)),
		small("Keep the passphrase safe. Without it, nobody can open the workspace."),
		f.unencrypted,
		s.formEnd(f.problem, newButton("Create", nil, f.create).primary()),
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
	protection := workspace.Protection{Passphrase: f.passphrase.Text, NoEncryption: f.unencrypted.Checked}
	switch {
	case strings.TrimSpace(f.folder.Text) == "":
		f.problem.tell(errors.New("choose a folder for the workspace"))
	case !protection.NoEncryption && f.passphrase.Text != f.again.Text:
		f.problem.tell(errors.New("the two passphrases differ"))
	default:
		dir, settings, care := expandPath(f.folder.Text), f.settings, f.care
		f.shell.enter(dir, func() (*workspace.Workspace, error) {
			w, err := workspace.Create(dir, settings, protection, f.shell.coder)
			if err != nil {
				return nil, err
			}
			if err := w.SetCustoms(workspace.Customs{Setting: care}); err != nil {
				return nil, errors.Join(err, w.Close())
			}
			return w, nil
		}, (*desk).offerEdition, func(err error) {
			f.problem.tell(err)
			f.show()
		})
	}
}
