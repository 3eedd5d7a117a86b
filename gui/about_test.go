package gui

import (
	"testing"

	"icdesk/internal/version"
)

func TestAboutNamesTheVersion(t *testing.T) {
	s := newSession(t)
	s.start(Options{})
	s.run("About ICDesk")
	s.sees("ICDesk " + version.Number)
}
