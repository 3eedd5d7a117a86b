package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"icdesk/internal/workspace"
)

// progressBar draws on standard error if that is a terminal. Call finish before writing anything else.
func progressBar(label string) (progress workspace.Progress, finish func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func(float64) {}, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	return func(done float64) { _ = bar.Set(int(done * (steps - 1))) }, func() { _ = bar.Finish() }
}
