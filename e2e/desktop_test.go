// Package e2e drives the real programs under Xvfb. Run it with `make e2e`.
package e2e

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience bounds every wait. It is reached only on failure, so it can suit the slowest machine.
const patience = 90 * time.Second

// desktop is a home folder and, once startX has run, a display of the test's own.
type desktop struct {
	t         *testing.T
	bin, home string
	env       []string
	output    io.Writer // takes what the app prints
}

func newDesktop(t *testing.T) *desktop {
	bin := os.Getenv("ICDESK_E2E")
	if bin == "" {
		t.Skip("run `make e2e`, which builds the programs and sets ICDESK_E2E to their folder")
	}
	home := t.TempDir()
	return &desktop{t, bin, home, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "LANG=en_US.UTF-8", "FYNE_SCALE=1", "FYNE_THEME=light",
	}, t.Output()}
}

func (d *desktop) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	if strings.HasPrefix(name, "icdesk") {
		name = filepath.Join(d.bin, name)
	}
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env, cmd.Dir, cmd.WaitDelay = d.env, d.home, 5*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return cmd
}

// try runs a program to its end, and returns its standard output, or on failure its messages.
func (d *desktop) try(name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(d.t.Context(), patience)
	defer cancel()
	var messages bytes.Buffer
	cmd := d.command(ctx, name, args...)
	cmd.Stderr = &messages
	out, err := cmd.Output()
	if err != nil {
		return messages.String(), err
	}
	return strings.TrimSpace(string(out)), nil
}

func (d *desktop) run(name string, args ...string) string {
	d.t.Helper()
	out, err := d.try(name, args...)
	if err != nil {
		d.t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return out
}

// background starts a program that ends with the test at the latest, and returns the channel of its outcome.
func (d *desktop) background(cmd *exec.Cmd) <-chan error {
	d.t.Helper()
	if err := cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	ended := make(chan error, 1)
	var running sync.WaitGroup
	running.Go(func() { ended <- cmd.Wait() })
	d.t.Cleanup(running.Wait)
	return ended
}

// startX lets Xvfb pick a free display, which it names once it is ready.
func (d *desktop) startX(args ...string) {
	cmd := d.command(d.t.Context(), "Xvfb", append(args, "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24")...)
	out, err := cmd.StdoutPipe()
	if err != nil {
		d.t.Fatal(err)
	}
	d.background(cmd)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		d.t.Fatalf("Xvfb did not start: %v", err)
	}
	d.env = append(d.env, "DISPLAY=:"+strings.TrimSpace(number))
}

func (d *desktop) startWindowManager() {
	ready := filepath.Join(d.home, "window-manager-ready")
	d.background(d.command(d.t.Context(), "openbox", "--startup", "touch "+ready))
	d.until("the window manager", func() bool {
		_, err := os.Stat(ready)
		return err == nil
	})
}

func (d *desktop) until(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("waited in vain for %s; the window's title is %q", what, d.title())
		}
	}
}

func (d *desktop) title() string {
	title, _ := d.try("xdotool", "getactivewindow", "getwindowname")
	return title
}

// sees waits for a title with all these words. It tells the report's position, whether its text is saved,
// and once the suggestions are there, its decisions.
func (d *desktop) sees(words ...string) {
	d.t.Helper()
	d.until(strings.Join(words, " and "), func() bool {
		title := d.title()
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(title, word) })
	})
}

func (d *desktop) keys(keys ...string) { d.run("xdotool", append([]string{"key"}, keys...)...) }
func (d *desktop) write(text string)   { d.run("xdotool", "type", text) }
func (d *desktop) window() string      { return d.run("xdotool", "getactivewindow") }

// picture waits until the window has stopped changing, and returns it as a PNG.
func (d *desktop) picture() string {
	var last string
	d.until("a still window", func() bool {
		time.Sleep(300 * time.Millisecond)
		before := last
		last = d.run("import", "-window", d.window(), "-strip", "png:-")
		return last == before
	})
	return last
}

// launch starts the app, and returns the function that quits it.
func (d *desktop) launch(args ...string) (quit func()) {
	cmd := d.command(d.t.Context(), "icdesk", args...)
	cmd.Stdout, cmd.Stderr = d.output, d.output
	ended := d.background(cmd)
	return func() {
		d.t.Helper()
		d.keys("ctrl+q")
		select {
		case err := <-ended:
			if err != nil {
				d.t.Fatalf("icdesk: %v", err)
			}
		case <-time.After(patience):
			d.t.Fatal("icdesk did not quit")
		}
	}
}

// pick opens a code picker with a key, and takes a code.
func (d *desktop) pick(key, code string) {
	d.keys(key)
	d.write(code)
	d.keys("Return")
}

func (d *desktop) save(path, content string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		d.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		d.t.Fatal(err)
	}
}
