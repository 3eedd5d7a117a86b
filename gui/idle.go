package gui

import (
	"slices"
	"time"
)

const (
	idlePreference = "lockAfterMinutes"
	usualIdle      = 10
	idleLookEvery  = time.Second
)

var (
	idleMinutes = []float64{2, 5, usualIdle, 30, 60, 0}
	idleNames   = []string{"2 minutes", "5 minutes", "10 minutes", "30 minutes", "1 hour", "Never"}
)

// idleLimit is in minutes; 0 means never.
func (s *shell) idleLimit() float64 {
	return s.app.Preferences().FloatWithFallback(idlePreference, usualIdle)
}

// wallClock goes on while the computer sleeps, which Go's monotonic one does not.
func wallClock() time.Time { return time.Now().Round(0) }

// touched notes the coder's input. The first after a long sleep finds the window locked.
func (s *shell) touched() {
	s.lockIfIdle()
	s.lastInput = wallClock()
}

func (s *shell) lockIfIdle() {
	if limit := s.idleLimit(); limit <= 0 || wallClock().Sub(s.lastInput).Abs().Minutes() < limit {
		return
	}
	if canLock(s) {
		s.desk.lockNow()
	} else if s.lock != nil && (len(s.dialogs) > 0 || s.lock.passphrase.Text != "") { // someone left halfway through unlocking
		s.lock.show()
	}
}

func (d *desk) watchIdleness() {
	d.lastInput = wallClock()
	d.tasks.running.Go(func() {
		for {
			select {
			case <-d.tasks.ctx.Done():
				return
			case <-time.After(idleLookEvery):
				d.postPastLock(d.lockIfIdle)
			}
		}
	})
}

// A workspace that was left locked is not opened from the keyring, or restarting ICDesk would unlock it.
const lockedPreference = "locked"

func (s *shell) leftLocked(dir string) bool {
	return slices.Contains(s.app.Preferences().StringList(lockedPreference), absolute(dir))
}

func (s *shell) setLeftLocked(dir string, locked bool) {
	dir = absolute(dir)
	dirs := slices.DeleteFunc(slices.Clone(s.app.Preferences().StringList(lockedPreference)), func(other string) bool { return other == dir })
	if locked {
		dirs = append(dirs, dir)
	}
	s.app.Preferences().SetStringList(lockedPreference, dirs)
}
