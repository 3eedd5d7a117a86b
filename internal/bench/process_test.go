//go:build linux

package main

import (
	"os"
	"testing"
)

func benchWithTime(t *testing.T) *bench {
	if _, err := os.Stat("/usr/bin/time"); err != nil {
		t.Skip("GNU time is absent; `make bench` installs it")
	}
	return &bench{ctx: t.Context(), scratch: t.TempDir()}
}

// A child that lived on would hold the pipe open, and be heard.
func TestAPeerIsStoppedWithItsChildren(t *testing.T) {
	u := benchWithTime(t).measure(process{args: []string{"sh", "-c", "(sleep 20; echo alive >&2) & wait"}, limit: 0.2})
	if !u.stopped || u.seconds != 0.2 || u.messages != "" {
		t.Errorf("got %+v", u)
	}
}

func TestAFailedCommandGivesNoFigure(t *testing.T) {
	b := benchWithTime(t)
	b.attempt("false", func(b *bench) { t.Errorf("measured %+v", b.measure(process{args: []string{"false"}})) })
	if !b.failed {
		t.Error("the run does not count as failed")
	}
}
