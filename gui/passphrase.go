package gui

import "fyne.io/fyne/v2/theme"

// attempt adds a dialog's main button, and returns what presses it. prepare reads the form; its job runs on the worker.
// A failure keeps the dialog open, and tells problem.
func (d *desk) attempt(m *modal, label string, problem problemLabel, prepare func() (job func() error, err error), done func()) (press func()) {
	var b *button
	b = m.offer(label, func() {
		job, err := prepare()
		if err != nil {
			problem.tell(err)
			return
		}
		b.Disable()
		d.afterSaving(func(error) func() {
			err := job()
			return func() {
				switch b.Enable(); {
				case err == nil:
					m.close()
					done()
				case m.popUp.Visible():
					problem.tell(err)
				default:
					d.showError(m.title, err)
				}
			}
		})
	})
	return func() { b.Tapped(nil) }
}

// withPassphrase asks for the passphrase, and runs job on the worker if it is right.
func (d *desk) withPassphrase(m *modal, about, yes string, job func(passphrase string) error, done func()) {
	passphrase, problem := newPassphraseField(""), newProblemLabel(nil)
	press := d.attempt(m, yes, problem, func() (func() error, error) {
		typed := passphrase.Text
		return func() error {
			if err := d.workspace.CheckPassphrase(typed); err != nil {
				return err
			}
			return job(typed)
		}, nil
	}, done)
	passphrase.OnSubmitted = func(string) { press() }
	m.show(column(0, paragraph(about), inset(gap, gap, column(gap, labelled("Passphrase", passphrase), problem.text))), passphrase)
}

func (d *desk) askPassphraseChange() {
	var next newPassphrase
	m, present, problem := d.newModal("Change the passphrase", "Cancel"), newPassphraseField(""), newProblemLabel(nil)
	next = askNewPassphrase("New passphrase", d.attempt(m, "Change", problem, func() (func() error, error) {
		old, typed := present.Text, next.first.Text
		return func() error {
			if err := d.workspace.CheckPassphrase(old); err != nil {
				return err
			}
			return d.workspace.ChangePassphrase(typed)
		}, next.check()
	}, func() { d.tellDone("The passphrase was changed", "The recovery key stays valid.") }))
	m.show(inset(gap, gap, column(12, labelled("Present passphrase", present), next.view,
		small("One new automatic backup replaces the earlier ones. Backups that you made yourself keep the old passphrase.").wrapped(2), problem.text)), present)
}

// askRemembering offers to remember the passphrase, or to forget it.
func (d *desk) askRemembering() {
	d.afterSaving(func(error) func() {
		if d.workspace.Remembered() {
			return d.askToForget
		}
		return func() {
			d.withPassphrase(d.newModal("Remember on this computer", "Cancel"), "The passphrase goes into the system's keyring. "+rememberWarning,
				"Remember", d.workspace.Remember, func() { d.status.tell("The passphrase is remembered on this computer") })
		}
	})
}

func (d *desk) askToForget() {
	m, problem := d.newModal("The passphrase is remembered", "Cancel"), newProblemLabel(nil)
	d.attempt(m, "Forget it", problem, func() (func() error, error) { return d.workspace.StopRemembering, nil },
		func() { d.status.tell("The passphrase is no longer remembered") })
	m.show(column(0, paragraph("It is in the system's keyring. Once it is forgotten, ICDesk asks for it at each opening."), inset(0, gap, problem.text)), nil)
}

func (d *desk) rememberPassphrase(passphrase string) {
	d.afterSaving(func(error) func() {
		if err := d.workspace.Remember(passphrase); err != nil {
			return func() { d.showError("The passphrase is not remembered", err) }
		}
		return func() { d.status.tell("The passphrase is remembered on this computer") }
	})
}

// secureRecoveryKey goes on once the recovery key is confirmed as saved, or that is put off until the next opening.
// It replaces no key unasked, since the user may well have saved it.
func (d *desk) secureRecoveryKey(then func()) {
	if key := d.workspace.FirstRecoveryKey(); key != "" {
		d.showRecoveryKey(key, then)
		return
	}
	if !d.workspace.Encrypted() {
		then()
		return
	}
	d.afterSaving(func(error) func() {
		if unsaved, err := d.workspace.RecoveryKeyUnsaved(); err != nil || !unsaved {
			return then
		}
		return func() {
			m := d.newModal("Is the recovery key saved?", "Later").whenClosed(then)
			m.leadsTo("Make a new key", func() { d.askNewRecoveryKey(then) })
			d.askSavedKey(m, "Nobody has confirmed that it is. Without it, a forgotten passphrase loses every report. Type it if you have it, or else make a new one.", then)
		}
	})
}

func (d *desk) askNewRecoveryKey(then func()) {
	var key string
	d.withPassphrase(d.newModal("New recovery key", "Cancel").whenClosed(then),
		"The present key stops working, except for backups that you made yourself. One new automatic backup replaces the earlier ones.",
		"Make a new key", func(string) (err error) {
			key, err = d.workspace.RenewRecoveryKey()
			return err
		}, func() { d.showRecoveryKey(key, then) })
}

func (d *desk) showRecoveryKey(key string, then func()) {
	m := d.newModal("Save your recovery key", "Later").whenClosed(then)
	saved := m.leadsTo("I have saved it", func() {
		back := d.newModal("Confirm the recovery key", "Back").whenClosed(func() { d.showRecoveryKey(key, then) })
		d.askSavedKey(back, "Type or paste it from where you saved it.", then)
	}).primary()
	shown := newText(key, theme.SizeNameSubHeadingText, colorText).bold().uncut()
	shown.style.Monospace = true
	copyKey := newButton("Copy", theme.ContentCopyIcon(), func() { d.copy(key) })
	m.show(column(0,
		paragraph("If the passphrase is forgotten, only this key opens the workspace and its backups. ICDesk does not keep it, and shows it this once."),
		inset(gap, gap, notice(inset(gap, 4, line(nil, shown, copyKey)))),
		paragraph("Write it down or put it in a password manager, away from this computer. Whoever has it can read every report.")), saved)
}

func (d *desk) askSavedKey(m *modal, about string, then func()) {
	key, problem := newKeyField(), newProblemLabel(nil)
	press := d.attempt(m, "Confirm", problem, func() (func() error, error) {
		typed := key.Text
		return func() error { return d.workspace.ConfirmRecoveryKey(typed) }, nil
	}, func() {
		d.status.tell("The recovery key is confirmed as saved")
		then()
	})
	key.OnSubmitted = func(string) { press() }
	m.show(column(0, paragraph(about), inset(gap, gap, column(gap, labelled("Recovery key", key), problem.text))), key)
}
