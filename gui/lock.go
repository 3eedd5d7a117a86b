package gui

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
)

// lock stands in front of a desk, whose work goes on. Whatever that work posts waits until the desk is back,
// so nothing can put a report on screen meanwhile.
type lock struct {
	desk       *desk
	passphrase *field
	problem    problemLabel
	unsaved    problemLabel
	checking   bool
	saveDraft  func() error
	waiting    []func()
	covered    covered
}

// covered is the window as it was.
type covered struct {
	title    string
	screen   fyne.CanvasObject
	overlays []fyne.CanvasObject
	dialogs  []*modal
	focus    []fyne.Focusable // on the screen, and then in each overlay
}

func canLock(s *shell) bool { return inWorkspace(s) && s.desk.workspace.Encrypted() }

// unlessLocked runs f now, or else on unlocking.
func (s *shell) unlessLocked(f func()) {
	if s.lock != nil {
		s.lock.waiting = append(s.lock.waiting, f)
		return
	}
	f()
}

func (d *desk) lockNow() {
	l := &lock{desk: d, unsaved: newProblemLabel(nil), saveDraft: func() error { return nil }, covered: d.cover()}
	if key, text := d.report.Key, d.text.editor.Content(); d.draft.unsaved() {
		l.saveDraft = func() error {
			_, err := d.workspace.SaveText(key, text)
			return err
		}
	}
	d.lock = l
	d.takeBackCopy()
	d.setLeftLocked(d.workspace.Dir(), true)
	l.keepSaving()
	l.show()
}

func (s *shell) cover() covered {
	canvas := s.window.Canvas()
	c := covered{title: s.window.Title(), screen: s.window.Content(), overlays: slices.Clone(canvas.Overlays().List()), dialogs: s.dialogs}
	for _, overlay := range slices.Backward(c.overlays) {
		c.focus = append(c.focus, canvas.Focused())
		canvas.Overlays().Remove(overlay)
	}
	c.focus, s.dialogs = append(c.focus, canvas.Focused()), nil
	slices.Reverse(c.focus)
	return c
}

func (s *shell) uncover(c covered) {
	s.show("", c.screen, c.focus[0])
	s.window.SetTitle(c.title)
	for i, overlay := range c.overlays {
		s.window.Canvas().Overlays().Add(overlay)
		overlay.Refresh()
		s.window.Canvas().Focus(c.focus[i+1])
	}
	s.dialogs = c.dialogs
}

// save stores the draft, once the work before it has ended.
func (l *lock) save(then func(error)) {
	d := l.desk
	d.worker.add(func() {
		err := l.saveDraft()
		d.postPastLock(func() {
			if d.lock != l {
				return
			}
			if l.unsaved.set(""); err != nil {
				l.unsaved.set("A report's text is not saved yet, so the workspace cannot close. Unlock to see why, and to save or discard it.")
			}
			then(err)
		})
	})
}

func (l *lock) keepSaving() {
	d := l.desk
	l.save(func(err error) {
		if err != nil {
			time.AfterFunc(retryPause, func() {
				d.postPastLock(func() {
					if d.lock == l {
						l.keepSaving()
					}
				})
			})
		}
	})
}

// leave lets nobody give up the draft who has not unlocked.
func (l *lock) leave(left func()) {
	l.save(func(err error) {
		if err == nil {
			l.desk.lock = nil
			left()
		}
	})
}

func (l *lock) show() {
	d := l.desk
	d.closeDialogs()
	l.passphrase, l.problem = newPassphraseField(""), newProblemLabel(nil)
	l.passphrase.OnSubmitted = func(string) { l.check() }
	d.show("Locked", frontPage(d.name(), "Locked. Work that was under way goes on.",
		labelled("Passphrase", l.passphrase), l.unsaved.text,
		formEnd(l.problem, newButton("Unlock", nil, l.check).primary(), newButton("Close the workspace", nil, d.closeWorkspace), d.forgotButton(d.workspace.Dir())),
	), l.passphrase)
}

// check works beside the worker, which may be busy for long.
func (l *lock) check() {
	d, typed := l.desk, l.passphrase.Text
	if l.checking {
		return
	}
	l.checking = true
	d.tasks.running.Go(func() {
		var coders []string
		err := d.workspace.CheckPassphrase(typed)
		if err == nil {
			coders, _ = d.workspace.Coders() // without them, the name is typed
		}
		d.postPastLock(func() {
			if l.checking = false; d.lock != l {
				return
			}
			l.passphrase.SetText("")
			switch l.problem.set(""); {
			case err != nil:
				l.problem.tell(err)
			case !d.seated && d.draft.holds == 0: // the desk is asking already
				l.open("")
			default:
				askName(d.newModal("Who is coding?", "Cancel"), l.open)(coders)
			}
		})
	})
}

// open brings the desk back as it was. Another coder gets their own place, and none of the last one's dialogs.
func (l *lock) open(coder string) {
	d := l.desk
	d.lock = nil
	d.setLeftLocked(d.workspace.Dir(), false)
	d.uncover(l.covered)
	another := coder != "" && (coder != d.workspace.Coder() || !d.seated)
	if another && len(l.covered.overlays) > 0 {
		d.closeDialogs()
		d.window.Canvas().Overlays().Remove(l.covered.overlays[0])
	}
	for _, f := range l.waiting {
		f()
	}
	if another && d.desk == d {
		d.status.tell("Waiting for the work of " + d.workspace.Coder() + " to end…")
		d.seat(coder, d.backToDesk)
	}
}
