package gui

import (
	"context"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/workspace"
)

const rememberWarning = "Anyone who is logged in as you can then open the workspace. A locked window still needs the passphrase."

// showUnlock asks for the passphrase of a workspace that is not open.
func (s *shell) showUnlock(dir string, problem error) {
	passphrase, remember := newPassphraseField(""), widget.NewCheck("Remember on this computer", nil)
	unlock := func() {
		typed, remembers := passphrase.Text, remember.Checked
		s.openThen(dir, typed, func(d *desk) {
			if remembers {
				d.rememberPassphrase(typed)
			}
		})
	}
	passphrase.OnSubmitted = func(string) { unlock() }
	s.show("Unlock", frontPage(s.workspaceName(dir), "This workspace is encrypted.",
		labelled("Passphrase", passphrase), column(0, remember, small(rememberWarning).wrapped(2)),
		formEnd(newProblemLabel(problem), newButton("Unlock", nil, unlock).primary(), s.backButton(), s.forgotButton(dir)),
	), passphrase)
}

func (s *shell) forgotButton(dir string) *button {
	return newButton("Forgot passphrase", nil, func() { s.leave(func() { s.showRecovery(dir) }) }).quiet()
}

// newPassphrase is a passphrase that is typed twice.
type newPassphrase struct {
	view         fyne.CanvasObject
	first, again *field
}

func askNewPassphrase(label string, submit func()) newPassphrase {
	p := newPassphrase{first: newPassphraseField(fmt.Sprintf("At least %d characters", workspace.MinPassphrase)), again: newPassphraseField("")}
	p.again.OnSubmitted = func(string) { submit() }
	p.view = abreast(labelled(label, p.first), labelled("The same again", p.again))
	return p
}

func (p newPassphrase) check() error {
	if p.first.Text != p.again.Text {
		return errors.New("the two passphrases differ")
	}
	return nil
}

func newKeyField() *field { return newField("Eight groups of four letters and digits") }

func (s *shell) showRecovery(dir string) {
	var screen fyne.CanvasObject
	var passphrase newPassphrase
	key, problem := newKeyField(), newProblemLabel(nil)
	show := func() { s.show("Forgot passphrase", screen, key) }
	submit := func() {
		if err := passphrase.check(); err != nil {
			problem.tell(err)
			return
		}
		typedKey, typed := key.Text, passphrase.first.Text
		s.enter(dir, func(context.Context, stage) (*workspace.Workspace, error) {
			return workspace.Recover(dir, s.coder, typedKey, typed)
		}, func(d *desk) { d.status.tell("The passphrase was changed. The recovery key stays valid.") }, func(err error) {
			problem.tell(err)
			show()
		})
	}
	passphrase = askNewPassphrase("New passphrase", submit)
	screen = frontPage(s.workspaceName(dir), "The recovery key sets a new passphrase.",
		labelled("Recovery key", key), passphrase.view,
		small("It was shown when the workspace was made. Without it or the passphrase, nobody can open the workspace or its backups.").wrapped(2),
		formEnd(problem, newButton("Set passphrase", nil, submit).primary(), newButton("Back", nil, func() { s.showUnlock(dir, nil) })))
	show()
}
