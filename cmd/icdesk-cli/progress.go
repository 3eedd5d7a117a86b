package main

import (
	"context"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"icdesk/internal/workspace"
)

// progressBar draws on standard error if that is a terminal. Call finish before writing anything else.
func progressBar(label string) (progress workspace.Progress, finish func()) {
	if !isTerminal(os.Stderr) {
		return func(float64) {}, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	return func(done float64) { _ = bar.Set(int(done * (steps - 1))) }, func() { _ = bar.Finish() }
}

// settle waits for the model, with a bar if that has to be fitted.
func settle(ctx context.Context, w *workspace.Workspace) error {
	progress, finish := progressBar("Learning")
	defer finish()
	return w.Settle(ctx, progress)
}

// spinner stands in for a bar where the work's length is unknown.
type spinner struct{ bar *progressbar.ProgressBar }

// startSpinner draws on standard error if that is a terminal. Call finish before writing results.
func startSpinner(label string, options ...progressbar.Option) spinner {
	return spinner{progressbar.NewOptions(-1, append(options,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(label),
		progressbar.OptionSetVisibility(isTerminal(os.Stderr)), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())...)}
}

// startCounter is a spinner that counts results on their way to standard output.
// It stays silent if that is the terminal, where the results are their own sign of progress.
func startCounter(label string) spinner {
	if isTerminal(os.Stdout) {
		return spinner{progressbar.NewOptions(-1, progressbar.OptionSetVisibility(false))}
	}
	return startSpinner(label, progressbar.OptionShowCount())
}

func (s spinner) count()  { _ = s.bar.Add(1) }
func (s spinner) clear()  { _ = s.bar.Clear() }
func (s spinner) finish() { _ = s.bar.Finish() }

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
