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

// barBesideResults is progressBar for work that writes to standard output as it goes.
func barBesideResults(label string) (progress workspace.Progress, finish func()) {
	if resultsShow() {
		return func(float64) {}, func() {}
	}
	return progressBar(label)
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
	bar := progressbar.NewOptions(-1, append(options,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(label),
		progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())...)
	time.AfterFunc(300*time.Millisecond, func() { _ = bar.RenderBlank() }) // quicker work shows nothing
	return spinner{bar}
}

// startCounter is a spinner that counts results on their way to standard output.
func startCounter(label string) spinner {
	if resultsShow() {
		return spinner{progressbar.NewOptions(-1, progressbar.OptionSetVisibility(false))}
	}
	return startSpinner(label, progressbar.OptionShowCount())
}

func (s spinner) count()  { _ = s.bar.Add(1) }
func (s spinner) clear()  { _ = s.bar.Clear() }
func (s spinner) finish() { _ = s.bar.Finish() }

// resultsShow reports whether results reach the terminal, where they are their own sign of progress.
func resultsShow() bool { return isTerminal(os.Stdout) }

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
