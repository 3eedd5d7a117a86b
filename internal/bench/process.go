//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const passphrase = "for measuring only"

// usage is what a process took, from its start to its exit.
type usage struct {
	seconds, megabytes float64
	stopped            bool // at its limit
	messages           string
}

// process is a program to run and measure.
type process struct {
	args, env []string
	out       io.Writer
	limit     float64 // in seconds; 0 for none
}

func (b *bench) measure(p process) usage {
	ctx := b.ctx
	if p.limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(p.limit*float64(time.Second)))
		defer cancel()
	}
	// GNU time reads the peak, because Linux would count this process's own in that of a direct child.
	peak, messages := filepath.Join(b.scratch, "peak"), &strings.Builder{}
	cmd := exec.CommandContext(ctx, "/usr/bin/time", append([]string{"-f", "%M", "-o", peak}, p.args...)...)
	cmd.Env = append(append(os.Environ(), p.env...), "ICDESK_PASSPHRASE="+passphrase, "ICDESK_NEW_PASSPHRASE="+passphrase,
		"TMPDIR="+b.scratch, "JOBLIB_TEMP_FOLDER="+b.scratch)
	cmd.Stdout, cmd.Stderr = p.out, messages
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	start := time.Now()
	err := cmd.Run()
	u := usage{seconds: time.Since(start).Seconds(), messages: messages.String()}
	switch {
	case err == nil:
		u.megabytes = number(strings.TrimSpace(string(must(os.ReadFile(peak))))) * 1024 / 1e6
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		u.seconds, u.stopped = p.limit, true
	default:
		if said, kept := p.out.(*strings.Builder); kept {
			u.messages += said.String()
		}
		check(fmt.Errorf("%s: %w\n%.2000s", strings.Join(p.args, " "), err, u.messages))
	}
	return u
}

// cli discards the command's output.
func (b *bench) cli(args ...string) usage {
	return b.measure(process{args: append([]string{"bin/icdesk-cli"}, args...)})
}

func (b *bench) peer(name, history, queries string, limit float64) usage {
	return b.measure(process{args: []string{"/usr/bin/python3", filepath.Join(data, "tools/peers.py"), name, history, queries}, limit: limit})
}

// metrics are a Go benchmark's figures by unit, and its process's peak memory as "MB".
type metrics map[string]float64

func (m metrics) seconds(step string) float64 {
	milliseconds, reported := m[step+"-ms"]
	if !reported {
		check(fmt.Errorf("the benchmark did not time %q", step))
	}
	return milliseconds / 1000
}

// benchmark runs a Go benchmark in a process of its own.
func (b *bench) benchmark(pkg, name string, rounds int, env ...string) metrics {
	key := fmt.Sprint(pkg, name, env)
	if known, ran := b.metrics[key]; ran {
		return known
	}
	program, out := filepath.Join(b.scratch, filepath.Base(pkg)+".test"), &strings.Builder{}
	if _, err := os.Stat(program); err != nil {
		b.measure(process{args: []string{"go", "test", "-c", "-o", program, pkg}})
	}
	u := b.measure(process{args: []string{program, "-test.run=^$", "-test.bench=^Benchmark" + name + "$", fmt.Sprintf("-test.benchtime=%dx", rounds)}, env: env, out: out})
	m := metrics{"MB": u.megabytes}
	for result := range strings.Lines(out.String()) {
		if fields := strings.Fields(result); strings.HasPrefix(result, "Benchmark") {
			for i := 3; i < len(fields); i += 2 {
				m[fields[i]] = number(fields[i-1])
			}
		}
	}
	b.metrics[key] = m
	return m
}
