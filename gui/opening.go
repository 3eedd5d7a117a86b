package gui

import (
	"cmp"
	"context"
	"errors"

	"icdesk/internal/workspace"
)

var errLocked = errors.New("this workspace needs its passphrase")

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
		if s.closeDialogs(); d.workspace.Encrypted() {
			s.takeBackCopy()
		}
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
